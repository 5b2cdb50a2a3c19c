import { describe, expect, test } from "vitest";
import { circuit, cumulative, Model, type Param, parse, solve, type Value } from "../../src/index.js";
import { formatSolution, present } from "../../src/presentation/index.js";
import { layOut } from "../../src/presentation/text.js";
import { widthOf } from "../../src/text/width.js";

type Named = Record<string, Value>;

function solved(text: string, params?: Record<string, Param>): [Model, Named] {
  const model = parse(text, { params });
  return [model, solve(model).solution as Named];
}

const linesOf = (text: string, params?: Record<string, Param>) => formatSolution(...solved(text, params)).split("\n");
const WHO = "enum Who {ana, ben}\n";

describe("arrays", () => {
  test.each([
    ["var a[2] in 7..7", ["a = [7, 7]"]],
    ["var a[-1..0] in 7..7", ["a = [-1: 7, 0: 7]"]],
    [`${WHO}var a[Who] in {ben}`, ["a = [ana: ben, ben: ben]"]],
    ["var a[1..0] in 1..2", ["a = []"]],
    ["param n = 1", ["(no unknowns)"]],
    [
      `${WHO}var a[Who] in {-10}\nvar b[Who] in {true}\nvar c in 1..1`,
      ["Who |   a  b", "----+----------", "ana | -10  true", "ben | -10  true", "", "c = 1"],
    ],
    [
      "var g[1..2][9..10] in bool\nrequire g[1][9] and g[2][10] and not g[1][10] and not g[2][9]",
      ["g =", "    |  9 10", "  --+------", "  1 |  #  .", "  2 |  .  #"],
    ],
    [`${WHO}var g[Who][1][2] in 5..5`, ["g[ana] =", "  5 5", "g[ben] =", "  5 5"]],
    ["var x in 1..1\nlet r = [[x], [x, 2], []]\nshow r", ["r[0] = [1]", "r[1] = [1, 2]", "r[2] = []"]],
    ["var x in 1..1\nlet t = [[x*j for j in i..2] for i in 1..2]\nshow t", ["t[1] = [1: 1, 2: 2]", "t[2] = [2: 2]"]],
    [
      "var x in 3..3\nlet a = [0.1*x, -x/4, 1/x, x/9, 0.00000001*x]\nshow a",
      ["a = [0.3, -0.75, 1/3, 1/3, 0.00000003]"],
    ],
    ["var x in 1..1\nlet g = [[12.5*x], [0.25], [100]]\nshow g", ["g =", "   12.5", "    0.25", "  100"]],
  ])("%s", (text, lines) => {
    expect(linesOf(text)).toEqual(lines);
  });

  test("a long list is folded, and each item stands at its index", () => {
    const [heading, , , ...rows] = linesOf("var x in 0..0\nlet a = [x + 2*i for i in 5..1007]\nshow a");
    const found = rows.flatMap((row) => {
      const [first, , ...cells] = row.trim().split(/ +/).map(Number);
      return cells.map((cell, column) => cell - 2 * (first + column));
    });
    expect([heading, found]).toEqual(["a =", Array(1003).fill(0)]);
  });

  test("a table wider than the page goes on below, and loses no cell", () => {
    const sections = present(
      ...solved(`${WHO}var x in 0..0\nlet g = [[x + 100*p + d for d in 101..130] for p in Who]\nshow g`),
    );
    const lines = layOut(sections, 40).split("\n");
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(40);
    const cells = lines.filter((line) => line.includes("ben")).flatMap((line) => line.match(/\d+/g));
    expect(cells).toEqual(Array.from({ length: 30 }, (_, day) => String(201 + day)));
  });

  test("one long name does not widen every line", () => {
    const Who = ["x".repeat(5000), ...Array.from({ length: 500 }, (_, place) => `p${place}`)];
    expect(linesOf("enum Who\nvar a[Who] in 1..1", { Who }).join("").length).toBeLessThan(40_000);
  });

  test("any name keeps the columns in line, and cannot steer a terminal", () => {
    const Who = ["张伟", "Zoe\u0308", "👩‍🔬", "🇳🇴", "❤️", "a\u001b[2Jb", "two\nlines", "\u202eevil"];
    const lines = linesOf("enum Who\nvar a[Who], b[Who] in 1..1", { Who }).slice(2);
    const spaces = lines.map((line) => /( *)\|/.exec(line)?.[1].length);
    expect(spaces).toEqual([6, 7, 8, 8, 8, 4, 1, 5]);
    expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});

describe("routes", () => {
  const TOUR = "enum Stop {a, b, c, d}\nvar next[Stop] in Stop\n";

  test.each([
    [`${TOUR}require circuit(next) and next[a] == c and next[c] == b`, ["next = a -> c -> b -> d -> a"]],
    [
      `${TOUR}require subcircuit(next) and next[d] == b and next[b] == d`,
      ["next = b -> d -> b", "  not visited: a, c"],
    ],
    [`${TOUR}require subcircuit(next) and all(next[s] == s for s in Stop)`, ["next = (no stops)"]],
    ["var n[1..3] in 1..3\nrequire circuit(n) and n[1] == 3", ["n = 1 -> 3 -> 2 -> 1"]],
    ["enum S {p, q}\nvar n[2] in S\nrequire circuit(n)", ["n = p -> q -> p"]],
    ["var n[2][2] in 0..1\nrequire all(circuit(row) for row in n)", ["n[0] = 0 -> 1 -> 0", "n[1] = 0 -> 1 -> 0"]],
    ["var n[2] in 0..0\nrequire circuit(n) or n[0] == 0", ["n = [0, 0]"]],
    ["var n[2] in 0..1\nrequire circuit([n[1], n[0]])", ["n = [0, 1]"]],
  ])("%s", (text, lines) => {
    expect(linesOf(text)).toEqual(lines);
  });

  test("a long one is wrapped, and successors that make no tour are shown as they are", () => {
    const model = new Model();
    model.require(circuit(model.ints("next", 60, { min: 0, max: 59 })));
    const next = Array.from({ length: 60 }, (_, place) => (place + 1) % 60);
    const text = formatSolution(model, { next });
    expect(text.match(/\d+/g)?.map(Number)).toEqual([0, ...next]);
    expect(Math.max(...text.split("\n").map(widthOf))).toBeLessThanOrEqual(100);
    for (const wrong of [next.with(5, 0), next.with(5, 2), next.with(5, 5), next.with(5, 99)])
      expect(present(model, { next: wrong })).toMatchObject([{ kind: "list" }]);
  });
});

describe("schedules", () => {
  const SHOP = `var s[3] in 0..9\nvar long in bool
    require "saw": noOverlap(s, [long ? 4 : 2, 3, 1], [true, true, s[2] > 5])
    require long and s[0] == 3 and s[1] == 0 and s[2] == 1\n`;

  test("a machine's tasks are given in order, without the absent ones", () => {
    expect(linesOf(SHOP).slice(2)).toEqual([
      "",
      "saw:",
      "       | from  to",
      "  -----+---------",
      "  s[1] |    0   3",
      "  s[0] |    3   7",
    ]);
  });

  test("decimals stay in the user's units", () => {
    const text = 'var s[2] in 0..2; require "oven": noOverlap(s, [1.5, 0.25]) and s[0] == 0; require s[1] > 0';
    expect(linesOf(text).slice(-2)).toEqual(["  s[0] |    0  1.5", "  s[1] |    2  2.25"]);
  });

  test("none is guessed from unknowns that are not shown", () => {
    expect(linesOf(`${SHOP}show s`)).toEqual(["s = [3, 0, 1]"]);
  });

  test("a cumulative gives its demands and capacity", () => {
    const model = new Model();
    model.require(cumulative(model.ints("s", 3, { min: 0, max: 9 }), [2, 3, 1], [4, 1, 0], 5, [true, true, true]));
    expect(present(model, { s: [1, 0, 0] }).at(-1)).toEqual({
      kind: "schedule",
      name: "cumulative",
      capacity: 5,
      tasks: [
        { name: "s[1]", start: 0, end: 3, demand: 1 },
        { name: "s[0]", start: 1, end: 3, demand: 4 },
      ],
    });
  });
});

test.each<[unknown, RegExp]>([
  [undefined, /expected a solution.*undefined/],
  [{ b: 1 }, /nothing named "b"; show each value under its declared name/],
  [{ a: ["ana"] }, /a cannot be .*2 items/],
  [{ a: ["ana", "eve"] }, /a\[ben\] cannot be "eve"/],
])("%j is refused as no solution", (solution, message) => {
  expect(() => present(parse(`${WHO}var a[Who] in Who`), solution as Named)).toThrow(message);
});
