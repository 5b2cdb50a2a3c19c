import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { not, shifted } from "../../propagation/literals.js";
import { relaxAllDifferent } from "../all-different/rows.js";
import type { Encoding } from "../encoding.js";
import { postArcs } from "./arcs.js";
import { definition } from "./definition.js";
import { local } from "./local.js";
import { NoShortLoop } from "./no-short-loop.js";
import { StrongConnectivity } from "./strong-connectivity.js";
import { Subtours } from "./subtours.js";

/** The successors all differ, no path of them is closed before it holds every place, and each place can reach all. */
export const circuit: Encoding<"circuit"> = {
  definitions: [definition],
  largestValue: LARGEST_ADDEND,
  local,
  *post({ next, base }, encoder) {
    const successors = next.map((view) => shifted(view, -base));
    const arcs = yield* postArcs(successors, encoder);
    if (!arcs) return;
    if (arcs.length > 1) for (const [place, row] of arcs.entries()) encoder.clause(not(row[place]));
    encoder.network.addPropagator(new NoShortLoop(encoder.trail, successors, arcs));
    encoder.network.addPropagator(new StrongConnectivity(encoder.trail, successors, arcs));
  },
  *relax({ next, base }, rows) {
    const successors = next.map((view) => shifted(view, -base));
    yield* relaxAllDifferent(successors, rows);
    rows.separators.push(new Subtours(successors, rows));
  },
};
