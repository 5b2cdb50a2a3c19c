// Sorting the rooms of lines: seeded models in which lines can trade, or just cannot.
import { expect, it } from "vitest";
import { Lines } from "../../src/engines/remember/lines/lines.js";
import { SortedSweep } from "../../src/engines/remember/lines/sorted-sweep.js";
import { Declined } from "../../src/engines/search.js";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";

const MODELS = Number(process.env.MODELS ?? 150);

function modelOf(seed: number): string {
  const random = new Random(seed);
  const oneOf = (...items) => items[random.below(items.length)];
  const usual = oneOf("== #", "== #", "<= #", ">= #", "in #..#+1");
  const line = (terms: string) =>
    `require sum(${terms}) ${oneOf(usual, usual, usual, usual, "<= #").replaceAll("#", oneOf(1, 2, 2))}`;
  const each = (length: number, terms: (index: number) => string) => Array.from({ length }, (_, at) => line(terms(at)));
  const odd = (index: string, at: number) => oneOf("", "", "", "", "", ` * (${index} == ${at} ? 2 : 1)`);
  const matrix = () => [
    "var m[3][4] in 0..1",
    ...each(3, (row) => `m[${row}][c]${odd("c", 3)} for c in 0..3`),
    ...each(4, (column) => `m[r][${column}]${odd("r", 2)} for r in 0..2`),
    oneOf("", "", "require m[2][1] == 0", "require m[2][0] + m[1][3] <= 1", "var free in 1..3"),
  ];
  const graph = () => [
    "var e[10] in 0..1",
    "param ends = [[a, b] for a in 0..4 for b in a+1..4]",
    ...each(5, (node) => `e[i]${odd("i", 9)} for i in 0..9 if ends[i][0] == ${node} || ends[i][1] == ${node}`),
  ];
  const placing = () => [
    `var p[5] in 0..${oneOf(4, 4, 5)}`,
    `require allDifferent(p${oneOf("", "", ", 2", ", p[4] + 1", ", 4 - p[0]")})`,
    `require all(p[i] ${oneOf("!= i", "!= i", ">= i - 1", "% 2 != i % 2")} for i in ${oneOf("0..4", "2..4", "4..4")})`,
  ];
  const words = () => [
    "var w[6] in 0..3",
    ...each(oneOf(3, 4), (letter) => `(w[i] == ${letter})${odd("i", 5)} for i in 0..5`),
    oneOf("", "require w[5] != 1", "require any(v == 3 for v in w)"),
  ];
  return oneOf(matrix, matrix, graph, placing, words)().join("\n");
}

it("agrees with going through every assignment", () => {
  let sorted = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const text = modelOf(seed);
    const model = parse(text);
    const ready = finish(presolve(finish(compile(model)).problem));
    if (ready.kind !== "ready") continue;
    let lines: Lines;
    try {
      lines = finish(Lines.of(ready));
    } catch (error) {
      if (error instanceof Declined) continue;
      throw error;
    }
    const sweep = new SortedSweep(lines);
    while (sweep.run(500) !== "finished");
    expect(sweep.count, text).toBe(count(model, { engine: "backtrack" }).count);
    if (sweep.count > 0n && finish(lines.classesAt(lines.stages.length >> 1)).length > 0) sorted++;
  }
  expect(sorted).toBeGreaterThan(MODELS / 5);
});

it.each([
  [
    "matrices with given sums",
    6736218287430460752n,
    `var m[10][10] in 0..1
     require all(sum(m[i]) == 5 && sum(m[r][i] for r in 0..9) == 5 for i in 0..9)`,
  ],
  ["derangements", 895014631192902121n, "var p[20] in 0..19\nrequire allDifferent(p) && all(p[i] != i for i in 0..19)"],
  [
    "cubic graphs",
    11555272575n,
    `var e[12][12] in bool
     require all(!e[i][i] && count(e[i]) == 3 && all(e[i][j] == e[j][i] for j in 0..11) for i in 0..11)`,
  ],
])("counts %s in few steps", (_, solutions, text) => {
  const { count: counted, stats } = count(parse(text));
  expect(counted).toBe(solutions);
  expect(stats.nodes).toBeLessThan(5e6);
});
