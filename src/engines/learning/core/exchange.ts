import type { Problem } from "../../../model/problem.js";
import type { Literal } from "../../../propagation/literals.js";

export type SharedClause = readonly Literal[];

/**
 * Carries learnt clauses between searches of one problem. Presolve and lowering depend only on a problem's contents, so
 * their networks number the variables alike. Should they ever not, their fingerprints differ, and nothing is carried.
 */
export interface ClauseExchange {
  /** Whether any other search has joined yet. */
  readonly isConnected: boolean;
  send(clause: SharedClause, fingerprint: number): void;
  /** A clause from another search, which every solution that this one still looks for meets. */
  receive(fingerprint: number): SharedClause | undefined;
}

/** A hash of the shape of a presolved problem, and of the number of signed variables that it was lowered to. */
export function fingerprintOf({ nodes, constraints }: Problem, signedCount: number): number {
  let hash = signedCount;
  const mix = (number: number): void => {
    hash = Math.imul(hash ^ (hash >>> 15) ^ number, 0x9e3779b1);
  };
  for (const { operands } of nodes) {
    mix(operands.length);
    for (let index = 0; index < operands.length; index++) mix(operands[index]);
  }
  for (const { node } of constraints) mix(node);
  return hash;
}
