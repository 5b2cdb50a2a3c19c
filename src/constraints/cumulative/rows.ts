import { constantTerm, type Rows } from "../../encoding/rows.js";
import { times, type View } from "../../propagation/literals.js";
import type { ArgumentsOf } from "../definition.js";

/** The work of all tasks fits in the capacity, from the earliest start to the latest end. */
export function relaxCumulative(
  { starts, durations, demands, capacity }: ArgumentsOf<"cumulative", View>,
  rows: Rows,
): undefined {
  const { encoder } = rows;
  if ([...durations, ...demands].some((view) => encoder.min(view) < 0)) return;
  const dawn = starts.reduce((time, start) => Math.min(time, encoder.min(start)), Infinity);
  const dusk = starts.reduce(
    (time, start, task) => Math.max(time, encoder.max(start) + encoder.max(durations[task])),
    dawn,
  );
  // Where both factors are open, this is McCormick's lower estimate of their product.
  const energies = durations.flatMap((duration, task) => {
    const [length, height] = [encoder.min(duration), encoder.min(demands[task])];
    return [times(height, duration), times(length, demands[task]), constantTerm(-length * height)];
  });
  rows.atMost([...energies, times(dawn - dusk, capacity)], 0);
}
