// biome-ignore-all lint/suspicious/noTemplateCurlyInString: such names are what the programs must not run
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { emit, Model, parse, satisfies, solutions, solve } from "../../src/index.js";
import { ROOT, scratchFolder } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { randomModel } from "./random-model.js";

function runJavaScript(source: string) {
  const lines: string[] = [];
  new Function("console", `"use strict";\n${source}`)({ log: (line: string) => lines.push(line) });
  return lines;
}

function runC(source: string) {
  const program = join(scratchFolder(), "program");
  writeFileSync(`${program}.c`, source);
  execFileSync(
    "gcc",
    [
      "-std=c11",
      "-Wall",
      "-Werror=format",
      "-fsanitize=undefined",
      "-fno-sanitize-recover",
      "-o",
      program,
      `${program}.c`,
    ],
    { stdio: "pipe" },
  );
  return execFileSync(program, { encoding: "utf8" }).split("\n").filter(Boolean);
}

const example = (name: string) => parse(readFileSync(join(ROOT, "examples", `${name}.riddle`), "utf8"));
const listed = (model: Model) => [...solutions(model)].map((found) => JSON.stringify(found)).sort();

describe.for([
  { language: "js", run: runJavaScript, seeds: 600 },
  { language: "c", run: runC, seeds: 25 },
] as const)("the program in $language", ({ language, run, seeds }) => {
  const test = it.skipIf(language === "c" && isMissing("gcc"));

  test.each([
    "primes",
    "two-sum",
    "triangles",
    "triangles-any-order",
    "fowls",
    "team",
    "plate",
    "queens",
    "send-more-money",
    "sudoku",
    "magic-square",
  ])("prints the engine's solutions of %s", (name) =>
    expect(run(emit(example(name), language)).sort()).toEqual(listed(example(name))),
  );

  test("cuts an open range where the first solution is in reach", () => {
    expect(run(emit(example("fishermen"), language)).at(-1)).toBe(JSON.stringify(solve(example("fishermen")).solution));
  });

  test("prints the engine's solutions of random models", () => {
    for (let seed = 0; seed < seeds; seed++) {
      const { model, show } = randomModel(seed, { mayCallBack: false });
      const { objective } = model;
      const shown = objective ? [objective.expression.plus(0)] : show;
      const lines = run(emit(model, language, { show: shown }));
      const expected = [...solutions(model, { show: shown })].map((found) => JSON.stringify(found));
      if (objective) expect(lines.at(-1), `seed ${seed}`).toBe(expected.at(-1));
      else expect(lines.sort(), `seed ${seed}`).toEqual(expected.sort());
    }
  });

  test("keeps the user's text as text", () => {
    const model = new Model();
    const names = [
      "int",
      "class",
      "printf",
      "NULL",
      "console",
      "a b",
      "a_b",
      "鸡翁",
      "%s%n",
      "`${1}`",
      '"); exit(1); //\n',
      "*/ ??/",
      "x\\",
    ];
    const unknowns = names.map((name) => model.int(name, { min: 1, max: 14 }));
    for (const [index, unknown] of unknowns.slice(1).entries()) model.require(unknowns[index].lessThan(unknown));
    model.choice("pick", ["`${2}`", '"%d\\', "\u2028"]);
    expect(run(emit(model, language)).sort()).toEqual(listed(model));
  });
});

it("writes a comparison with no term subtracted", () => {
  const program = emit(parse("var a, b in 1..99\nrequire a < b || a == b + 7"), "js");
  expect(program).toContain("a < b || a === b + 7");
});

it("refuses to write out a JavaScript test", () => {
  const model = new Model();
  model.require(satisfies([model.int("x", { min: 1, max: 3 })], (x) => x > 1));
  expect(() => emit(model, "c")).toThrow(/satisfies/);
});
