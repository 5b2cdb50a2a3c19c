// Checkpoints outlive the version that wrote them. A fixture is never changed: a later form gets a new one.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readFlatZinc } from "../../src/flatzinc/read.js";
import * as api from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { countAsync } from "../../src/parallel/index.js";
import { CheckpointFile } from "../../src/parallel/saving/checkpoint.js";
import { Keeper, type Store } from "../../src/parallel/saving/keeper.js";
import { sourceDigestOf } from "../../src/parallel/saving/source.js";
import { isSameProblem, unpackProblem } from "../../src/parallel/saving/stored-problem.js";
import { version1DigestOf } from "../../src/parallel/saving/version-1.js";
import { parsePuzzle, toModel } from "../../src/squares/index.js";
import { ROOT, scratchFile, scratchFolder, unriddle } from "../cli/executable.js";
import { PROGRAMS } from "./fixtures/version-1/programs.mjs";

const pathOf = (name: string) => join(ROOT, "test/parallel/fixtures", name);
const fixture = (name: string) => readFileSync(pathOf(name), "utf8");
const problemOf = (model: api.Model | string, show?: api.Shown) =>
  finish(compile(typeof model === "string" ? api.parse(model) : model, show)).problem;
const QUIET = { hasLeft: () => false, wake() {}, notice() {} };

const LANGUAGE = "../../../formats/fixtures/language-1";
/** What unriddle 0.1.0 wrote as `model` in a checkpoint of each. */
const DIGESTS: Record<string, string> = JSON.parse(fixture("version-1/digests.json"));

function compiled(name: string) {
  if (name in PROGRAMS) {
    const model = new api.Model();
    return problemOf(model, PROGRAMS[name](model, api));
  }
  const text = fixture(`version-1/${name}`);
  if (name.endsWith(".fzn")) return readFlatZinc({ name, text }).problem;
  if (name.endsWith(".riddle")) {
    const params = name.startsWith(LANGUAGE) ? JSON.parse(fixture(`version-1/${LANGUAGE}.data.json`)) : {};
    return problemOf(api.parse(text, { params }));
  }
  const { model, choices } = toModel(parsePuzzle(text));
  return problemOf(model, choices);
}

describe("version 1", () => {
  // A failure here means that a front end has changed its output, and that files which users hold would be refused.
  test.each(Object.entries(DIGESTS))("knows %s as it compiles today", (name, digest) => {
    expect(version1DigestOf(compiled(name))).toBe(digest);
  });

  test("is pinned for every kind of node that it could hold", () => {
    const kinds = new Set(Object.keys(DIGESTS).flatMap((name) => compiled(name).nodes.map(({ kind }) => kind)));
    expect([...kinds].sort().join(" ")).toBe(
      "abs allDifferent and choose circuit constant cumulative divide element equal isPrime isSquare less lessEqual " +
        "lexLess max member min multiply noOverlap not notEqual or power remainder sum table variable",
    );
  });

  test("is blind to fields that are added", () => {
    const problem = compiled("shown.riddle");
    const grow = (fields: object) => ({ added: 1, ...fields });
    const grown = grow({ ...problem, nodes: problem.nodes.map(grow), objective: grow(problem.objective) });
    expect(version1DigestOf(grown)).toBe(DIGESTS["shown.riddle"]);
  });
});

describe("version 2", () => {
  const REORDERED = fixture("version-2/reordered.checkpoint");
  const countReordered = (path: string, n = 10, model = pathOf("version-2/reordered.riddle")) =>
    unriddle(["count", model, "--set", `n=${n}`, "--checkpoint", path]);

  test.each([
    ["language-1", `${LANGUAGE}.riddle`, ["count", "--data", pathOf(`version-1/${LANGUAGE}.data.json`)]],
    ["minimized", "minimized.fzn", ["count"]],
    ["loose", "loose.squares", ["squares", "count"]],
  ])("%s holds its problem, and the digest that its source still has", async (name, model, command) => {
    const text = fixture(`version-2/${name}.checkpoint`);
    const record = JSON.parse(text);
    expect(version1DigestOf(await unpackProblem(record.problem, record.model))).toBe(DIGESTS[model]);

    const path = scratchFile("saved", text);
    const run = unriddle([...command, pathOf(`version-1/${model}`), "--checkpoint", path]);
    expect(run).toMatchObject({ out: `${record.count}\n`, err: expect.stringContaining("holds the finished search") });
    expect(JSON.parse(readFileSync(path, "utf8")).source).toBe(record.source);
  });

  test("holds the functions of number theory", async () => {
    const text = fixture("version-2/numbers.checkpoint");
    const record = JSON.parse(text);
    const stored = await unpackProblem(record.problem, record.model);
    expect(isSameProblem(stored, problemOf(fixture("version-2/numbers.riddle")))).toBe(true);
    const kinds = "gcd lcm natural factorial digitSum reverseDigits divisorCount divisorSum".split(" ");
    expect(stored.nodes.map(({ kind }) => kind)).toEqual(expect.arrayContaining(kinds));
    const run = unriddle(["count", pathOf("version-2/numbers.riddle"), "--checkpoint", scratchFile("saved", text)]);
    expect(run).toMatchObject({ out: `${record.count}\n`, err: expect.stringContaining("holds the finished search") });
  });

  test("resumes a source that now compiles differently, and keeps the stored form", () => {
    const path = scratchFile("saved", REORDERED);
    const model = scratchFile("renamed.riddle", fixture("version-2/reordered.riddle").replaceAll("\n", "\r\n"));
    const err = expect.stringMatching(/compiled differently.*\n.*50\.0% done/);
    expect(countReordered(path, 10, model)).toEqual({ exit: 0, out: "24\n", err });
    const { source, model: digest } = JSON.parse(REORDERED);
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ source, model: digest, count: "24", open: [] });
  });

  test("searches nothing but the stored problem", async () => {
    const path = join(scratchFolder(), "saved");
    const text = "var x in 1..5";
    // No front end would go so far; the count then shows which was searched.
    await Keeper.open(new CheckpointFile(path), problemOf("var x, y in 1..7"), QUIET, { language: "riddle", text });
    expect(unriddle(["count", "-", "--checkpoint", path], text).out).toBe("49\n");
  });

  test.each([
    ["for other params", REORDERED, 11, "another model"],
    ["if its source was changed", REORDERED.replace('"source":"', '"source":"0'), 10, "checksum"],
    ["if its problem was changed", REORDERED.replace(/("gzip":".{40})..../, "$1AAAA"), 10, "damaged"],
    ["if its problem is of a later form", REORDERED.replace('"form":1', '"form":2'), 10, "the form 2"],
  ])("is refused %s", (_, content, n, reason) => {
    const path = scratchFile("saved", content);
    expect(countReordered(path, n)).toEqual({ exit: 2, out: "", err: expect.stringContaining(reason) });
    expect(readFileSync(path, "utf8")).toBe(content);
  });

  test("knows a program's model by its expressions, however they are shared", async () => {
    const modelOf = (isShared: boolean, most = 6) => {
      const model = new api.Model();
      const [x, y] = model.ints("x", 2, { min: 1, max: 3 });
      const area = x.times(y);
      model.require(area.atLeast(2).and((isShared ? area : x.times(y)).atMost(most)));
      return model;
    };
    const checkpoint = join(scratchFolder(), "saved");
    const notices: string[] = [];
    const options = { checkpoint, threads: 1, onNotice: (text: string) => notices.push(text) };
    expect((await countAsync(modelOf(true), options)).count).toBe(7n);
    expect((await countAsync(modelOf(false), options)).count).toBe(7n);
    expect(notices).toEqual([expect.stringContaining("holds the finished search")]);
    await expect(countAsync(modelOf(true, 5), options)).rejects.toThrow("another model");
  });

  test("tells problems apart by each thing that they state", () => {
    const text = "var x, y in 1..4\nrequire x + 2*y in {3, 5}\nshow x\nminimize y";
    const changes = [
      ["1..4", "1..5"],
      ["x, y", "y, x"],
      ["2*", "3*"],
      ["5}", "6}"],
      ["show x", "show y"],
      ["min", "max"],
    ];
    const isSame = ([from, to]: string[]) => isSameProblem(problemOf(text), problemOf(text.replace(from, to)));
    expect([["require", 'require "named":'], ...changes].map(isSame)).toEqual([true, ...changes.map(() => false)]);
  });

  test("tells sources apart by language, text and params, in any order", () => {
    const source = { language: "riddle", text: "a", params: { m: 1, n: 2 } } as const;
    const others = [{ language: "squares" }, { text: "b" }, { params: { m: 2, n: 1 } }, { params: { n: 2, m: 1 } }];
    const isSame = (other: object) => sourceDigestOf({ ...source, ...other }) === sourceDigestOf(source);
    expect(others.map(isSame)).toEqual([false, false, false, true]);
  });

  test("encodes the problem once, however often it saves", async () => {
    const writes: (readonly Buffer[])[] = [];
    const write: Store["write"] = async (pieces) => void writes.push(pieces);
    const store = { name: "it", roomForProblem: Infinity, read: async () => undefined, write };
    const keeper = await Keeper.open(store, compiled("arithmetic.riddle"), QUIET);
    keeper.touch();
    await keeper.close();
    const [[, first], [state, second]] = writes;
    expect(second).toBe(first);
    expect(state.length).toBeLessThan(300);
  });

  test("leaves out a problem that would make the file too large to read, says so, and still resumes", async () => {
    const path = join(scratchFolder(), "saved");
    const store = Object.assign(new CheckpointFile(path), { roomForProblem: 10 });
    const notices: string[] = [];
    const text = "var x in 1..5";
    const open = (model: string) =>
      Keeper.open(
        store,
        problemOf(model),
        { ...QUIET, notice: (text) => notices.push(text) },
        { language: "riddle", text },
      );
    await open(text);
    expect([existsSync(path), notices]).toEqual([true, [expect.stringContaining("too large to be held")]]);
    expect(JSON.parse(readFileSync(path, "utf8"))).not.toHaveProperty("problem");
    await expect(open("var x in 0..4")).rejects.toThrow("read this model differently");
    expect((await countAsync(api.parse(text), { checkpoint: path, threads: 1 })).count).toBe(5n);
  });
});
