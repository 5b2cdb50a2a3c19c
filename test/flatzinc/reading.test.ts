import { describe, expect, test } from "vitest";
import { allSolutions, problemOf } from "./solving.js";

test("parameters, aliases, comments, rare literals and unknown annotations are read", () => {
  const text = `predicate mine(array [int] of var int: items, set of 1..2: kinds); % a comment\r
    int: top = 0x1F; bool: yes = true; set of int: odd = {1, 0o3, 5, 31};
    array [1..2] of set of int: sets = [1..2, odd];
    array [1..2] of var 1..40: pair :: mzn_path("a\\");b") :: weight(1.5e3, [f(2)]);
    var 2..31: alias :: output_var = pair[1];
    constraint set_in_reif(alias, sets[2], yes) :: domain;
    constraint int_lt(pair[1], top);
    solve :: restart_geometric(1.5, 100) satisfy;`;
  expect(allSolutions(text)).toEqual(["3", "5"]);
});

test.each(["var 1..0: x;", "var {}: x;", "var 1..2: x = 3;", "constraint bool_eq(false, true);"])(
  "%s has no solution",
  (item) => {
    expect(allSolutions(`${item} solve satisfy;`)).toEqual([]);
  },
);

describe("definitions", () => {
  const chain = (length: number, type: string, link: (from: string, to: string) => string): string => {
    const steps = Array.from({ length }, (_, step) => step);
    return `var 0..1: v0 :: output_var; ${steps.map((step) => `var ${type}: v${step + 1};`).join("")}
      ${steps
        .map((step) => `constraint ${link(`v${step}`, `v${step + 1}`)};`)
        .reverse()
        .join("")}`;
  };

  test("take the place of their variables, in a chain of any length", () => {
    const text = `${chain(50_000, "int", (from, to) => `int_plus(${from}, 1, ${to})`)}
      constraint int_eq(v50000, 50001); solve satisfy;`;
    expect(problemOf(text).variables.map(({ name }) => name)).toEqual(["v0"]);
    expect(allSolutions(text)).toEqual(["1"]);
  });

  test("keep the domains that hold their arithmetic in range", () => {
    const text = `${chain(40, "0..1000", (from, to) => `int_times(${from}, 1000, ${to})`)} solve satisfy;`;
    expect(allSolutions(text)).toEqual(["0"]);
  });

  test("leave a variable for a sum that is used twice", () => {
    const text = `var 0..5: x; var 0..5: y; var 0..10: total; constraint int_plus(x, y, total);
      constraint int_ne(total, 3); constraint int_ne(total, 4); solve satisfy;`;
    expect(problemOf(text).variables.map(({ name }) => name)).toEqual(["x", "y", "total"]);
  });

  test("fail where they are undefined, even if nothing uses them", () => {
    const text = `var 0..3: x :: output_var; var int: quotient; var int: item;
      constraint int_div(6, x, quotient); constraint array_int_element(x, [7, 8], item); solve satisfy;`;
    expect(allSolutions(text)).toEqual(["1", "2"]);
  });
});

test.each([
  ["", '1:1: expected a declaration, "constraint" or "solve", but found the end of the file'],
  ["var 1..3: x\nsolve satisfy;", '2:1: expected ";", but found "solve"'],
  ["var bool: b; var bool: b;", "1:24: b is already declared"],
  ["constraint int_eq(x, 1);", "1:19: x is not declared"],
  ["constraint int_eq(1);", "1:12: int_eq takes 2 arguments, but has 1"],
  ["constraint constructor(1);", "1:12: there is no constraint constructor"],
  ["constraint bool_or(true, 2, true);", "1:26: argument 2 of bool_or must be a Boolean"],
  ["constraint int_lin_le([1], [1, 2], 3);", "1:28: argument 2 of int_lin_le must be an array of length 1"],
  ["var int: x; constraint int_lin_le([x], [x], 3);", "1:35: argument 1 of int_lin_le must be an array of constants"],
  ["constraint int_eq([[1]], 1);", "1:20: expected a value or a name"],
  ["array [1..2] of int: a = [1];", "1:26: expected an array of length 2"],
  ["array [1..1] of int: a = [1]; int: b = a[2];", "1:40: a has the indices 1..1, and not 2"],
  ["array [1..1] of var int: a :: output_array([1..2]) = [1];", "1:26: the output annotation of a does not fit"],
  ["var bool: b = 1;", "1:15: this does not have the declared type"],
  ["int: n = 9007199254740992;", "1:10: this number passes"],
  ['var int: x :: path("a);', "1:20: this string has no closing quote"],
  ["var int: x#;", '1:11: FlatZinc has no use for the character "#"'],
  ["var set of 1..3: s;", "1:5: set variables must become Booleans"],
  ["array [1..1] of var set of int: s;", "1:21: set variables must become Booleans"],
  ["var float: f;", "1:5: floats are not supported"],
  ["var 0.0..1.0: f;", "1:5: floats are not supported"],
  ["solve satisfy; solve satisfy;", "1:16: expected nothing after the solve item"],
  [`solve :: ${"seq_search([".repeat(300)}`, "1:2422: annotations may nest 200 levels deep"],
])("a fault has its position (%#)", (text, message) => {
  expect(() => problemOf(text)).toThrow(`model.fzn:${message}`);
});
