// Queens can be stated in many ways, and one solution of any model may look like theirs by chance. What tells them is
// which moves the conditions refuse.
import type { Trace } from "unriddle";
import { partsOf } from "../drawing/shapes.js";

const MOST_STEPS = 300;
/** A column and the two diagonals. */
const SLOPES = [-1, 0, 1];

/**
 * The name of the model's first array, if that has the column of a queen in each row: backtracking lets no queen stand
 * that attacks another, and refuses a pair on each kind of line.
 */
export function queensIn(search: Trace): string | undefined {
  const [array] = partsOf(search.unknowns[0]?.name ?? "");
  const rows = search.unknowns.filter(({ name }) => partsOf(name)[0] === array);
  if (rows.some(({ min, max }) => max - min + 1 !== rows.length)) return undefined;
  const refused = new Set<number>();
  let steps = 0;
  for (const step of search) {
    if (++steps > MOST_STEPS) break;
    const { values } = step;
    const last = values.length - 1;
    if (step.kind === "back" || last >= rows.length) continue;
    if (!values.every(Number.isInteger)) return undefined;
    const slopeFrom = (row: number): number => (Number(values[last]) - Number(values[row])) / (last - row);
    if (step.kind === "fail") {
      if (step.culprits.length === 2) refused.add(slopeFrom(step.culprits[0]));
    } else if (values.some((_, row) => SLOPES.includes(slopeFrom(row)))) return undefined;
  }
  return SLOPES.every((slope) => refused.has(slope)) ? array : undefined;
}
