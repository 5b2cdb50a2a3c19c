import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseWithData } from "../../src/data/index.js";
import { count, type Model, type Param, solve, why } from "../../src/index.js";

const FOLDER = new URL("../../examples/", import.meta.url);

function example(name: string, params?: Record<string, Param>, onWarning?: (message: string) => void): Model {
  const table = new URL(`${name}.csv`, FOLDER);
  const data = existsSync(table) ? [{ file: `${name}.csv`, text: readFileSync(table) }] : [];
  return parseWithData(readFileSync(new URL(`${name}.riddle`, FOLDER)), data, { params, onWarning });
}

test.each(readdirSync(FOLDER).filter((file) => file.endsWith(".riddle")))("%s has a summary and no warning", (file) => {
  const text = readFileSync(new URL(file, FOLDER), "utf8");
  const warnings: string[] = [];
  example(file.replace(".riddle", ""), {}, (message) => warnings.push(message));
  expect(text).toMatch(/^\/\/ \S/);
  expect(warnings).toEqual([]);
});

test.each<[string, bigint]>([
  ["primes", 168n],
  ["two-sum", 767n],
  ["triangles", 881n],
  ["triangles-any-order", 5286n],
  ["fowls", 4n],
  ["team", 1n],
  ["arrangements", 60n],
  ["choices", 10n],
  ["even-arrangements", 180n],
  ["plate", 1n],
  ["queens", 92n],
  ["send-more-money", 1n],
  ["sudoku", 1n],
  ["nonogram", 1n],
  ["slitherlink", 1n],
  ["magic-square", 7040n],
])("count of %s", { timeout: 60_000 }, (name, expected) => {
  expect(count(example(name)).count).toBe(expected);
});

test.each<[string, object]>([
  ["team", { a: true, b: false, c: false, d: true, e: true, f: true }],
  ["plate", { plate: 1369 }],
  ["fishermen", { fish: [3121, 2496, 1996, 1596, 1276] }],
  ["send-more-money", { S: 9, E: 5, N: 6, D: 7, M: 1, O: 0, R: 8, Y: 2 }],
])("solution of %s", { timeout: 60_000 }, (name, expected) => {
  expect(solve(example(name)).solution).toEqual(expected);
});

test("the examples take other sizes", () => {
  expect(count(example("queens", { n: 6 })).count).toBe(4n);
  expect(count(example("magic-square", { n: 3 })).count).toBe(8n);
  expect(count(example("triangles", { n: 20 })).count).toBe(6n);
});

test.each<[string, number]>([
  ["golomb", 34],
  ["job-shop", 41],
  ["rota", 6],
  ["configurator", 1425],
  ["tour", 58],
  ["vans", 60],
  ["wishes", 3],
  ["mend", 4],
])("optimum of %s", (name, objective) => {
  expect(solve(example(name), { timeLimit: 20 })).toMatchObject({ status: "optimal", objective });
});

test("the staff rota breaks one wish, since two cooks want the same day off", () => {
  expect(solve(example("staff"), { timeLimit: 20 })).toMatchObject({ status: "optimal", objectives: [1, 2073.9] });
});

test("the tour visits every stop once", () => {
  const next = solve(example("tour")).solution?.next as string[];
  const stops = ["depot", "bakery", "school", "harbour", "mill", "clinic", "market", "station"];
  const visited = new Set<string>();
  for (let stop = "depot"; !visited.has(stop); stop = next[stops.indexOf(stop)]) visited.add(stop);
  expect(visited).toEqual(new Set(stops));
});

test("the examples that can be overconstrained say why", () => {
  expect(why(example("configurator", { budget: 1000 })).conflict).toEqual([
    "a motor needs disc brakes",
    "wants a motor",
    "budget",
  ]);
  const { status, conflict } = why(example("rota", { mostNights: 1 }), { timeLimit: 20 });
  expect(status).toBe("unsatisfiable");
  expect(new Set(conflict.map((name) => name.split(" ")[0]))).toContain("nights");
});
