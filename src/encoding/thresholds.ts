/** Where one encoding gives way to another. None can change an answer; tests lower them to reach each with small models. */
export interface Thresholds {
  /** The most flags that one `allDifferent` may make. */
  readonly mostFlags: number;
  /** The most items whose bounds an `allDifferent` without flags keeps off the taken values at all times. */
  readonly mostEagerItems: number;
  /** In a permutation this short, clause learning finds what filters would for less than they cost to set up. */
  readonly longestPlainPermutation: number;
  /** The most cells of a table that becomes clauses. */
  readonly mostClauseCells: number;
  /** The most rectangles that get literals for the positions of each pair. */
  readonly mostPairedRectangles: number;
  /** The calls that an optional filter may make before it has to pay. */
  readonly freeCalls: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = {
  mostFlags: 300_000,
  mostEagerItems: 200,
  longestPlainPermutation: 10,
  mostClauseCells: 12_000,
  mostPairedRectangles: 100,
  freeCalls: 8,
};
