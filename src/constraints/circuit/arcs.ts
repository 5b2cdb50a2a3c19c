import type { Encoder } from "../../encoding/encoder.js";
import type { Steps } from "../../model/steps.js";
import { type Literal, TRUE, type View } from "../../propagation/literals.js";
import { postAllDifferent } from "../all-different/encoding.js";

/** `arcs[from][to]` holds when `to` is the successor of `from`. Places count from 0. */
export type Arcs = readonly (readonly Literal[])[];

/** Makes the successors a permutation of the places. Undefined if they cannot be one. */
export function* postArcs(successors: readonly View[], encoder: Encoder): Steps<Arcs | undefined> {
  for (const successor of successors) encoder.keepWithin(successor, [0, successors.length - 1], TRUE);
  if (encoder.network.isRefuted) return undefined;
  yield* postAllDifferent(successors, true, encoder);
  const arcs: Literal[][] = [];
  for (const successor of successors) {
    encoder.addFlags(successor);
    if (arcs.push(successors.map((_, to) => encoder.equals(successor, to))) % 16 === 0) yield;
  }
  return arcs;
}
