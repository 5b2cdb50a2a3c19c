export const STRATEGY_NAMES = [
  "firstFit",
  "cheapest",
  "tree",
  "neighbourhoods",
  "linear",
  "cores",
  "probe",
  "local",
] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

/** The figures that tune a search by learning. None of them can change an answer, only how soon it comes. */
export interface Parameters {
  /** With 0, ties go to the earliest variable. */
  readonly seed: number;
  /** Those that take turns to find a first or a best solution. The tree search steps in whenever none of them has work. */
  readonly strategies: readonly StrategyName[];

  /** What each conflict leaves of the activity before it. */
  readonly activityDecay: number;
  /** The unit of the Luby sequence that gives the lengths of runs in the model's own order, and of runs by activity. */
  readonly conflictsPerGuidedRun: number;
  readonly conflictsPerActiveRun: number;
  /** The work that the model's order gets for each unit by activity, if their clauses are equally good; and its limits. */
  readonly guidedClaim: number;
  readonly leastGuidedClaim: number;
  readonly mostGuidedClaim: number;
  /** The conflicts before the first rephasing. Each later one waits that much longer. */
  readonly conflictsPerRephasing: number;

  /** The greatest LBD of the two best tiers of learnt clauses. */
  readonly coreLbd: number;
  readonly middleLbd: number;
  /** What being in each of them is worth, in conflicts since a clause's last use. */
  readonly coreGrace: number;
  readonly middleGrace: number;
  /** How many learnt clauses there may be before half are forgotten; how much that grows each time; and its most. */
  readonly firstClauseLimit: number;
  readonly clauseLimitStep: number;
  readonly mostClauses: number;
  /** How much that limit grows whenever a forgotten clause is learnt again. */
  readonly limitRisePerRepeat: number;

  /** Threads tell each other of the clauses with at most this LBD, and at most so many literals. */
  readonly sharedLbd: number;
  readonly sharedLength: number;
  /** The strategies that are mostly left to other threads, once there are any. */
  readonly ceded: readonly StrategyName[];

  /** A listing rules out this many solutions by a clause each, before it walks the tree in order. */
  readonly blockedSolutions: number;
  /** The work that the tree search has to itself, before other strategies get turns. */
  readonly headStart: number;
  /** The least work of a turn. */
  readonly leastTurn: number;

  /** The conflicts that a neighbourhood is searched for, until the search stalls. */
  readonly conflictsPerNeighbourhood: number;
  /** In a stall, how much worse a solution neighbourhoods may move to, in recent improvements. */
  readonly heat: number;
}

export const DEFAULT_PARAMETERS: Parameters = {
  seed: 0,
  strategies: STRATEGY_NAMES,
  activityDecay: 0.93,
  conflictsPerGuidedRun: 100,
  conflictsPerActiveRun: 40,
  guidedClaim: 0.08,
  leastGuidedClaim: 0.06,
  mostGuidedClaim: 0.8,
  conflictsPerRephasing: 500,
  coreLbd: 3,
  middleLbd: 6,
  coreGrace: 100_000,
  middleGrace: 10_000,
  firstClauseLimit: 4000,
  clauseLimitStep: 300,
  mostClauses: 100_000,
  limitRisePerRepeat: 10,
  sharedLbd: 8,
  sharedLength: 60,
  ceded: ["neighbourhoods", "local"],
  blockedSolutions: 2,
  headStart: 2_000_000,
  leastTurn: 1_000_000,
  conflictsPerNeighbourhood: 20,
  heat: 0.5,
};
