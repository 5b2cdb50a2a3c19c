import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { shifted } from "../../propagation/literals.js";
import { relaxAllDifferent } from "../all-different/rows.js";
import { postArcs } from "../circuit/arcs.js";
import { StrongConnectivity } from "../circuit/strong-connectivity.js";
import type { Encoding } from "../encoding.js";
import { definition, straysOf } from "./definition.js";
import { OneLoop } from "./one-loop.js";

/** The successors all differ, at most one loop of them is closed, and the visited places can reach each other. */
export const subcircuit: Encoding<"subcircuit"> = {
  definitions: [definition],
  largestValue: LARGEST_ADDEND,
  *post({ next, base }, encoder) {
    const successors = next.map((view) => shifted(view, -base));
    const arcs = yield* postArcs(successors, encoder);
    if (!arcs) return;
    encoder.network.addPropagator(new OneLoop(encoder.trail, successors, arcs));
    encoder.network.addPropagator(new StrongConnectivity(encoder.trail, successors, arcs));
  },
  relax: ({ next }, rows) => relaxAllDifferent(next, rows),
  local: {
    measure({ next, base }, { values }) {
      const after = (place: number): number => values[next[place]] - base;
      return { work: 20 + 2 * next.length, violation: () => straysOf(next.length, after) };
    },
  },
};
