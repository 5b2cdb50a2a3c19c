import { type ArgumentsOf, define } from "../definition.js";
import { definition as lexLess } from "../lex-less/definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    lexAtMost: { a: "column"; b: "column" };
  }
}

/** One more position, which settles a tie, makes it a `lexLess`. */
export function strictly<Item>(
  { a, b }: ArgumentsOf<"lexAtMost", Item>,
  constant: (value: number) => Item,
): ArgumentsOf<"lexLess", Item> {
  return { a: [...a, constant(0)], b: [...b, constant(1)] };
}

export const definition = define({
  kind: "lexAtMost",
  signature: { a: "column", b: "column" },
  units: [["a", "b"]],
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
