import type { Context, Thunk } from "../context.js";
import { Fault } from "../fault.js";
import { checkNesting, PARTS_PER_OPERATION } from "../limits.js";
import type { Clause, Pattern, Syntax, SyntaxOf } from "../reading/syntax.js";
import type { Binding } from "../scope.js";
import {
  baseOf,
  describe,
  Interval,
  isSequence,
  listOf,
  type Sequence,
  toLogical,
  toSequence,
  type Value,
} from "../values/values.js";

/** Runs `next` once for each way in which a clause can be met. */
type Stage = (next: () => void) => () => void;

/** A comprehension, ready to run any number of times. */
export interface Unrolling {
  /** The names that its `for` clauses bind. During `emit` they hold the values that gave the item. */
  readonly bindings: readonly Binding[];
  /** Emits each item in order, and returns what the first `for` walked. */
  run(emit: (item: Value) => void): Sequence | undefined;
}

export function translateComprehension({ body, clauses, start }: SyntaxOf<"comprehension">, context: Context): Thunk {
  const { run } = unroll(body, clauses, context);
  return () => {
    const items: Value[] = [];
    const source = run((item) => items.push(item));
    const indices = clauses.length === 1 && source ? indicesKept(source) : undefined;
    return listOf(items, indices?.min ?? 0, start, indices);
  };
}

/** Walking an array gives one from 0, which keeps that array's labels if they begin there too. */
function indicesKept(source: Sequence): Interval | undefined {
  if (source instanceof Interval) return source;
  return source.base === 0 ? source.indices : undefined;
}

export function unroll(body: Syntax, clauses: readonly Clause[], context: Context): Unrolling {
  const { scope, budget, operations } = context;
  const outerLoops = scope.loops.length;
  let firstSource: Sequence | undefined;
  // Every clause around a place is a call on the stack while that place is evaluated.
  context.clauses += clauses.length;
  checkNesting(context.clauses, body.start);

  const stages = clauses.map((clause, position): Stage => {
    if (clause.kind === "if") return filter(clause.condition, context);
    const { start } = clause.source;
    const source = context.translate(clause.source);
    const bind = binder(clause.pattern, new Set(), context);
    return (next) => () => {
      const sequence = toSequence(source(), start);
      const { length } = sequence;
      const base = baseOf(sequence);
      if (position === 0) firstSource = sequence;
      budget.step(length, start);
      for (let turn = 0; turn < length; turn++) {
        bind(sequence.at(turn), base + turn);
        next();
      }
    };
  });

  context.operations = 0;
  const item = context.translate(body);
  const parts = context.operations * PARTS_PER_OPERATION;
  context.operations = operations;
  context.clauses -= clauses.length;

  return {
    bindings: scope.loops.splice(outerLoops),
    run(emit) {
      const innermost = (): void => {
        const value = item();
        if (typeof value === "object") budget.grow(parts, body.start);
        emit(value);
      };
      stages.reduceRight((next, stage) => stage(next), innermost)();
      return firstSource;
    },
  };
}

function filter(condition: Syntax, context: Context): Stage {
  const test = context.translate(condition);
  return (next) => () => {
    const holds = toLogical(test(), condition.start);
    if (holds === true) next();
    else if (holds !== false) {
      const advice = "write `condition -> …` inside `all`, or `condition ? … : 0` inside `sum`";
      throw new Fault(condition.start, `an \`if\` must be constant, but this depends on an unknown; ${advice}`);
    }
  };
}

/** Brings a pattern's names into scope, and returns the way to give them values. */
function binder(pattern: Pattern, taken: Set<string>, context: Context): (value: Value, index: number) => void {
  if ("text" in pattern) {
    const { text: name, start } = pattern;
    if (name !== "_" && taken.has(name)) throw new Fault(start, `\`${name}\` appears twice in this pattern`);
    taken.add(name);
    const binding: Binding = { name, kind: "for", value: 0, index: 0 };
    context.scope.loops.push(binding);
    return (value, index) => {
      binding.value = value;
      binding.index = index;
    };
  }
  const parts = pattern.parts.map((part) => binder(part, taken, context));
  return (value, index) => {
    if (!isSequence(value) || value.length !== parts.length) {
      const found = isSequence(value) ? `has length ${value.length}` : `is ${describe(value)}`;
      throw new Fault(pattern.start, `this unpacks an array of length ${parts.length}, but item ${index} ${found}`);
    }
    for (let position = 0; position < parts.length; position++) parts[position](value.at(position), index);
  };
}
