// `for` and `if` clauses. Where they use unknowns, every item that might be there is made, with the condition that it is.
import type { Context, Thunk } from "../context.js";
import { Fault } from "../fault.js";
import { checkNesting, PARTS_PER_OPERATION } from "../limits.js";
import type { Clause, Syntax, SyntaxOf } from "../reading/syntax.js";
import type { Binding } from "../scope.js";
import { compareTerms } from "../values/comparison.js";
import { allOf, hasValue, implied, not } from "../values/logic.js";
import { settled } from "../values/mixing.js";
import {
  baseOf,
  type Integer,
  Interval,
  type Logical,
  listOf,
  type Sequence,
  sharedNames,
  toInteger,
  toLogical,
  toSequence,
  type Value,
} from "../values/values.js";
import { binder } from "./patterns.js";
import { attempt, notingFaults } from "./reached-faults.js";

/** A shorter range is always written out, since its items then propagate. */
const LEAST_SHORTENED = 64;

/** Goes on with an item that is there if `guard` holds. */
type Next = (guard: Logical) => void;

/** Runs `next` once for each way in which a clause can be met. */
type Stage = (next: Next, walk: Walk) => Next;

/** What a run finds out, besides the items. */
export interface Walk {
  /** What the first `for` walked. */
  source?: Sequence;
  /** Together they hold unless something with no value is reached: an end of a range, or a constant index out of range. */
  readonly defined: Logical[];
  /** Asked before a range is written out. If it says true, that is not done. */
  readonly skips?:
    | ((range: Omit<WalkedRange, "peek" | "clauses">, bind: (index: Integer) => void) => boolean)
    | undefined;
}

type Emit = (item: Value, guard: Logical) => void;

/** The range of a comprehension's only `for`. */
export interface WalkedRange {
  readonly first: Integer;
  readonly last: Integer;
  /** The least that `first` can be, and the greatest that `last` can. Either may be infinite. */
  readonly least: number;
  readonly greatest: number;
  readonly offset: number;
  readonly clauses: readonly Clause[];
  /** Emits the item for an index, which is reached if `guard` holds. */
  visit(index: Integer, guard: Logical): void;
  /** What would be emitted for an index, if that is an item and needs nothing to have a value. */
  peek(index: Integer): Parameters<Emit> | undefined;
}

/** A comprehension, ready to run any number of times. */
interface Unrolling {
  /** The names that its `for` clauses bind. During `emit` they hold the values that gave the item. */
  readonly bindings: readonly Binding[];
  /** Emits each item in order, with the condition that it is there, unless `shorten` says that it has seen to the range. */
  run(emit: Emit, shorten?: (range: WalkedRange) => boolean): Walk;
}

export function translateComprehension({ body, clauses, start }: SyntaxOf<"comprehension">, context: Context): Thunk {
  const { run } = unroll(body, clauses, "constant", context);
  return () => {
    const items: Value[] = [];
    const { source } = run((item) => items.push(item));
    const indices = clauses.length === 1 && source ? indicesKept(source) : undefined;
    return listOf(items, indices?.min ?? 0, start, indices);
  };
}

/** Walking an array gives one from 0, which keeps that array's labels if they begin there too. */
function indicesKept(source: Sequence): Interval | undefined {
  if (source instanceof Interval) return source;
  return source.base === 0 ? source.indices : undefined;
}

/** Unless `guards` is "unknown", a clause that uses an unknown is a fault, and so every guard is `true`. */
export function unroll(
  body: Syntax,
  clauses: readonly Clause[],
  guards: "constant" | "unknown",
  context: Context,
): Unrolling {
  const { scope, budget, extent, operations } = context;
  const outerLoops = scope.loops.length;
  // Every clause around a place is a call on the stack while that place is evaluated.
  context.clauses += clauses.length;
  checkNesting(context.clauses, body.start);
  extent.enter(clauses.length);

  const stages = clauses.map((clause) => {
    if (clause.kind === "if") return filter(clause.condition, guards === "unknown", context);
    const { source } = clause;
    const isGuarded = guards === "unknown" && source.kind === "range" && source.max !== undefined;
    return isGuarded ? rangeLoop(clause, source.min, source.max, context) : loop(clause, context);
  });
  const [item, parts] = translatePriced(body, context);
  context.operations = operations;
  context.clauses -= clauses.length;
  extent.leave(clauses.length);

  function go(through: readonly Stage[], emit: Emit, walk: Walk): Walk {
    const innermost: Next = (guard) => {
      const value = item();
      if (typeof value === "object") budget.grow(parts, body.start);
      if (guard !== true) budget.grow(3 * PARTS_PER_OPERATION, body.start);
      emit(value, guard);
    };
    through.reduceRight((next, stage) => stage(next, walk), innermost)(true);
    return walk;
  }

  function peek(): Parameters<Emit> | undefined {
    const emitted: Parameters<Emit>[] = [];
    const { defined } = go(stages.slice(1), (...pair) => emitted.push(pair), { defined: [] });
    return defined.length === 0 ? emitted[0] : undefined;
  }

  const hasOneLoop = clauses.findLastIndex(({ kind }) => kind === "for") === 0;
  return {
    bindings: scope.loops.splice(outerLoops),
    run(emit, shorten) {
      if (!shorten || !hasOneLoop) return go(stages, emit, { defined: [] });
      const skips: Walk["skips"] = (range, bind) =>
        shorten({
          ...range,
          clauses,
          peek(index) {
            bind(index);
            return notingFaults(peek, undefined, context);
          },
        });
      return go(stages, emit, { defined: [], skips });
    },
  };
}

/** An expression that is evaluated many times, and the parts that each value costs if it is not constant. */
export function translatePriced(syntax: Syntax, context: Context): [Thunk, number] {
  context.operations = 0;
  const thunk = context.translate(syntax);
  return [thunk, context.operations * PARTS_PER_OPERATION];
}

function loop({ pattern, source }: Clause & { kind: "for" }, context: Context): Stage {
  const thunk = context.translate(source);
  const bind = binder(pattern, new Set(), context);
  return (next, walk) => (guard) => {
    const sequence = toSequence(thunk(), source.start);
    const { length } = sequence;
    const base = baseOf(sequence);
    walk.source ??= sequence;
    context.budget.step(length, source.start);
    for (let turn = 0; turn < length; turn++) {
      bind(sequence.at(turn), base + turn);
      next(guard);
    }
  };
}

/** A `for` over `min..max`, which walks from the least that the one can be to the greatest that the other can. */
function rangeLoop({ pattern }: Clause & { kind: "for" }, min: Syntax, max: Syntax, context: Context): Stage {
  const thunks = [min, max].map(context.translate);
  const bind = binder(pattern, new Set(), context);
  const rangeOf = (end: Integer): readonly number[] => context.ranges.of(end) ?? [-Infinity, Infinity];
  return (next, walk) => (guard) => {
    const ends = settled([thunks[0](), thunks[1]()]);
    const [first, last] = [toInteger(ends[0], min.start), toInteger(ends[1], max.start)];
    const [[least, latestFirst], [earliestLast, greatest]] = [rangeOf(first), rangeOf(last)];
    const areDefined = allOf([hasValue(first), hasValue(last)]);
    if (areDefined !== true) walk.defined.push(implied(areDefined, guard));
    if (walk.skips && greatest - least >= LEAST_SHORTENED) {
      const visit = (index: Integer, isReached: Logical): void => {
        bind(index, 0);
        nextIfReached(next, isReached, walk, context);
      };
      if (walk.skips({ first, last, least, greatest, offset: min.start, visit }, (index) => bind(index, 0))) return;
    }
    if (least === -Infinity || greatest === Infinity) {
      const complaint = "this end of the range has no bound, so the range cannot be written out";
      throw new Fault(
        (least === -Infinity ? min : max).start,
        `${complaint}; bound its unknowns where they are declared`,
      );
    }
    const sequence = new Interval(least, greatest, sharedNames(ends));
    context.budget.step(sequence.length, min.start);
    for (let index = least; index <= greatest; index++) {
      bind(sequence.at(index - least), index - least);
      const isReached = index >= latestFirst || compareTerms("<=", first, index);
      const isNotPassed = index <= earliestLast || compareTerms("<=", index, last);
      if (isReached === true && isNotPassed === true) next(guard);
      else nextIfReached(next, allOf([guard, isReached, isNotPassed]), walk, context);
    }
  };
}

function filter(condition: Syntax, mayBeUnknown: boolean, context: Context): Stage {
  const [test, parts] = translatePriced(condition, context);
  return (next, walk) => (guard) => {
    const holds = toLogical(test(), condition.start);
    if (holds === true) next(guard);
    else if (holds !== false) {
      if (!mayBeUnknown)
        throw new Fault(
          condition.start,
          "an `if` must be constant, except in `sum`, `product`, `count`, `all` and `any`; " +
            "elsewhere, give the items that are left out a harmless value, as in `max(on[i] ? a[i] : 0 for …)`",
        );
      context.budget.grow(parts, condition.start);
      nextIfReached(next, allOf([guard, holds]), walk, context);
    }
  };
}

/** Other conditions may well keep an item from being reached, so a constant fault in it is treated as an unknown index's is. */
function nextIfReached(next: Next, guard: Logical, walk: Walk, context: Context): void {
  const { budget, warn } = context;
  for (const { fault, where } of attempt(() => next(guard), context).faults) {
    budget.grow(4 * PARTS_PER_OPERATION, fault.offset);
    warn(fault.offset, `${fault.message}; where the unknowns lead to that, the whole has no value`);
    walk.defined.push(not(allOf([guard, where])));
    context.mayReachFault = true;
  }
}
