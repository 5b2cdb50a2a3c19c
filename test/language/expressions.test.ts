import { describe, expect, test } from "vitest";
import { printNode } from "../../src/evaluation/print.js";
import { parse, type Value } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { constantValue, countOf, solutionsOf } from "./helpers.js";

describe("constants", () => {
  test.each<[string, Value]>([
    ["1 + 2 * 3 - 4", 3],
    ["10 - 3 - 2", 5],
    ["-2**2", -4],
    ["2**3**2", 512],
    ["0**0", 1],
    ["-7 div 2", -3],
    ["-7 % 4", -3],
    ["7 mod -4", 3],
    ["-4 % 2", 0],
    ["0 * -1", 0],
    ["+5 - -5", 10],
    ["1_000", 1000],
    ["7 / 2 * 4", 14],
    ["1/2 + 1/3 + 1/6", 1],
    ["1/3 < 1/2", true],
    ["true + true", 2],
    ["1 < 2 <= 2 == 2 != 3 > 1 >= 1", true],
    ["not 1 == 2", true],
    ["!true == false", true],
    ["true || false && false", true],
    ["true or false and false", true],
    ["false -> false -> false", true],
    ["false -> true <-> false", false],
    ["false ? 1 : true ? 2 : 3", 2],
    ["3 in 1..1 + 2", true],
    ["3 not in {1, 2}", true],
    ["3 in 4..", false],
    ["3 in [[1], [2, 3]]", true],
    ["{3, 1, 3, 5..6}", [3, 1, 5, 6]],
    ["[[1], [2, 3],][1][0]", 2],
    ["[i*j for i in 1..3 if i != 2 for j in i..3 if j > 1]", [2, 3, 9]],
    ["[i*i for i in 3..5][3]", 9],
    ["[i*i for i in 3..5 if true][0]", 9],
    ["[i for i in [7, 8]][0]", 7],
    ["[a - c for [a, [_, _, c]] in [[9, [0, 0, 1]]]]", [8]],
    ["[[i for i in 1..i] for i in 1..2]", [[1], [1, 2]]],
    ["[abs(-3), min(4, [2, [3]]), max(1..5), sum([]), product([]), product(1..5)]", [3, 2, 5, 0, 1, 120]],
    ["[count(true, false, true), length([[1, 2], [3], []]), length(1..10**15)]", [2, 3, 10 ** 15]],
    ["[all([]), any([]), allDifferent([]), increasing(1), increasing(1, 1)]", [true, false, true, true, false]],
    ["[n for n in 1..17 if isPrime(n) && isSquare(n - 1)]", [2, 5, 17]],
    ["[table([1, 2], [[1, 2]]), lexLess([1, 2], [1, 2]), circuit([1, 2, 0])]", [true, false, true]],
    ["[noOverlap([0, 1], [3, 0]), cumulative([0, 1], [2, 2], [1, 2], 2)]", [true, false]],
    ["9007199254740990 + 1", Number.MAX_SAFE_INTEGER],
  ])("%s", (expression, value) => {
    expect(constantValue(expression)).toEqual(value);
  });
});

describe("conditions on x and y in -3..3", () => {
  const values = [-3, -2, -1, 0, 1, 2, 3];
  const grid = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const ragged = [[1], [2, 3], []];
  const declarations = `param grid = ${JSON.stringify(grid)}; param ragged = ${JSON.stringify(ragged)}
    param shifted[-1..0][1..3] = grid; param flags = [[true, false], [true]]; var x, y in -3..3`;

  test.each<[string, (x: number, y: number) => boolean]>([
    ["2*x - y + 1 >= -x * y", (x, y) => 2 * x - y + 1 >= -x * y],
    ["x ≤ y ≠ 2 ≥ x", (x, y) => x <= y && y !== 2 && x <= 2],
    ["x div y != 1", (x, y) => y !== 0 && Math.trunc(x / y) !== 1],
    ["!(x % y == 1)", (x, y) => x % y !== 1],
    ["x ** y < 5", (x, y) => y >= 0 && x ** y < 5],
    ["0 * (6 div x) == 0", (x) => x !== 0],
    ["!(2 ** -1 == 0)", () => true],
    ["x > 0 -> y > 0 -> x == y", (x, y) => x <= 0 || y <= 0 || x === y],
    ["x > 0 <-> y > 0 <-> false", (x, y) => x > 0 !== y > 0],
    ["(x == 0 ? 1 : y < 0 ? 2 : 6 div x) == 2", (x, y) => x !== 0 && (y < 0 || x === 3)],
    ["x > 0 ? y > 0 : false", (x, y) => x > 0 && y > 0],
    ["x in {y, 2}", (x, y) => x === y || x === 2],
    ["6 div x not in {2, 3}", (x) => x < 0 || x === 1],
    ["x in [1, 6 div y]", (x, y) => y !== 0 && (x === 1 || x === 6 / y)],
    ["x not in [6 div y]", (x, y) => y !== 0 && x !== 6 / y],
    ["x not in 1.. and y not in []", (x) => x < 1],
    ["x/2 + y/2 == 1", (x, y) => x + y === 2],
    ["x / -2 < y/3", (x, y) => -3 * x < 2 * y],
    ["x/y > 1/2", (x, y) => y !== 0 && x / y > 0.5],
    ["!(1/x <= 1/y)", (x, y) => x === 0 || y === 0 || 1 / x > 1 / y],
    ["1/x != 1/y", (x, y) => x !== 0 && y !== 0 && x !== y],
    ["0/x == 0", (x) => x !== 0],
    ["1 / (x/y) >= 0", (x, y) => x !== 0 && y !== 0 && x * y > 0],
    ["-(1/x) * (y/2) < 0", (x, y) => x * y > 0],
    ["sum(1/x, 1/2, 1/y, 1/x) - 1 > 0", (x, y) => x * y !== 0 && (4 * y + 2 * x - x * y) * x * y > 0],
    ["1/(x + 4) < 1/(y + 4)", (x, y) => x > y],
    ["x/y in 1..2", (x, y) => y !== 0 && (x === y || x === 2 * y)],
    ["x/2 not in {1}", (x) => x !== 2],
    ["grid[x][y] != 5", (x, y) => ![5, undefined].includes(grid[x]?.[y])],
    ["shifted[x][y] > 1", (x, y) => grid[x + 1]?.[y - 1] > 1],
    ["grid[x][abs(y) % 3] > 1", (x, y) => grid[x]?.[Math.abs(y) % 3] > 1],
    ["[grid, grid][x][y][x + 1] > 2", (x, y) => (x === 0 || x === 1) && grid[y]?.[x + 1] > 2],
    ["grid[1][x] + grid[y][2] == 10", (x, y) => grid[1][x] + grid[y]?.[2] === 10],
    ["sum(grid[x]) == 15", (x) => x === 1],
    ["ragged[x][y] != 2", (x, y) => ![2, undefined].includes(ragged[x]?.[y])],
    ["ragged[x][1] > 0", (x) => x === 1],
    ["!flags[x][y]", (x, y) => !(y === 0 && (x === 0 || x === 1))],
    ["(5..7)[x] == 6", (x) => x === 1],
    ["abs(x) == max(y, 1) - min([y, 0])", (x, y) => Math.abs(x) === Math.max(y, 1) - Math.min(y, 0)],
    ["product(x, y, 2) == 4", (x, y) => x * y === 2],
    ["count(v > 0 for v in [x, y]) == 1", (x, y) => x > 0 !== y > 0],
    ["any(isPrime(x), all(isSquare(v) for v in [x, y]))", (x, y) => x > 1 || (x >= 0 && (y === 0 || y === 1))],
    ["!allDifferent([x], [[y]], 1)", (x, y) => x === y || x === 1 || y === 1],
    ["increasing(-2, x, y)", (x, y) => -2 < x && x < y],
    ["increasing(6 div x)", (x) => x !== 0],
    ["table([x, y], [[1, 2], [-3, 0]])", (x, y) => (x === 1 && y === 2) || (x === -3 && y === 0)],
    ["lexLess([x, y], [1, 0])", (x, y) => x < 1 || (x === 1 && y < 0)],
    ["circuit([i == 2 ? x : y for i in 2..3])", (x, y) => x === 3 && y === 2],
    ["noOverlap([x, y], [2, 1])", (x, y) => y < x || y >= x + 2],
    ["cumulative([x, 0], [1, 1], [1, 1], y)", (x, y) => y >= (x === 0 ? 2 : 1)],
  ])("%s", (condition, holds) => {
    const expected = values.flatMap((x) => values.filter((y) => holds(x, y)).map((y) => ({ x, y })));
    expect(solutionsOf(`${declarations}; require ${condition}`)).toEqual(expected);
  });
});

test.each([
  "i > 0 -> a[i-1] <= a[i]",
  "i == 0 || a[i-1] <= a[i]",
  "a[i-1] <= a[i] || i == 0",
  "!(i > 0 && a[i-1] > a[i])",
  "i == 0 ? true : a[i-1] <= a[i] * (i div i)",
])("a constant condition rules out the fault in %s", (condition) => {
  expect(countOf(`var a[3] in 1..3\nrequire all(${condition} for i in 0..2)`)).toBe(10);
});

test("constant denominators leave a linear condition", () => {
  const { problem } = finish(compile(parse("var cock, hen, chick in 0..100; require 5*cock + 3*hen + chick/3 == 100")));
  expect(printNode(problem, problem.constraints[0].node)).toBe("15*cock + 9*hen + chick == 300");
});

test("two variable indices into a rectangular array make one element", () => {
  const { problem } = finish(compile(parse("var g[1..3][1..3], r, c in 1..3; require g[r][c] == 2")));
  expect(problem.nodes.filter(({ kind }) => kind === "element")).toHaveLength(1);
});
