// Splitting keeps the answers. These jobs run in this process, on budgets so small that nearly every one splits.

import { describe, expect, test } from "vitest";
import { SearchStopped } from "../../src/engines/search.js";
import { restrict } from "../../src/engines/symmetry/case.js";
import { count, Model, type Options, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { type Report, runJob } from "../../src/parallel/jobs/job.js";
import { along, cut, type Part, WHOLE, widthOf } from "../../src/parallel/jobs/part.js";
import { Pursuit } from "../../src/parallel/jobs/pursuit.js";
import { isJob, isOutcome } from "../../src/parallel/jobs/shapes.js";
import { findCases, findSplit } from "../../src/parallel/jobs/split.js";
import { readQuestion, writeQuestion } from "../../src/parallel/jobs/wire.js";
import { ledgerOf, readRecord, recordWriter } from "../../src/parallel/saving/record.js";
import { Coordinator, type Runner } from "../../src/parallel/splitting/coordinator.js";
import { Ledger } from "../../src/parallel/splitting/ledger.js";
import { startAnyEngine } from "../../src/solve/counting/start.js";
import { SolutionReader } from "../../src/solve/reader.js";
import type { Question } from "../../src/solve/start.js";
import { searchFor } from "../../src/solve/start.js";
import { randomModel } from "../engines/random-model.js";
import { symmetricModel } from "../engines/symmetric-model.js";

const MODELS = Number(process.env.MODELS ?? 100);
const MOST_SPLITS = 8;
const ASKER = { hasLeft: () => false, wake() {}, notice() {} };
const throughJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

function questionOf(model: Model, goal: Question["goal"], { show, engine = "auto" }: Options = {}) {
  const { problem, assemble } = finish(compile(model, show));
  const question: Question = { problem, goal, engine, seed: 0, limit: goal === "first" ? 1 : Infinity };
  return { question, assemble };
}

/** Runs jobs as a worker would, and ends them in a random order. The first few split, however easy they are. */
function eagerRunner(question: Question, random: Random) {
  const sent = readQuestion(writeQuestion(question));
  const { length } = sent.problem.variables;
  const runner = {
    slots: 3,
    isRemote: false,
    splits: 0,
    async run(ordered) {
      for (let turns = random.below(4); turns > 0; turns--) await undefined;
      const isEager = runner.splits < MOST_SPLITS;
      const job = throughJson({ ...ordered, budget: isEager ? 1 + random.below(300) : 1e12, isLarge: false });
      expect(isJob(job, length)).toBe(true);
      let report = runJob(sent, job) as Report;
      if (isEager && !report.split && random.below(4) > 0) {
        const split = finish(
          findSplit({ ...sent, problem: restrict(sent.problem, job.ranges, job.relations) }, random.below(2) > 0),
        );
        if (typeof split === "object") report = { ...report, count: "0", values: [], solutions: 0, split };
      }
      if (report.split) runner.splits++;
      expect(isOutcome(throughJson(report), length)).toBe(true);
      return throughJson({ ...report, forecast: report.split && 1e9 * random.next() });
    },
    async close() {},
  } satisfies Runner & { splits: number };
  return runner;
}

async function runSplit(question: Question, runner: Runner, cases?: Part[]) {
  const team = new Coordinator(question, new Ledger(), runner, undefined, ASKER, cases);
  const own = new Pursuit(question);
  const found: ArrayLike<number>[] = [];
  for (;;) {
    for (let next = team.nextSolution(); next; next = team.nextSolution()) if (own.accept(next)) found.push(next);
    if (team.isFinished || found.length >= question.limit) return { count: team.count, found };
    team.direct(own.search);
    await undefined;
  }
}

describe("seeded random models, split", () => {
  test.each(["auto", "learning", "backtrack"] as const)("give the same answers with %s", async (engine) => {
    let [splits, projectedSplits] = [0, 0];
    for (let seed = 0; seed < MODELS; seed++) {
      const { model, show } = randomModel(seed + 1000 * engine.length, { mayCallBack: false });
      const ask = async (goal: Question["goal"]) => {
        const { question, assemble } = questionOf(model, goal, { show, engine });
        const runner = eagerRunner(question, new Random(seed));
        const { count, found } = await runSplit(question, runner);
        splits += runner.splits;
        if (show) projectedSplits += runner.splits;
        const reader = new SolutionReader(question.problem);
        const lines = found.map((values) => {
          reader.read(values);
          return JSON.stringify(assemble(reader.shown));
        });
        return { count, lines, objective: reader.objective };
      };
      const label = `seed ${seed}`;
      expect((await ask("count")).count, label).toBe(count(model, { show }).count);
      if (model.objective) expect((await ask("optimize")).objective, label).toBe(solve(model, { show }).objective);
      else {
        const lines = Array.from(solutions(model, { show }), (found) => JSON.stringify(found)).sort();
        expect((await ask("list")).lines.sort(), label).toEqual(lines);
        const first = (await ask("first")).lines.slice(0, 1);
        expect(first.length === Math.min(lines.length, 1) && first.every((line) => lines.includes(line))).toBe(true);
      }
    }
    expect(splits).toBeGreaterThan(3 * MODELS);
    expect(projectedSplits).toBeGreaterThan(MODELS / 4);
  });
});

describe("a count with symmetry", () => {
  test("is split into its cases, and keeps its answer", async () => {
    let splitByCases = 0;
    for (let seed = 0; seed < MODELS; seed++) {
      const { model, text } = symmetricModel(seed);
      const { question } = questionOf(model, "count");
      const cases = finish(findCases(question));
      if (!cases) continue;
      const runner = eagerRunner(question, new Random(seed));
      const split = await runSplit(question, runner, cases);
      expect(split.count, text).toBe(count(model, { engine: "exhaustive" }).count);
      if (runner.splits > 0) splitByCases++;
    }
    expect(splitByCases).toBeGreaterThan(MODELS / 5);
  });

  test("keeps its cases in a checkpoint, under the checksum", () => {
    const model = new Model();
    const [a, b] = model.ints("side", 2, { min: 1, max: 50 });
    model.require(a.times(b).atMost(100));
    const { question } = questionOf(model, "count");
    const cases = finish(findCases(question)) as Part[];
    const text = recordWriter({ model: "", source: undefined, problem: undefined })(new Ledger(cases)).join("");
    expect(cases.map(({ times }) => times)).toContain("2");
    expect(ledgerOf(readRecord(text), question.problem).open).toEqual(cases);
    expect(() => readRecord(text.replace('"times":"2"', '"times":"3"'))).toThrow("damaged");
  });
});

function digits(length: number) {
  const model = new Model();
  const digit = model.ints("digit", length, { min: 0, max: 9 });
  for (let index = 1; index < length; index++) model.require(digit[index].notEquals(digit[index - 1]));
  return model;
}

test("a job is bounded: it splits a part that would take years", () => {
  for (const engine of ["loops", "learning", "backtrack"] as const) {
    const { question } = questionOf(digits(30), "count", { engine });
    const report = runJob(question, { ranges: [[0, [3, 3]]], budget: 1_000_000, isLarge: false }) as Report;
    expect(report).toMatchObject({ count: "0", split: [expect.any(Number), expect.any(Array)] });
    expect(report.work).toBeLessThan(30_000_000);
  }
});

test("a cut keeps every value once, across holes and at the ends of exact arithmetic", () => {
  const rangesOf = (domain: number[], count: number) =>
    cut(along(WHOLE, [0, domain]), count).map((part) => part.ranges[0][1]);
  expect(rangesOf([1, 2, 7, 9], 2).map(String)).toEqual(["1,2", "7,9"]);
  expect(rangesOf([1, 2, 7, 9], 3).map(String)).toEqual(["1,2,7,7", "8,9"]);
  const widest = [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  const [low, high] = rangesOf(widest, Math.floor(widthOf(along(WHOLE, [0, widest])) / 2));
  expect([low[0], high[0] - low[1], high[1]]).toEqual([widest[0], 1, widest[1]]);
});

test("a result that comes twice is counted once", () => {
  const ledger = new Ledger([along(WHOLE, [0, [1, 4]])]);
  const first = ledger.take((part) => cut(part, 1)) ?? WHOLE;
  ledger.settle(first, 5n, false);
  ledger.settle(first, 5n, false);
  ledger.replace(first, [first]);
  expect([ledger.count, ledger.open.length, ledger.shareWith(0)]).toEqual([5n, 1, 0.25]);
});

test("a job that fails or never returns leaves the search unfinished", async () => {
  const { question } = questionOf(digits(4), "count");
  for (const fate of [() => Promise.reject(new Error("out of memory")), () => new Promise<never>(() => {})]) {
    const honest = eagerRunner(question, new Random(1));
    let jobs = 0;
    const runner: Runner = { ...honest, run: (job) => (++jobs === 3 ? fate() : honest.run(job)) };
    const team = new Coordinator(question, new Ledger(), runner, undefined, ASKER);
    try {
      for (let turn = 0; turn < 2000; turn++) await team.direct(searchFor(question, startAnyEngine));
    } catch (error) {
      expect(error).toEqual(new SearchStopped("a job failed: out of memory"));
    }
    expect([jobs >= 3, team.isFinished, team.count < 7290n]).toEqual([true, false, true]);
  }
});

describe("a written question", () => {
  const model = new Model();
  const secret = model.int("secret", { min: 1 });
  model.require("private", secret.times(3).plus(1).notIn([4, 7]));
  const text = writeQuestion(questionOf(model, "first").question);

  test("holds no names, and keeps ranges that have no end", () => {
    expect(text).not.toMatch(/secret|private/);
    expect(readQuestion(text).problem.variables[0].domain).toEqual([1, Infinity]);
  });

  test("is refused with text in place of any number", () => {
    const numbers = [...text.matchAll(/-?\d+/g)];
    expect(numbers.length).toBeGreaterThan(10);
    for (const { 0: number, index } of numbers) {
      const forged = `${text.slice(0, index)}"1 + 1"${text.slice(index + number.length)}`;
      expect(() => readQuestion(forged), forged).toThrow("malformed");
    }
  });

  test.each([
    ["a function", '"kind":"member"', '"kind":"satisfies"'],
    ["an unknown kind", '"kind":"member"', '"kind":"constructor"'],
    ["an operand that comes later", '"operands":[0', '"operands":[99'],
    ["a root outside the table", '"shown":[0]', '"shown":[99]'],
    ["a domain out of order", "[[1,null]]", "[[5,1]]"],
    ["an unknown goal", '"first"', '"other"'],
  ])("is refused with %s", (_, sound, forged) => {
    expect(text).toContain(sound);
    expect(() => readQuestion(text.replace(sound, forged))).toThrow("malformed");
  });
});
