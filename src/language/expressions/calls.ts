import type { Context, Thunk } from "../context.js";
import { Fault } from "../fault.js";
import type { SyntaxOf } from "../reading/syntax.js";
import { suggestion } from "../suggest.js";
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
  ["floor", "`a div b`"],
  ["sqrt", "`isSquare(x)`, or `root*root == x` with a variable `root`"],
]);

/** Functions have names of their own, so `let sum = sum(a)` is allowed. */
export function translateCall({ name, inputs, start }: SyntaxOf<"call">, context: Context): Thunk {
  if (name === "penalty") {
    if (inputs.length > 0) throw new Fault(start, `\`penalty()\` takes no arguments, but got ${inputs.length}`);
    return () => context.model.penalty();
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
  const thunks = inputs.map(context.translate);
  const offsets = inputs.map((input) => input.start);
  const { budget } = context;
  return () => apply({ name, start, inputs: thunks.map((thunk) => thunk()), offsets, budget });
}

function adviceFor(name: string, context: Context): string {
  if (context.scope.find(name)) return `; write \`${name}[i]\` for an item, or \`${name} * (…)\` to multiply`;
  const counterpart = COUNTERPARTS.get(name.toLowerCase());
  if (counterpart) return `; write ${counterpart}`;
  const names = [...FUNCTIONS.keys(), "penalty"];
  return suggestion(name, names) || `; the functions are ${names.join(", ")}`;
}
