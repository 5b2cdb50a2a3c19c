import { weightedSum } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import type { Context, Thunk } from "../context.js";
import { Fault } from "../fault.js";
import type { SyntaxOf } from "../reading/syntax.js";
import { suggestion } from "../suggest.js";
import { Fraction, type Value } from "../values/values.js";
import { translateFold } from "./folds.js";
import { FUNCTIONS } from "./functions.js";

/** Functions of other notations, and what to write here. */
const COUNTERPARTS: ReadonlyMap<string, string> = new Map([
  ["forall", "`all(… for i in 1..n)`"],
  ["exists", "`any(… for i in 1..n)`"],
  ["distinct", "`allDifferent`"],
  ["alldiff", "`allDifferent`"],
  ["len", "`length`"],
  ["size", "`length`"],
  ["prod", "`product`"],
  ["pow", "`x**y`"],
  ["range", "`1..n`, which includes both ends"],
  ...["floor", "int", "trunc"].map((name) => [name, "`a div b` or `x div 1`, which round towards zero"] as const),
  ["round", "`(x + 0.5) div 1`, for an `x` that is not negative"],
  ["ceil", "`x div 1 + (x % 1 > 0)`"],
  ...["average", "avg", "mean"].map((name) => [name, "`sum(a) / length(a)`"] as const),
  ["sqrt", "`isSquare(x)`, or `root*root == x` with a variable `root`"],
]);

/** Functions have names of their own, so `let sum = sum(a)` is allowed. A model's own hides a built-in one. */
export function translateCall({ name, inputs, start }: SyntaxOf<"call">, context: Context): Thunk {
  const own = context.scope.functions.get(name);
  if (own) return own.translateCall(inputs, start);
  if (context.scope.functions.has(name))
    throw new Fault(start, `\`${name}\` calls itself, but functions cannot be recursive; use a \`for\``);
  if (name === "penalty") {
    if (inputs.length > 0) throw new Fault(start, `\`penalty()\` takes no arguments, but got ${inputs.length}`);
    return () => penaltyOf(context.model);
  }
  const definition = FUNCTIONS.get(name);
  if (!definition) throw new Fault(start, `\`${name}\` is not a function${adviceFor(name, context)}`);
  const { forms, apply } = definition;
  if (forms?.every((parameters) => parameters.length !== inputs.length)) {
    const wanted = forms.map(
      (parameters) =>
        `\`${name}(${parameters.join(", ")})\` takes ${parameters.length} argument${parameters.length === 1 ? "" : "s"}`,
    );
    throw new Fault(start, `${wanted.join(" and ")}, but got ${inputs.length}`);
  }
  const offsets = inputs.map((input) => input.start);
  const applyTo = (values: readonly Value[]): Value =>
    apply({ name, start, inputs: values, offsets, budget: context.budget, context });
  const fold = translateFold(name, inputs, (items) => applyTo([items]), context);
  if (fold) return fold;
  const thunks = inputs.map(context.translate);
  return () => applyTo(thunks.map((thunk) => thunk()));
}

/** The language keeps a denominator beside its terms, so one that has its own is wrapped. */
function penaltyOf(model: Model): Value {
  const penalty = model.penalty();
  return penalty.denominator === 1
    ? penalty
    : new Fraction(weightedSum([penalty], [1], 0), penalty.denominator, undefined);
}

function adviceFor(name: string, context: Context): string {
  if (context.scope.everyFunction.has(name))
    return " yet; declare it before it is used, since functions cannot be recursive";
  if (context.scope.find(name)) return `; write \`${name}[i]\` for an item, or \`${name} * (…)\` to multiply`;
  const counterpart = COUNTERPARTS.get(name.toLowerCase());
  if (counterpart) return `; write ${counterpart}`;
  const names = [...new Set([...context.scope.functions.keys(), ...FUNCTIONS.keys(), "penalty"])];
  return suggestion(name, names) || `; the functions are ${names.join(", ")}`;
}
