import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import { type Literal, not, shifted, TRUE } from "../../propagation/literals.js";
import { postAllDifferent } from "../all-different/encoding.js";
import { relaxAllDifferent } from "../all-different/rows.js";
import type { Encoding } from "../encoding.js";
import { local } from "./local.js";
import { NoShortLoop } from "./no-short-loop.js";
import { Subtours } from "./subtours.js";

/** The successors all differ, and no path of them is closed before it holds every place. */
export const circuit: Encoding<"circuit"> = {
  largestValue: LARGEST_ADDEND,
  local,
  *post({ next, base }, encoder) {
    const successors = next.map((view) => shifted(view, -base));
    for (const successor of successors) encoder.keepWithin(successor, [0, successors.length - 1], TRUE);
    if (encoder.network.isRefuted) return;
    yield* postAllDifferent(successors, true, encoder);
    const arcs: Literal[][] = [];
    for (const [from, successor] of successors.entries()) {
      encoder.addFlags(successor);
      if (arcs.push(successors.map((_, to) => encoder.equals(successor, to))) % 16 === 0) yield;
      if (successors.length > 1) encoder.clause(not(arcs[from][from]));
    }
    encoder.network.addPropagator(new NoShortLoop(encoder.trail, successors, arcs));
  },
  *relax({ next, base }, rows) {
    const successors = next.map((view) => shifted(view, -base));
    yield* relaxAllDifferent(successors, rows);
    rows.separators.push(new Subtours(successors, rows));
  },
};
