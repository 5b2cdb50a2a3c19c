import { afterEach, describe, expect, it, vi } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import type { Goal, Search } from "../../src/engines/search.js";
import { emptySearch } from "../../src/engines/staged.js";
import { count, parse, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { Listing } from "../../src/solve/choosing/listing.js";
import { Race } from "../../src/solve/choosing/race.js";
import { startAnyEngine } from "../../src/solve/counting/start.js";
import { startSearch } from "../../src/solve/start.js";
import type { EngineName } from "../../src/solve/types.js";

const queens = (size: number): string => `var q[1..${size}] in 1..${size}
require allDifferent(q) && allDifferent(q[i] + i for i in 1..${size}) && allDifferent(q[i] - i for i in 1..${size})`;
const CUBES = "var a, b, c, d in 1..200\nrequire a <= b <= c && a**3 + b**3 + c**3 == d**3";
const FOUR_SQUARES = "var a, b, c, d in 0..550\nrequire a <= b <= c <= d && a*a + b*b + c*c + d*d == 300007";
const COINS = "var x[80] in bool\nrequire sum(x) == 40";
const COLOURS = `var x[7][7] in 1..3
require all(x[i][j] != x[i+1][j] && x[j][i] != x[j][i+1] for i in 0..5 for j in 0..6)`;
const CHAIN = "var x[1000] in bool\nrequire all(x[i] || x[i+1] for i in 0..998)";
const TREE = "var x[1..255] in 1..3\nrequire all(x[i] != x[i div 2] + 1 for i in 2..255)";
const TASKS = `param length = [3, 5, 4, 6, 2, 7]
var start[6] in 0..300
require noOverlap(start, length)
minimize max(start[i] + length[i] for i in 0..5)`;

afterEach(() => vi.unstubAllGlobals());

function begin(text: string, goal: Goal, engine: EngineName = "auto"): Search {
  return finish(startSearch(finish(compile(parse(text))).problem, goal, { engine, seed: 0 }, startAnyEngine));
}

function runToEnd(search: Search, budget = 1e6): Search {
  while (search.run(budget) !== "finished") if (search.work > 1e9) throw new Error("the search does not end");
  return search;
}

describe("the engine that suits a problem answers, for little more work than it needs alone", () => {
  it.each([
    ["queens", "count", "loops", 1.1, queens(14)],
    ["three cubes", "count", "loops", 1.15, CUBES],
    ["four squares", "count", "loops", 1.15, FOUR_SQUARES],
    ["a chain too long for loops", "count", "components", 8, CHAIN],
  ] as const)("%s", (_, goal, engine, factor, text) => {
    const [raced, alone] = [runToEnd(begin(text, goal)), runToEnd(begin(text, goal, engine))];
    expect([raced.engine, raced.count]).toEqual([engine, alone.count]);
    expect(raced.work).toBeLessThan(factor * alone.work);
  });

  it.each([
    ["coins", 3, COINS],
    ["a grid", 3, COLOURS],
  ])("%s, by remembering", (_, factor, text) => {
    const [raced, cached] = [runToEnd(begin(text, "count")), runToEnd(begin(text, "count", "components"))];
    expect([raced.engine, raced.count]).toEqual(["remember", cached.count]);
    expect(raced.work).toBeLessThan(factor * cached.work);
  });

  it("a tree, on which no order keeps the state small", () => {
    const raced = runToEnd(begin(TREE, "count"));
    expect(raced.engine).toBe("components");
    expect(raced.work).toBeLessThan(2e7);
  });

  it("a schedule", () => {
    expect(solve(parse(TASKS))).toMatchObject({ status: "optimal", objective: 27, stats: { engine: "learning" } });
  });
});

describe("learning's trial", () => {
  it("answers a small problem before any loop is planned, in dictionary order", () => {
    const listing = solutions(parse("var x, y in 1..30\nrequire x * y == 12 || x * y == 7"));
    expect([...listing].map(({ x, y }) => `${x}×${y}`).join(" ")).toBe("1×7 1×12 2×6 3×4 4×3 6×2 7×1 12×1");
    expect(listing.stats.engine).toBe("learning");
  });

  it("leaves a long listing to the loops, and no solution is lost or repeated", () => {
    const listing = solutions(parse("var x[4] in 1..6"));
    const found = [...listing].map((solution) => JSON.stringify(solution));
    expect([found.length, new Set(found).size, listing.stats.engine]).toEqual([1296, 1296, "loops"]);
  });
});

it("runs the same race however its budget is sliced", () => {
  const [coarse, fine] = [1e7, 999].map((budget) => runToEnd(begin(COLOURS, "count"), budget));
  expect([fine.engine, fine.nodes, fine.count]).toEqual([coarse.engine, coarse.nodes, coarse.count]);
});

it("gives a true lower bound at every pause", () => {
  const search = begin(COLOURS, "count");
  const bounds: bigint[] = [];
  while (search.run(1e5) !== "finished") bounds.push(search.count);
  expect(search.count).toBe(41_869_995_708n);
  expect(bounds.filter((bound) => bound > search.count)).toEqual([]);
  expect(bounds.at(-1)).toBeGreaterThan(0n);
});

it("serves where code generation is forbidden", () => {
  vi.stubGlobal("Function", function forbidden(): never {
    throw new EvalError("code generation is forbidden");
  });
  const model = parse(queens(8));
  const [counted, listed] = [count(model), [...solutions(model)]];
  vi.unstubAllGlobals();
  expect([counted.count, listed.length]).toEqual([92n, 92]);
  expect(counted.stats.engine).not.toBe("loops");
});

describe("a race", () => {
  /** An engine that finds these values of `x`, one for each `pace` units of work. */
  function scripted(engine: string, found: readonly number[], pace: number): Search {
    const left = [...found];
    const search = {
      ...emptySearch(engine),
      values: [0],
      work: 0,
      run() {
        search.work += pace;
        search.values = left.splice(0, 1);
        return search.values.length > 0 ? "solution" : "finished";
      },
    } satisfies Search;
    return search;
  }

  /** Each engine but the first has the handicap. */
  function list(handicap: number, ...searches: Search[]): number[] {
    const entrants = searches.map((search, index) => ({ search, handicap: index && handicap, favour: () => 1 }));
    const search = new Race(entrants, new Listing([0]));
    const found: number[] = [];
    for (let outcome = search.run(1e6); outcome !== "finished"; outcome = search.run(1e6))
      if (outcome === "solution") found.push(search.values[0]);
    return found;
  }

  const ascending = [...Array(1000).keys()];
  const descending = ascending.toReversed();

  it("gives a listing to the engine that is first to have a few solutions", () => {
    expect(list(0, scripted("slow", ascending, 200_000), scripted("quick", descending, 50_000))).toEqual(descending);
  });

  it.each([descending, ascending, ascending.map((value) => (7 * value) % 1000)].map((order) => [order]))(
    "lets a far quicker engine take a listing over, and no solution is lost or repeated",
    (order) => {
      const slow = scripted("slow", ascending, 200_000);
      const found = list(10_000_000, slow, scripted("quick", order, 20_000));
      const first = ascending.slice(0, slow.work / 200_000);
      expect(first.length).toBeGreaterThan(32);
      expect(first.length).toBeLessThan(100);
      expect(found).toEqual([...first, ...order.filter((value) => !first.includes(value))]);
    },
  );

  it("gives up on a rival that is no quicker", () => {
    const rival = scripted("rival", descending, 1_000_000);
    expect(list(100_000_000, scripted("first", ascending, 1_000_000), rival)).toEqual(ascending);
    expect(rival.work).toBeLessThan(50_000_000);
  });
});

it.each(["loops", "learning", "backtrack"] as const)("%s heeds a solution that another engine has found", (engine) => {
  const { problem } = finish(compile(parse("var x, y in 0..20\nrequire x + y <= 30\nmaximize 2*x + y")));
  const incumbent = new Incumbent(problem);
  const search = finish(startSearch(problem, "optimize", { engine, seed: 0, incumbent }));
  incumbent.offer([20, 9]);
  const found: number[][] = [];
  for (let outcome = search.run(1e6); outcome !== "finished"; outcome = search.run(1e6))
    if (outcome === "solution") found.push([search.values[0], search.values[1]]);
  expect([found, incumbent.values, incumbent.cost]).toEqual([[[20, 10]], [20, 10], -50]);
});
