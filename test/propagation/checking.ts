// The checking mode. It watches a network, and throws at the first reason that does not follow from its own constraint;
// and it watches a core, and throws at the first learnt clause that does not follow from the reasons given for it.
import type { Core } from "../../src/engines/learning/core/core.js";
import { type Literal, not } from "../../src/propagation/literals.js";
import { CONFLICT, type Network } from "../../src/propagation/network.js";
import { BY_DECISION, BY_UNIT_CLAUSE, isOneLiteral, referenceOf } from "../../src/propagation/reasons.js";
import { LiteralStack } from "../../src/propagation/storage.js";
import { authorOf, findAssignment } from "./authors.js";

export const newTally = () => ({ reasons: 0, clauses: 0 });

function literalsOf({ data, size }: LiteralStack, from = 0): Literal[] {
  return Array.from({ length: (size - from) / 2 }, (_, index) => ({
    signed: data[from + 2 * index],
    bound: data[from + 2 * index + 1],
  }));
}

/** Checks each inference as it is announced, and each reason that is asked for. `onReason` hears of the latter. */
export function checkReasons(network: Network, tally = newTally(), onReason?: (premises, conclusion) => void) {
  const { trail } = network;
  const explain = network.explain.bind(network);
  let passed = new Set<string>();
  let root = "";

  function verify(entry: number, bound: number, premises: Literal[]) {
    const late = premises.find((premise) => trail.lowerBefore(premise.signed, entry) < premise.bound);
    if (late) throw new Error(`a premise did not hold before its conclusion: ${JSON.stringify(late)}`);
    if (trail.reasons[entry] === BY_UNIT_CLAUSE) return;
    tally.reasons++;
    const literals = [not({ signed: trail.signed[entry], bound }), ...premises];
    // What passed under one root need not under another, which may be wider.
    if (root !== `${trail.scopes.length} ${trail.settled}`) passed = new Set();
    root = `${trail.scopes.length} ${trail.settled}`;
    const key = `${trail.reasons[entry]} ${literals.map(({ signed, bound }) => `${signed}:${bound}`)}`;
    if (passed.has(key)) return;
    passed.add(key);
    const statement = authorOf(network, entry);
    const witness = statement !== undefined && findAssignment(network, statement, literals);
    if (witness)
      throw new Error(
        `a reason does not follow from its constraint: ${JSON.stringify({ statement, literals, witness })}`,
      );
  }

  function verifyAt(entry: number, bound: number) {
    const stack = new LiteralStack(Float64Array);
    explain(entry, bound, stack);
    verify(entry, bound, literalsOf(stack));
  }

  // A binary clause may be forgotten while it is a reason, but it was there when the inference was announced.
  network.explain = (entry, bound, stack) => {
    const from = stack.size;
    explain(entry, bound, stack);
    if (!isOneLiteral(trail.reasons[entry])) verify(entry, bound, literalsOf(stack, from));
    onReason?.(literalsOf(stack, from), { signed: trail.signed[entry], bound });
  };
  const announce = network.announce.bind(network);
  network.announce = (entry) => {
    // Both the bound that was set and the weakest that is new, since a reason is weakened to fit.
    if (trail.reasons[entry] !== BY_DECISION)
      for (const bound of new Set([trail.after[entry], trail.before[entry] + 1])) verifyAt(entry, bound);
    return announce(entry);
  };
  const propagate = network.propagate.bind(network);
  network.propagate = (until) => {
    const state = propagate(until);
    if (state === CONFLICT) verifyAt(trail.size, trail.upper(trail.signed[trail.size]) + 1);
    return state;
  };
}

/** Whether the rules lead from some literals to a contradiction, given the root. */
function contradicts({ trail }: Network, literals: Literal[], rules: [Literal[], Literal][]): boolean {
  const raised = new Map<number, number>();
  const firstDecision = trail.level > 0 ? trail.levelStarts[1] : trail.size;
  const lowerOf = (signed: number) => raised.get(signed) ?? trail.lowerBefore(signed, firstDecision);
  const holds = ({ signed, bound }: Literal) => lowerOf(signed) >= bound;
  for (let news = literals; news.length > 0; ) {
    for (const literal of news) if (!holds(literal)) raised.set(literal.signed, literal.bound);
    news = rules.filter(([premises, result]) => !holds(result) && premises.every(holds)).map(([, result]) => result);
  }
  return [...raised.keys()].some((signed) => lowerOf(signed) + lowerOf(signed ^ 1) > 0);
}

/** Checks a core's reasons, and its learnt clauses. */
export function checkCore(core: Core, tally = newTally()): Core {
  const { network, trail, analysis } = core;
  let rules: [Literal[], Literal][] = [];
  checkReasons(network, tally, (premises, conclusion) => rules.push([premises, conclusion]));
  const fork = core.fork.bind(core);
  core.fork = function* (parameters) {
    return checkCore(yield* fork(parameters), tally);
  };
  const begin = analysis.begin.bind(analysis);
  analysis.begin = () => {
    rules = [];
    return begin();
  };
  const learn = analysis.learn.bind(analysis);
  analysis.learn = (level, floor) => {
    learn(level, floor);
    // The analysis reads these reasons without asking.
    for (let entry = trail.settled; entry < trail.size; entry++) {
      const premise = { signed: referenceOf(trail.reasons[entry]), bound: trail.details[entry] };
      if (isOneLiteral(trail.reasons[entry]))
        rules.push([[premise], { signed: trail.signed[entry], bound: trail.after[entry] }]);
    }
    const clause = literalsOf(analysis.clause);
    if (!contradicts(network, clause.map(not), rules))
      throw new Error(`a learnt clause does not follow from its reasons: ${JSON.stringify(clause)}`);
    tally.clauses++;
  };
  return core;
}
