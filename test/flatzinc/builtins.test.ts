// Every builtin against its definition, with each choice of variable left out of the output, where it may be inlined.
import { expect, test } from "vitest";
import { allSolutions } from "./solving.js";

type Values = Readonly<Record<"x" | "y" | "z" | "a" | "b" | "c" | "r", number>>;
type Row = readonly [constraint: string, holds: (values: Values) => unknown];

const DOMAINS: Readonly<Record<string, readonly number[]>> = {
  x: [-2, -1, 0, 1, 2, 3],
  y: [-3, -2, -1, 0, 1, 2],
  z: [-2, -1, 0, 1, 2, 4],
};

const CONDITIONS: readonly Row[] = [
  ["int_eq(x, y)", ({ x, y }) => x === y],
  ["int_ne(x, y)", ({ x, y }) => x !== y],
  ["int_le(x, y)", ({ x, y }) => x <= y],
  ["int_lt(x, y)", ({ x, y }) => x < y],
  ["int_ge(x, y)", ({ x, y }) => x >= y],
  ["int_gt(x, 1)", ({ x }) => x > 1],
  ["int_lin_eq([2, -1], [x, y], 1)", ({ x, y }) => 2 * x - y === 1],
  ["int_lin_ne([2, -1, 3], [x, y, 1], 1)", ({ x, y }) => 2 * x - y + 3 !== 1],
  ["int_lin_le([2, -3], [x, y], -1)", ({ x, y }) => 2 * x - 3 * y <= -1],
  ["int_lin_le([], [], -1)", () => false],
  ["set_in(x, {-1, 2})", ({ x }) => x === -1 || x === 2],
  ["set_in(x, 1..0)", () => false],
  ["bool_eq(a, b)", ({ a, b }) => a === b],
  ["bool_ne(a, b)", ({ a, b }) => a !== b],
  ["bool_not(a, b)", ({ a, b }) => a !== b],
  ["bool_le(a, b)", ({ a, b }) => a <= b],
  ["bool_lt(a, b)", ({ a, b }) => a < b],
  ["bool_and(a, b)", ({ a, b }) => a && b],
  ["bool_or(a, b)", ({ a, b }) => a || b],
  ["bool_xor(a, b)", ({ a, b }) => a !== b],
  ["bool_lin_eq([2, -1], [a, b], x)", ({ a, b, x }) => 2 * a - b === x],
  ["bool_lin_ne([2, -1], [a, b], 1)", ({ a, b }) => 2 * a - b !== 1],
  ["bool_lin_le([2, -1], [a, b], 0)", ({ a, b }) => 2 * a <= b],
  ["bool_clause([a], [b, c])", ({ a, b, c }) => a || !b || !c],
  ["bool_clause([], [])", () => false],
  ["array_bool_and([a, b, true])", ({ a, b }) => a && b],
  ["array_bool_and([])", () => true],
  ["array_bool_or([a, b, false])", ({ a, b }) => a || b],
  ["array_bool_xor([a, b, c])", ({ a, b, c }) => (a + b + c) % 2],
  ["array_bool_xor([])", () => false],
  ["fzn_all_different_int([x, y, 1])", ({ x, y }) => new Set([x, y, 1]).size === 3],
  ["fzn_lex_less_int([x, y], [1, 0])", ({ x, y }) => x < 1 || (x === 1 && y < 0)],
  ["fzn_lex_less_int([x], [y, 0])", ({ x, y }) => x <= y],
  ["fzn_lex_lesseq_int([x, 0], [y])", ({ x, y }) => x < y],
  ["fzn_lex_less_bool([a, b], [c, true])", ({ a, b, c }) => 2 * a + b < 2 * c + 1],
  ["fzn_lex_lesseq_bool([a, b], [c, false])", ({ a, b, c }) => 2 * a + b <= 2 * c],
  ["unriddle_table([x, y], [1, 2, 3, -1])", ({ x, y }) => ["1,2", "3,-1"].includes(`${x},${y}`)],
  ["unriddle_circuit([x, y, z], 0)", ({ x, y, z }) => ["120", "201"].includes(`${x}${y}${z}`)],
  ["unriddle_subcircuit([x, y], 0)", ({ x, y }) => ["01", "10"].includes(`${x}${y}`)],
  ["unriddle_inverse_pair([x, y], 0, [z, a], 1)", ({ x, y, z, a }) => ["1201", "2110"].includes(`${x}${y}${z}${a}`)],
  ["unriddle_all_different_except([x, y], 1)", ({ x, y }) => x !== y || x === 1],
  ["unriddle_automaton([x, y], [0, 1, 0, 0, -1, 5], 0, [5])", ({ x, y }) => x === 1 && y === -1],
  ["unriddle_connected([a, b, true], [1, 2, 2, 3])", ({ a, b }) => !a || Boolean(b)],
  ["unriddle_no_overlap([x, 0], [2, y])", ({ x, y }) => y <= 0 || x >= y || x <= -2],
  ["fzn_cumulative([x, 0], [1, 2], [1, 1], z)", ({ x, z }) => z >= (x === 0 || x === 1 ? 2 : 1)],
  ["unriddle_inverse([x, y], 0, [z, a], 1)", ({ x, y, z, a }) => ["1201", "2110"].includes(`${x}${y}${z}${a}`)],
];

const OTHERS: readonly Row[] = [
  ["bool2int(a, x)", ({ a, x }) => a === x],
  ["bool_and(a, b, r)", ({ a, b, r }) => r === (a & b)],
  ["bool_or(a, b, r)", ({ a, b, r }) => r === (a | b)],
  ["bool_xor(a, b, r)", ({ a, b, r }) => r === (a ^ b)],
  ["bool_xor(a, b, a)", ({ b }) => !b],
  ["array_bool_and([a, b], r)", ({ a, b, r }) => r === (a & b)],
  ["array_bool_or([a, b], true)", ({ a, b }) => a || b],
  ["array_bool_or([a, b], false)", ({ a, b }) => !a && !b],
  ["int_abs(x, z)", ({ x, z }) => z === Math.abs(x)],
  ["int_plus(x, y, z)", ({ x, y, z }) => z === x + y],
  ["int_times(x, y, z)", ({ x, y, z }) => z === x * y],
  ["int_times(x, x, x)", ({ x }) => x === x * x],
  ["int_min(x, y, z)", ({ x, y, z }) => z === Math.min(x, y)],
  ["int_max(x, y, z)", ({ x, y, z }) => z === Math.max(x, y)],
  ["int_div(x, y, z)", ({ x, y, z }) => z === Math.trunc(x / y)],
  ["int_div(x, 0, z)", () => false],
  ["int_mod(x, y, z)", ({ x, y, z }) => z === x % y],
  ["int_pow(x, y, z)", ({ x, y, z }) => z === Math.trunc(x ** y)],
  ["int_pow_fixed(x, 2, z)", ({ x, z }) => z === x * x],
  ["int_pow_fixed(x, -101, z)", ({ x, z }) => z === Math.trunc(x ** -101)],
  ["array_int_minimum(z, [x, y, 1])", ({ x, y, z }) => z === Math.min(x, y, 1)],
  ["array_int_maximum(z, [x, y, -1])", ({ x, y, z }) => z === Math.max(x, y, -1)],
  ["array_int_element(x, [4, -1], z)", ({ x, z }) => z === [4, -1][x - 1]],
  ["array_int_element(x, [4, 3, 2], z)", ({ x, z }) => z === [4, 3, 2][x - 1]],
  ["array_int_element(x, [], z)", () => false],
  ["array_bool_element(x, [true, false], r)", ({ x, r }) => r === [1, 0][x - 1]],
  ["fzn_if_then_else_var_int([a, b, true], [x, 2, y], z)", ({ a, b, x, y, z }) => z === (a ? x : b ? 2 : y)],
  ["fzn_if_then_else_var_int([a, b], [x, 2], z)", ({ a, b, x, z }) => z === (a ? x : b ? 2 : z)],
  ["array_var_int_element(x, [y, 2], z)", ({ x, y, z }) => z === [y, 2][x - 1]],
  ["array_var_bool_element(x, [a, b], true)", ({ x, a, b }) => [a, b][x - 1]],
  ["int_lin_eq([2, -1, 1], [x, y, z], 1) :: defines_var(y)", ({ x, y, z }) => 2 * x - y + z === 1],
  ["int_lin_eq([2, -1, 1], [x, y, z], 1) :: defines_var(z)", ({ x, y, z }) => 2 * x - y + z === 1],
  ["int_lin_eq([2, -1, 1], [x, y, z], 1) :: defines_var(x)", ({ x, y, z }) => 2 * x - y + z === 1],
  ["int_lin_eq([1, 1, 1], [x, x, y], 1) :: defines_var(x)", ({ x, y }) => 2 * x + y === 1],
  [
    "int_plus(x, 1, y); constraint int_abs(y, z); constraint int_min(z, 1, x)",
    ({ x, y, z }) => [x, y, z].join() === "1,2,2",
  ],
  ["int_abs(x, z); constraint int_times(y, y, z)", ({ x, y, z }) => z === Math.abs(x) && z === y * y],
  ["int_plus(x, 1, y); constraint int_div(2, y, z)", ({ x, y, z }) => y === x + 1 && z === Math.trunc(2 / y)],
];

function withResult([constraint, holds]: Row): Row[] {
  const named = (suffix: string): string => constraint.replace("(", `${suffix}(`).replace(/\)$/, ", r)");
  return [
    [constraint, holds],
    [named("_reif"), (values) => values.r === Number(Boolean(holds(values)))],
    [named("_imp"), (values) => !values.r || holds(values)],
  ];
}

test.each([...CONDITIONS.flatMap(withResult), ...OTHERS])("%s", (constraint, holds) => {
  const names = [...new Set(constraint.match(/\b[xyzabcr]\b/g))];
  const assignments = names.reduce<Record<string, number>[]>(
    (partial, name) =>
      partial.flatMap((values) => (DOMAINS[name] ?? [0, 1]).map((value) => ({ ...values, [name]: value }))),
    [{}],
  );
  const solutions = assignments.filter((values) => holds(values as Values));
  for (const hidden of [[], ...names.map((name) => [name]), names.slice(1), names]) {
    const shown = names.filter((name) => !hidden.includes(name));
    const declarations = names.map(
      (name) =>
        `var ${name in DOMAINS ? `{${DOMAINS[name]}}` : "bool"}: ${name}${shown.includes(name) ? " :: output_var" : ""};`,
    );
    const text = `${declarations.join("\n")} constraint ${constraint}; solve satisfy;`;
    const expected = [...new Set(solutions.map((values) => shown.map((name) => values[name]).join()))].sort();
    for (const engine of ["learning", "auto"] as const) expect(allSolutions(text, engine), text).toEqual(expected);
  }
});
