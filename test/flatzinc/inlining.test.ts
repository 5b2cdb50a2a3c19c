// Output variables are never replaced by their definitions, so a model that outputs them all is the reference.
import fc from "fast-check";
import { expect, test } from "vitest";
import { allSolutions } from "./solving.js";

/** `I` stands for any of the integers, `B` for any of the Booleans. */
const SHAPES: readonly string[] = [
  "int_plus(I, I, I)",
  "int_times(I, I, I)",
  "int_div(I, I, I)",
  "int_mod(I, I, I)",
  "int_pow(I, I, I)",
  "int_abs(I, I)",
  "int_max(I, I, I)",
  "int_ne(I, I)",
  "bool2int(B, I)",
  "bool_not(B, B)",
  "int_le_reif(I, I, B)",
  "int_eq_imp(I, I, B)",
  "bool_clause_reif([B], [B], B)",
  "bool_clause([B, B], [B])",
  "array_var_int_element(I, [I, 1, I], I)",
  "array_var_bool_element(I, [B, B], B)",
  "int_lin_eq([1, -1, 2], [i3, I, I], 1) :: defines_var(i3)",
  "fzn_all_different_int([I, I, I])",
];
const DOMAINS: readonly string[] = ["-2..3", "0..2", "1..3", "{-1, 1, 2}", "-3..4"];

const constraints = fc
  .tuple(fc.constantFrom(...SHAPES), fc.array(fc.nat(11), { minLength: 4, maxLength: 4 }))
  .map(([shape, picks]) => {
    let next = 0;
    return `constraint ${shape.replace(/[IB]/g, (type) => (type === "I" ? `i${picks[next++] % 4}` : `b${picks[next++] % 3}`))};`;
  });
const domains = fc.array(fc.constantFrom(...DOMAINS), { minLength: 4, maxLength: 4 });

test("replacing variables by their definitions keeps the solutions", () => {
  const property = fc.property(
    domains,
    fc.array(constraints, { minLength: 2, maxLength: 5 }),
    fc.nat(3),
    (types, items, shown) => {
      const variables = [...types.map((type, index) => `${type}: i${index}`), "bool: b0", "bool: b1", "bool: b2"];
      const showing = (count: number): string =>
        `${variables.map((variable, index) => `var ${variable}${index < count ? " :: output_var" : ""};`).join("")} ${items.join("")} solve satisfy;`;
      const projected = allSolutions(showing(variables.length), "backtrack").map((values) =>
        values.split(",", shown).join(),
      );
      for (const engine of ["learning", "auto"] as const)
        expect(allSolutions(showing(shown), engine)).toEqual([...new Set(projected)].sort());
    },
  );
  fc.assert(property, { numRuns: 300, seed: 1 });
});
