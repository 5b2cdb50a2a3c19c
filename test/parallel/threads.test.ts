// Real threads, through the library and both executables.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Incumbent } from "../../src/engines/incumbent.js";
import { count, type Expression, isPrime, Model, type Progress, parse, satisfies, solutions } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { countAsync, solutionsAsync, solveAsync } from "../../src/parallel/index.js";
import { Bulletin } from "../../src/parallel/threads/bulletin.js";
import { EXECUTABLE, jsonLines, ROOT, scratchFile, unriddle } from "../cli/executable.js";
import { LONG, LONG_COUNT, queens } from "./helpers.js";

function example(path: string, params = {}) {
  return parse(readFileSync(join(ROOT, path)), { params });
}

async function all<Item>(items: AsyncIterable<Item>) {
  const lines: string[] = [];
  for await (const item of items) lines.push(JSON.stringify(item));
  return lines.sort();
}

describe("count", () => {
  test("is exact on three threads", () => {
    expect(unriddle([...LONG, "--threads", "3"])).toEqual({ exit: 0, out: LONG_COUNT, err: "" });
  });

  test("loads nothing for threads while it is short", () => {
    const spy = scratchFile("spy.cjs", 'process.on("exit", () => console.log(Object.keys(require.cache).join()))');
    const args = ["--require", spy, EXECUTABLE, "count", ...queens(4)];
    const { stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
    expect(stdout).toMatch(/^2\n.*unriddle\.cjs/);
    expect(stdout).not.toMatch(/threads\.cjs|bullmq|ioredis/);
  });

  test("gives a lower bound that only grows, and a share, until it is stopped", async () => {
    const controller = new AbortController();
    const seen: Progress[] = [];
    const onProgress = (progress: Progress) => seen.push(progress) >= 15 && controller.abort();
    const model = example("examples/queens.riddle", { n: 18 });
    const result = await countAsync(model, { threads: 2, signal: controller.signal, onProgress });
    expect(result).toMatchObject({ status: "stopped", reason: "it was interrupted" });
    const counts = [...seen.map(({ solutions }) => solutions), result.count, 666_090_624n];
    expect(counts.every((value, index) => index === 0 || value >= counts[index - 1])).toBe(true);
    expect([result.count > 0n, (seen.at(-1)?.share ?? 1) < 1]).toEqual([true, true]);
  });

  test("is not made hopeless by splitting, where only a cache can do it", async () => {
    const model = parse("var heads[140] in bool\nrequire sum(heads) == 70");
    const checkpoint = `${scratchFile("none", "")}.json`;
    let expected = 1n;
    for (let k = 1n; k <= 70n; k++) expected = (expected * (70n + k)) / k;
    // A checkpoint makes it split from the start.
    expect(await countAsync(model, { threads: 2, checkpoint })).toMatchObject({ status: "complete", count: expected });
  });

  test("refuses a range with no end, by name", async () => {
    const model = parse("var width in 1..\nrequire width % 2 == 0");
    await expect(countAsync(model, { threads: 2 })).rejects.toThrow("the range of width has no end");
  });
});

describe("a listing", () => {
  test("has each projected solution once", async () => {
    const model = example("examples/queens.riddle", { n: 9 });
    const show = model.lookup("queen").slice(0, 3);
    const listing = solutionsAsync(model, { show, threads: 2 });
    expect(await all(listing)).toEqual(Array.from(solutions(model, { show }), (found) => JSON.stringify(found)).sort());
    expect(listing.status).toBe("complete");
  });

  test("that is too large for one job is whole", () => {
    const { exit, out } = unriddle(["solve", "-", "--all", "--threads", "2"], "var d[7] in 1..7\nrequire d[0] != d[6]");
    const lines = out.trimEnd().split("\n");
    expect([exit, lines.length, new Set(lines).size]).toEqual([0, 6 * 7 ** 6, 6 * 7 ** 6]);
  });

  test("ends at its limit, or when the caller leaves", async () => {
    const model = parse("var digit[15] in 0..9");
    const limited = solutionsAsync(model, { threads: 2, limit: 5 });
    expect([new Set(await all(limited)).size, limited.status]).toEqual([5, "satisfied"]);
    const left = solutionsAsync(model, { threads: 2 });
    for await (const _ of left) break;
    expect(left.status).toBe("stopped");
  });

  test("of a range with no end keeps its order, and says that it uses one thread", async () => {
    const model = new Model();
    const n = model.int("n", { min: 1 });
    model.require(isPrime(n));
    const notices: string[] = [];
    const listing = solutionsAsync(model, { show: n, limit: 4, threads: 2, onNotice: (text) => notices.push(text) });
    expect([await all(listing), notices]).toEqual([["2", "3", "5", "7"], [expect.stringContaining("one thread")]]);
  });
});

describe("solve", () => {
  test.each(["auto", "loops"] as const)(
    "proves the best solution with %s, each better than the last",
    async (engine) => {
      const listing = solutionsAsync(example("examples/golomb.riddle", { n: 9 }), { threads: 2, engine });
      const objectives: number[] = [];
      for await (const _ of listing) objectives.push(listing.objective ?? 0);
      expect([listing.status, objectives.at(-1)]).toEqual(["optimal", 44]);
      expect(objectives).toEqual([...new Set(objectives)].sort((left, right) => right - left));
    },
  );

  test("ranks objectives from a hint, with true bounds on the way, and lists all of the best", async () => {
    const model = example("examples/golomb.riddle", { n: 9 });
    const show = model.lookup<Expression[]>("mark");
    model.maximize(show[1]);
    const bounds: number[] = [];
    const onProgress = ({ bound = 0 }: Progress) => bounds.push(bound);
    const listing = solutionsAsync(model, { show, hint: [0, 2], allOptimal: true, threads: 3, onProgress });
    expect(await all(listing)).toEqual(["[0,1,5,12,25,27,35,41,44]"]);
    expect([listing.status, listing.objectives, listing.bound]).toEqual(["complete", [44, 1], 44]);
    expect(bounds.filter((bound) => bound > 44)).toEqual([]);
  });

  test("shares whole solutions and bounds between threads", () => {
    const { problem } = finish(compile(parse("var x, y in -9..9\nminimize x + y")));
    const incumbent = new Incumbent(problem);
    const writer = Bulletin.blank(2);
    const reader = new Bulletin(writer.memory);
    reader.inform(incumbent);
    expect([incumbent.values, incumbent.bound]).toEqual([undefined, -Infinity]);
    writer.postSolution([-4, 7]);
    writer.postBound(-18);
    reader.inform(incumbent);
    expect([incumbent.values, incumbent.cost, incumbent.bound]).toEqual([[-4, 7], 3, -18]);
  });

  test("proves that there is none", async () => {
    const model = example("examples/golomb.riddle", { n: 9 });
    model.require(model.objective?.expression.lessThan(44) ?? false);
    expect(await solveAsync(model, { threads: 2 })).toMatchObject({ status: "unsatisfiable", solution: undefined });
  });

  test("with MiniZinc's -p is not held back by a hopeless annotation", () => {
    // Placing 60 queens row by row, each as far left as it can go, would take years.
    const names = Array.from({ length: 60 }, (_, row) => `q${row}`);
    const pairs = names.flatMap((name, row) => names.slice(0, row).map((other, above) => [name, other, row - above]));
    const model = [
      ...names.map((name) => `var 1..60: ${name} :: output_var;`),
      ...pairs.flatMap(([name, other, gap]) =>
        [0, gap, -gap].map((shift) => `constraint int_lin_ne([1, -1], [${name}, ${other}], ${shift});`),
      ),
      `solve :: int_search([${names}], input_order, indomain_min, complete) satisfy;`,
    ].join("\n");
    const args = [join(ROOT, "dist/fzn-unriddle.cjs"), "-p", "2", "-t", "50000", "-"];
    const { stdout } = spawnSync(process.execPath, args, { input: model, encoding: "utf8" });
    const columns = Array.from(stdout.matchAll(/= (\d+);/g), (match) => Number(match[1]));
    const lines = [0, 1, -1].map((slope) => new Set(columns.map((column, row) => column + slope * row)).size);
    expect(lines).toEqual([60, 60, 60]);
  });
});

test("Squares takes threads", () => {
  const puzzle = "9. 9. [(1,1,0), (5,5,0), (9,9,0)].";
  const lines = (...flags: string[]) => unriddle(["squares", "solve", "-", "--all", ...flags], puzzle).out.split("\n");
  const alone = lines().sort();
  expect(alone.length).toBeGreaterThan(10);
  expect(lines("--threads", "2").sort()).toEqual(alone);
  const { out } = unriddle(["squares", "count", "-", "--threads", "2", "--json"], puzzle);
  expect(jsonLines(out)).toMatchObject([{ status: "complete", count: String(alone.length - 1) }]);
});

test("a model with a JavaScript test stays on the calling thread, and says so if asked otherwise", async () => {
  const model = new Model();
  model.require(satisfies([model.int("x", { min: 1, max: 9 })], (x) => x % 2 === 0));
  expect((await countAsync(model)).count).toBe(count(model).count);
  for (const options of [{ threads: 2 }, { checkpoint: "unused.json" }]) {
    await expect(countAsync(model, options)).rejects.toThrow("satisfies runs on the calling thread");
  }
});

test("options that cannot be used are refused", async () => {
  const model = parse("var x in 1..3");
  await expect(countAsync(model, { threads: 0 })).rejects.toThrow("threads must be a whole number from 1");
  await expect(countAsync(model, { thread: 2 })).rejects.toThrow(/no option "thread".* threads, queue, checkpoint/);
  await expect(solveAsync(model, { checkpoint: "a" })).rejects.toThrow("only a count can have a checkpoint");
  await expect(countAsync(model, { threads: 2, queue: "a" })).rejects.toThrow("cannot be given together");
  for (const threads of ["0", "1.5", "5000"]) {
    expect(unriddle([...LONG, "--threads", threads])).toMatchObject({ exit: 2, err: expect.stringContaining("1024") });
  }
});
