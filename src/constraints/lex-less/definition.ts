import { define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    lexLess: { a: "column"; b: "column" };
  }
}

export const definition = define({
  kind: "lexLess",
  signature: { a: "column", b: "column" },
  units: [["a", "b"]],

  holds({ a, b }) {
    const position = a.findIndex((value, index) => value !== b[index]);
    return position >= 0 && a[position] < b[position];
  },

  decomposition: {
    junction: "or",
    size: ({ a }) => 2 * a.length,
    *parts({ a, b }, builder) {
      // Where some earlier item is less, the condition holds anyway, so earlier items need only be no greater.
      let isTiedSoFar = builder.constant(1);
      for (let index = 0; index < a.length; index++) {
        yield builder.add({ operands: [isTiedSoFar, builder.compare("less", a[index], b[index])], kind: "and" });
        const isTied = builder.compare("lessEqual", a[index], b[index]);
        isTiedSoFar = builder.add({ operands: [isTiedSoFar, isTied], kind: "and" });
      }
    },
  },
});
