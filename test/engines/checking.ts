// The checking mode of the learning engine: it watches a search, and verifies every explanation and learnt clause.
import { LearningSearch } from "../../src/engines/learning/learning.js";
import { type Lowered, lower } from "../../src/engines/lowering/lower.js";
import type { Goal } from "../../src/engines/search.js";
import { finish } from "../../src/model/steps.js";
import type { Presolved } from "../../src/presolve/presolve.js";
import { type Literal, not } from "../../src/propagation/literals.js";
import { CONFLICT, FIXED_POINT, type Network } from "../../src/propagation/network.js";
import { LiteralStack } from "../../src/propagation/storage.js";
import { BY_CLAUSE, BY_DECISION, BY_LITERAL } from "../../src/propagation/trail.js";

function literalsOf({ data, size }: LiteralStack, from = 0): Literal[] {
  return Array.from({ length: (size - from) / 2 }, (_, index) => ({
    signed: data[from + 2 * index],
    bound: data[from + 2 * index + 1],
  }));
}

/** Whether plain backtracking, with no learning, can fix every variable under the literals. */
function canComplete(network: Network, literals: readonly Literal[]): boolean {
  const { trail } = network;
  const { level } = trail;
  const assume = (literal: Literal) => {
    if (trail.holds(literal) || trail.fails(literal)) return trail.holds(literal);
    trail.decide(literal.signed, literal.bound);
    return network.propagate(Infinity) === FIXED_POINT;
  };
  let isPossible = literals.every(assume);
  let signed = 0;
  while (signed < trail.signedCount && trail.isFixed(signed)) signed += 2;
  if (isPossible && signed < trail.signedCount) {
    const upperHalf = { signed, bound: Math.floor((trail.lower[signed] + trail.upper(signed)) / 2) + 1 };
    isPossible = canComplete(network, [not(upperHalf)]) || canComplete(network, [upperHalf]);
  }
  network.backtrack(level);
  return isPossible;
}

/** A search that throws at the first unsound step. A second network, which never learns, is the judge. */
export function checkedSearch(presolved: Presolved, goal: Goal, tally = { explanations: 0, clauses: 0 }) {
  const lowered: Lowered = finish(lower(presolved));
  const { network } = lowered;
  const { trail } = network;
  const judge = finish(lower(presolved)).network;
  const hasSolutions = !judge.isRefuted && judge.propagate(Infinity) !== CONFLICT;
  /** What the search takes for granted: in an optimisation, that solutions must keep improving. */
  const demands = (): Literal[] =>
    lowered.cost && goal === "optimize"
      ? [
          {
            signed: lowered.cost.signed ^ 1,
            bound: trail.lowerBefore(lowered.cost.signed ^ 1, trail.level > 0 ? trail.levelStarts[1] : trail.size),
          },
        ]
      : [];
  const refute = (what: string, literals: Literal[]) => {
    if (hasSolutions && canComplete(judge, [...literals, ...demands()]))
      throw new Error(`${what} excludes a solution: ${JSON.stringify(literals)}`);
  };

  function verify(entry: number, bound: number) {
    const stack = new LiteralStack(Float64Array);
    network.explain(entry, bound, stack);
    const premises = literalsOf(stack);
    const late = premises.find((premise) => trail.lowerBefore(premise.signed, entry) < premise.bound);
    if (late) throw new Error(`a premise did not hold before its conclusion: ${JSON.stringify(late)}`);
    const kind = trail.reasons[entry] & 3;
    if (kind !== BY_CLAUSE && kind !== BY_LITERAL)
      refute("an explanation", [not({ signed: trail.signed[entry], bound }), ...premises]);
    tally.explanations++;
  }

  const propagate = network.propagate.bind(network);
  network.propagate = (until) => {
    const from = trail.size;
    const state = propagate(until);
    if (trail.level === 0) return state;
    for (let entry = from; entry < trail.size; entry++) {
      // Both the bound that was set and the weakest that is new, since an explanation is weakened to fit.
      if (trail.reasons[entry] !== BY_DECISION)
        for (const bound of new Set([trail.after[entry], trail.before[entry] + 1])) verify(entry, bound);
    }
    if (state === CONFLICT) verify(trail.size, trail.upper(trail.signed[trail.size]) + 1);
    return state;
  };

  const search = new LearningSearch(lowered, presolved.problem, goal, 0);
  const learn = search.memory.learn.bind(search.memory);
  search.memory.learn = (clause, span) => {
    refute("a learnt clause", literalsOf(clause).map(not));
    tally.clauses++;
    learn(clause, span);
  };
  return search;
}
