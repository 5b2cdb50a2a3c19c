// Narrow, one step further: a lower and an upper bound on a variable must leave it room, which bounds the variables
// before it. So `b < c < a + 3` keeps `b` below `a + 2`, and a cycle of `<` fails before any loop.
import { BITS_PER_WORD } from "../bits.js";
import { cancel, inequality, isComputable, type Row, weightIn } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";

/** Pairing is quadratic, and each result costs its loop a comparison. */
const MOST_PAIRS = 16;

/** What follows from those of the rows, each at most 0, that relate two atoms: Fourier–Motzkin elimination. */
export function chained(rows: readonly Row[], workspace: Workspace): Row[] {
  const lastStageOf = (row: Row): number =>
    Math.max(0, ...[...row.terms.keys()].map((atom) => workspace.stageOf(atom)));
  const waiting = workspace.byStage(
    rows.filter((row) => row.terms.size === 2),
    lastStageOf,
  );
  const implied: Row[] = [];
  for (let stage = workspace.order.length; stage > 0; stage--) {
    const variable = workspace.order[stage - 1];
    const [min, max] = workspace.rangeOf(variable);
    const lower = waiting[stage].filter((row) => weightIn(row, variable) < 0n);
    const upper = waiting[stage].filter((row) => weightIn(row, variable) > 0n);
    // Over a narrow range, finding the loop empty is as cheap as foreseeing it.
    if (max - min < BITS_PER_WORD || lower.length * upper.length > MOST_PAIRS) continue;
    for (const row of lower.flatMap((low) => upper.map((high) => inequality(cancel(low, high, variable))))) {
      if (lastStageOf(row) === stage || !isComputable(row, workspace.rangeOf)) continue;
      implied.push(row);
      waiting[lastStageOf(row)].push(row);
    }
  }
  return implied;
}
