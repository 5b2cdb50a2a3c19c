// `sum`, `product`, `count`, `all` and `any`, where unknowns decide which items there are. An item that is not there is
// replaced by one that changes nothing.
import type { Condition } from "../../model/expression.js";
import type { Context, Thunk } from "../context.js";
import type { Clause, Syntax } from "../reading/syntax.js";
import { multiply, toRational } from "../values/fractions.js";
import { allOf, implied } from "../values/logic.js";
import { CHOOSE, selected, whereDefined } from "../values/selection.js";
import { Fraction, flatten, isLogical, type Logical, listOf, toLogical, type Value } from "../values/values.js";
import { unroll } from "./comprehension.js";
import { shorten } from "./long-ranges/shorten.js";

/** What stands for an item that is there only if `guard` holds. */
type Guarded = (item: Value, guard: Condition, offset: number) => Value;

const ifThere: Guarded = (item, guard, offset) => allOf([guard, toLogical(item, offset)]);

const FOLDS: ReadonlyMap<string, Guarded> = new Map<string, Guarded>([
  ["sum", addend],
  ["product", (item, guard, offset) => selected(CHOOSE, guard, [item, 1], () => offset)],
  ["count", ifThere],
  ["any", ifThere],
  ["all", (item, guard, offset) => implied(toLogical(item, offset), guard)],
]);

/** A constant times the guard keeps the sum linear. Any other item may be undefined where it is not there. */
function addend(item: Value, guard: Condition, offset: number): Value {
  if (isLogical(item)) return ifThere(item, guard, offset);
  const rational = toRational(item, offset);
  const parts = rational instanceof Fraction ? [rational.numerator, rational.denominator] : [rational];
  if (parts.every((part) => typeof part === "number")) return multiply(guard, rational, offset);
  return selected(CHOOSE, guard, [rational, 0], () => offset);
}

/** A call of the function `name`, given the way to `apply` it; undefined unless it is a fold of a comprehension or range. */
export function translateFold(
  name: string,
  inputs: readonly Syntax[],
  apply: (items: Value) => Value,
  context: Context,
): Thunk | undefined {
  const guarded = FOLDS.get(name);
  const [input] = inputs;
  const walked = inputs.length === 1 ? asComprehension(input) : undefined;
  if (!guarded || !walked) return undefined;
  const { start } = input;
  context.operations++;
  const { run } = unroll(walked.body, walked.clauses, "unknown", context);
  return () => {
    const items: Value[] = [];
    let closed: Value | undefined;
    const close = (value: Value): void => {
      closed = value;
    };
    const emit = (item: Value, guard: Logical): void => {
      if (guard === true) items.push(item);
      else
        for (const part of flatten(item, start, context.budget)) items.push(guarded(part, guard as Condition, start));
    };
    const { defined } = run(emit, (range) => shorten(name, range, close, context));
    const result = closed ?? apply(listOf(items, 0, start));
    // Where something with no value is reached, a number has none either, and a condition is false.
    if (name === "all" || name === "any") return allOf([...defined, toLogical(result, start)]);
    return whereDefined(result, allOf(defined), start);
  };
}

/** `1..n` is read as `i for i in 1..n`, and `a[1..n]` as `a[i] for i in 1..n`, with a name that no text can spell. */
function asComprehension(input: Syntax): { body: Syntax; clauses: readonly Clause[] } | undefined {
  if (input.kind === "comprehension") return input;
  const isSlice = input.kind === "index" && input.target.kind === "name";
  const source = isSlice ? input.indices[input.indices.length - 1] : input;
  if (source.kind !== "range" || !source.max) return undefined;
  const item = { kind: "name", start: source.start, text: "" } as const;
  const body = isSlice ? { ...input, indices: input.indices.with(-1, item) } : item;
  return { body, clauses: [{ kind: "for", pattern: item, source }] };
}
