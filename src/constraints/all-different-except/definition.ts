import { define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    allDifferentExcept: { array: "column"; value: "constant" };
  }
}

export const definition = define({
  kind: "allDifferentExcept",
  signature: { array: "column", value: "constant" },
  holds({ array, value }) {
    const others = array.filter((item) => item !== value);
    return new Set(others).size === others.length;
  },
  decomposition: {
    junction: "and",
    size: ({ array }) => array.length ** 2,
    *parts({ array, value }, builder) {
      for (const [index, item] of array.entries()) {
        const isExcepted = builder.compare("equal", item, builder.constant(value));
        for (const earlier of array.slice(0, index))
          yield builder.junction("or", [isExcepted, builder.compare("notEqual", earlier, item)]);
      }
    },
  },
  summary: ({ array, value }) =>
    array.filter((item) => item !== value && !Number.isNaN(item)).sort((left, right) => left - right),
});
