import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { type ArgumentsOf, define } from "../definition.js";
import { definition as lexLess } from "../lex-less/definition.js";
import { state } from "../state.js";

declare module "../../model/problem.js" {
  interface Signatures {
    lexAtMost: { a: "column"; b: "column" };
  }
}

/** Holds if `left` equals `right`, or comes before it in dictionary order. They must be equally long. */
export function lexAtMost(left: readonly Nested<Operand>[], right: readonly Nested<Operand>[]): Condition {
  return state(definition, left, right);
}

/** One more position, which settles a tie, makes it a `lexLess`. */
export function strictly<Item>(
  { a, b }: ArgumentsOf<"lexAtMost", Item>,
  constant: (value: number) => Item,
): ArgumentsOf<"lexLess", Item> {
  return { a: [...a, constant(0)], b: [...b, constant(1)] };
}

const definition = define({
  kind: "lexAtMost",
  signature: { a: "column", b: "column" },
  holds: (values) => lexLess.holds(strictly(values, Number)),
  decomposition: {
    ...lexLess.decomposition,
    parts: (nodes, builder) =>
      lexLess.decomposition.parts(
        strictly(nodes, (value) => builder.constant(value)),
        builder,
      ),
  },
});
