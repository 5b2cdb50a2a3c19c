import type { Literal } from "../../../propagation/literals.js";

export type SharedClause = readonly Literal[];

/**
 * Carries learnt clauses between searches of one problem. Lowering is deterministic, so their networks number the
 * variables alike.
 */
export interface ClauseExchange {
  send(clause: SharedClause): void;
  /** A clause from another search, which every solution that this one still looks for meets. */
  receive(): SharedClause | undefined;
}
