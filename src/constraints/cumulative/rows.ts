import { constantTerm, type Rows } from "../../encoding/rows.js";
import { times, type View } from "../../propagation/literals.js";
import type { Resource } from "../definition.js";
import { horizonOf, ONE, tasksOf } from "./views.js";

/** The work of all tasks fits in the capacity, from the earliest start to the latest end. */
export function relaxResource(views: Resource<View>, rows: Rows): undefined {
  const { encoder } = rows;
  const tasks = tasksOf(views, encoder);
  if (tasks.length === 0 || tasks.some((task) => encoder.min(task.duration) < 0 || encoder.min(task.demand) < 0))
    return;
  const [dawn, dusk] = horizonOf(tasks, encoder);
  const energies = tasks.flatMap(({ duration, demand, present }) => {
    const [length, height] = [encoder.min(duration), encoder.min(demand)];
    if (encoder.min(present) === 0) return times(length * height, present);
    // Where both factors are open, this is McCormick's lower estimate of their product.
    return [times(height, duration), times(length, demand), constantTerm(-length * height)];
  });
  rows.atMost([...energies, times(dawn - dusk, views.capacity ?? ONE)], 0);
}
