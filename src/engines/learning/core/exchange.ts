import type { Literal } from "../../../propagation/literals.js";

export type SharedClause = readonly Literal[];

/**
 * Carries learnt clauses between searches of one problem. Their networks must number the variables alike, so presolve and
 * lowering may depend on nothing but a problem's contents: not on its names, nor on which of its arrays are one object.
 */
export interface ClauseExchange {
  send(clause: SharedClause): void;
  /** A clause from another search, which every solution that this one still looks for meets. */
  receive(): SharedClause | undefined;
}
