// Models through the real `minizinc`. The solver library must mean what the standard one does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EXECUTABLE, ROOT, scratchFile, scratchFolder } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { CONFIGURATION } from "./compilers.js";
import { SOLVER } from "./solving.js";

function minizinc(model: string, ...flags: string[]): string {
  const args = ["--solver", CONFIGURATION, ...flags, scratchFile("model.mzn", model)];
  return execFileSync("minizinc", args, { encoding: "utf8", stdio: "pipe", timeout: 60_000 });
}

test("the solver configuration has the package's version", () => {
  const versionIn = (path: string): string => JSON.parse(readFileSync(path, "utf8")).version;
  expect(versionIn(CONFIGURATION)).toBe(versionIn(join(ROOT, "package.json")));
});

describe.skipIf(isMissing("minizinc"))("minizinc", () => {
  test.each([
    ["all_different", "array[1..3] of var 1..4: x; constraint all_different(x);", 24],
    ["all_different", "array[1..3] of var 1..2: x; constraint x[1] = 1 -> all_different(x);", 4],
    ["circuit", "array[3..7] of var 0..9: x; constraint circuit(x);", 24],
    ["subcircuit", "array[0..4] of var -1..5: x; constraint subcircuit(x);", 85],
    ["subcircuit", "array[1..3] of var 1..3: x; constraint subcircuit(x);", 6],
    ["inverse", "array[0..2] of var 0..9: x; array[4..6] of var 0..9: y; constraint inverse(x, y);", 6],
    ["table", "array[1..2] of var 1..3: x; constraint table(x, [|1, 2|3, 3|4, 1|]);", 2],
    ["table", "array[1..2] of var bool: x; constraint table(x, [|true, false|false, false|]);", 2],
    ["regular", "array[1..5] of var 0..3: x; constraint regular(x, 2, 2, [|1, 2|1, 0|], 1, {1});", 8],
    ["disjunctive", "var 0..2: s; var 0..1: d; constraint disjunctive([s, 0], [d, 2]);", 4],
    ["disjunctive_strict", "var 0..2: s; var 0..1: d; constraint disjunctive_strict([s, 0], [d, 2]);", 3],
    ["cumulative", "array[1..3] of var 0..1: s; constraint cumulative(s, [1, 1, 1], [1, 1, 1], 2);", 6],
    ["lex_less", "array[1..2] of var 0..1: x; array[1..2] of var 0..1: y; constraint lex_less(x, y);", 6],
    ["lex_lesseq", "array[1..2] of var bool: x; array[1..2] of var bool: y; constraint lex_lesseq(x, y);", 10],
    ["count", "array[1..4] of var 1..3: x; constraint count(x, 2) = 3 /\\ max(x) = 3;", 4],
    ["all_disjoint", "array[1..2] of var set of 1..3: x; constraint all_disjoint(x);", 27],
  ])("lists the solutions with %s (%#)", (global, model, count) => {
    const parts = minizinc(`include "${global}.mzn"; ${model}`, "-a", "--non-unique").split("----------\n");
    expect(parts.pop()).toBe("==========\n");
    expect([parts.length, new Set(parts).size]).toEqual([count, count]);
  });

  const GRAPH = "array[1..4] of var bool: n; array[1..5] of var bool: e;";
  const EDGES = "[1, 2, 3, 3, 4], [2, 3, 1, 4, 2]";
  const WORD = "array[1..4] of var 0..3: x;";
  const TASKS = "var opt 0..2: s; var opt 0..2: t; var 0..2: d;";

  test.each([
    ["connected", `${GRAPH} constraint connected(${EDGES}, n, e);`],
    ["tree", `${GRAPH} var 0..2: r; constraint tree(4, 5, ${EDGES}, r, n, e);`],
    ["tree", `${GRAPH} constraint tree(${EDGES}, 3, n, e);`],
    ["subcircuit", "array[2..6] of var 2..6: x; constraint subcircuit(x);"],
    [
      "cost_regular",
      `${WORD} var -9..3: c; constraint cost_regular(x, 2, 2, [|1, 2|1, 0|], 1, {1}, [|1, -2|3, 0|], c);`,
    ],
    ["mdd", `${WORD} constraint mdd(x[1..2], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0}, 2..3, {1, 3}, {0}], [2, 3, 0, 0]);`],
    ["global_cardinality", `${WORD} array[1..3] of var 1..2: c; constraint global_cardinality(x, [3, 0, 1], c);`],
    ["global_cardinality_closed", `${WORD} constraint global_cardinality_closed(x, [3, 1], [0, 2], [1, 9]);`],
    ["disjunctive_opt", `${TASKS} constraint disjunctive([s, t, <>, 1], [d, 2, 2, 0]);`],
    ["disjunctive_strict_opt", `${TASKS} constraint disjunctive_strict([s, t, <>], [d, 2, 2]);`],
    ["cumulative_opt", `${TASKS} constraint cumulative([s, t, <>], [d, 2, 2], [1, d, 3], 2);`],
  ])("has the solutions that Gecode finds by the standard %s (%#)", (global, text) => {
    const model = `include "${global}.mzn"; ${text}`;
    const solutionsIn = (output: string) => [...new Set(output.split("----------\n"))].sort();
    const args = ["--solver", "gecode", "-G", "std", "-a", scratchFile("standard.mzn", model)];
    const expected = solutionsIn(execFileSync("minizinc", args, { encoding: "utf8", stdio: "pipe", timeout: 60_000 }));
    expect(expected.length).toBeGreaterThan(4);
    expect(solutionsIn(minizinc(model, "-a"))).toEqual(expected);
  });

  test("proves an optimum with powers beyond 32 bits", () => {
    const model = "var 1..9999: x; constraint pow(x, 3) <= 100000000000; solve maximize x;";
    expect(minizinc(model)).toBe("x = 4641;\n----------\n==========\n");
  });

  test("heeds a warm start and restarts", () => {
    const model = `array[1..3] of var 1..9: x; var bool: b; constraint sum(x) <= 20 + b;
      solve :: warm_start_array([warm_start(x, [4, 5, 6]), warm_start([b], [true])]) :: restart_geometric(1.5, 10)
        maximize sum(x);
      output ["\\(x) \\(b)\\n"];`;
    expect(minizinc(model, "-a", "-s")).toMatch(/\n\[4, 5, 6\] true\n[\s\S]*==========[\s\S]*objectiveBound=21\n/);
  });

  test("takes an empty array of any type", () => {
    const model = `array[1..0] of var set of 1..3: s; array[1..2, 1..0] of var set of 1..3: t;
      array[1..0] of var 0.0..1.0: f; solve :: set_search(s, input_order, indomain_min) satisfy;`;
    expect(minizinc(model, "-a")).toMatch(/^s = \[\];\nt = [^;]*;\nf = \[\];\n-{10}\n={10}\n$/);
  });

  test("passes on the refusal of floats", () => {
    expect(() => minizinc("var 0.0..1.0: x; solve maximize x;")).toThrow("floats are not supported");
  });

  test("finds unriddle by name once it is installed", () => {
    const options = { env: { ...process.env, HOME: scratchFolder() }, encoding: "utf8" } as const;
    execFileSync(process.execPath, [EXECUTABLE, "minizinc", "install"], options);
    const model = scratchFile("model.mzn", "var 1..9: x; constraint x * x = 49;");
    expect(execFileSync("minizinc", ["--solver", "unriddle", model], options)).toBe("x = 7;\n----------\n");
  });

  test("the configuration for Windows has Node start the solver, with MiniZinc's flags", () => {
    const appData = join(scratchFolder(), "App Data");
    const windows = scratchFile("windows.cjs", 'Object.defineProperty(process, "platform", { value: "win32" });');
    const args = ["--require", windows, EXECUTABLE, "minizinc", "install"];
    execFileSync(process.execPath, args, { env: { ...process.env, APPDATA: appData } });
    const path = join(appData, "MiniZinc/solvers/unriddle.msc");
    expect(JSON.parse(readFileSync(path, "utf8")).executable).toEqual([process.execPath, SOLVER]);
    const model = scratchFile("model.mzn", "var 1..9: x; constraint x * x = 49;");
    const flags = ["--solver", path, "-a", "-f", "-r", "1", model];
    expect(execFileSync("minizinc", flags, { encoding: "utf8" })).toBe("x = 7;\n----------\n==========\n");
  });
});
