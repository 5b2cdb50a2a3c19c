// biome-ignore-all lint/suspicious/noTemplateCurlyInString: such names are what the programs must not run
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { emit, Model, ModelError, type Options, parse, satisfies, solutions, solve } from "../../src/index.js";
import { ROOT } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { hugeModel } from "./huge-model.js";
import { truthOf } from "./oracle.js";
import { runC, runJavaScript } from "./programs.js";
import { randomModel } from "./random-model.js";

/** A longer run: `MODELS=5000 npx vitest run test/engines/emit`. */
const MODELS = Number(process.env.MODELS ?? 0);
/** A model with a variable that only the planner finds to be constant. */
const FIXED_BY_PLANNING_SEED = 1239;

const example = (name: string) => parse(readFileSync(join(ROOT, "examples", `${name}.riddle`), "utf8"));
const listed = (model: Model) => [...solutions(model)].map((found) => JSON.stringify(found)).sort();

function refusalOf(ask: () => unknown) {
  try {
    ask();
    return undefined;
  } catch (error) {
    if (error instanceof ModelError) return error.message;
    throw error;
  }
}

const EXAMPLES = [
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
];

/** Loops over what these show would take years. */
const SHOWING_MUCH = [
  // A number of thirteen digits, with few values.
  `var d[10] in 0..9
   require all(d[i] != d[i+1] && (10*d[i] + d[i+1]) % 7 == 0 for i in 0..8)
   let n = sum(d[i] * 20**i for i in 0..9)
   show n`,
  // States that only the hidden moves connect.
  `var at[0..7] in 0..99; var move[1..7] in 0..1
   require at[0] == 1 && at[7] == 4
   require all(at[t] == (move[t] == 0 ? at[t-1] * at[t-1] : at[t-1] + 1) % 100 for t in 1..7)
   show at`,
];

describe.for([
  { language: "js", run: runJavaScript, seeds: MODELS || 300 },
  { language: "c", run: runC, seeds: MODELS || 120 },
] as const)("the program in $language", ({ language, run, seeds }) => {
  const test = it.skipIf(language === "c" && isMissing("gcc"));
  const runTexts = (texts: readonly string[]) => run(texts.map((text) => emit(parse(text), language)));

  function expectListings(models: readonly Model[]) {
    const printed = run(models.map((model) => emit(model, language)));
    expect(printed.map(({ lines }) => lines.sort())).toEqual(models.map(listed));
  }

  /** With an objective, its value is shown last: the lines must be solutions, each better, up to the best. */
  function expectTruths(cases: readonly { seed: number; model: Model; show: Options["show"]; hasNone?: boolean }[]) {
    const questions = cases.map(({ seed, model, show }) => {
      const { objective } = model;
      return { seed, model, show: objective ? [show ?? [], objective.expression.plus(0)] : show };
    });
    const printed = run(questions.map(({ model, show }) => emit(model, language, { show })));
    for (const [index, { seed, model, show }] of questions.entries()) {
      const { lines } = printed[index];
      const truth = cases[index].hasNone ? { lines: [], best: undefined } : truthOf(model, show);
      if (!model.objective) {
        expect(lines.sort(), `seed ${seed}`).toEqual(truth.lines);
        continue;
      }
      const sign = model.objective.sense === "minimize" ? 1 : -1;
      const values = lines.map((line) => JSON.parse(line)[1]);
      expect(truth.lines, `seed ${seed}`).toEqual(expect.arrayContaining(lines));
      expect(values, `seed ${seed}`).toEqual([...new Set(values)].sort((left, right) => sign * (right - left)));
      expect(values.at(-1), `seed ${seed}`).toBe(truth.best === undefined ? undefined : truth.best + 0);
    }
  }

  test("prints the engine's solutions of the examples", () => expectListings(EXAMPLES.map(example)));

  test("prints the evaluator's solutions of random models", () => {
    const all = [...Array(seeds).keys(), FIXED_BY_PLANNING_SEED];
    expectTruths(all.map((seed) => ({ seed, ...randomModel(seed, { mayCallBack: false }) })));
  });

  test("shows and optimises huge numbers exactly, or is refused as solve is", () => {
    const accepted = [];
    for (let seed = 0; seed < seeds; seed++) {
      const { model, show, truth } = hugeModel(seed, { showOneIn: 1 + (seed % 2), optimizeOneIn: 2 });
      if (model.objective && seed % 3 === 0) model.objective = { ...model.objective, sense: "maximize" };
      const refusal = refusalOf(() => solve(model, { show }));
      // A model that presolve refutes may overflow, and then the evaluator is no judge.
      if (refusal === undefined) accepted.push({ seed, model, show, hasNone: truth.lines.length === 0 });
      else
        expect(
          refusalOf(() => emit(model, language, { show })),
          `seed ${seed}`,
        ).toBe(refusal);
    }
    expect(accepted.length).toBeGreaterThan(seeds / 3);
    expect(accepted.length).toBeLessThan(seeds);
    expectTruths(accepted);
  });

  test("comes to an end whatever is shown", () => {
    const countlessWays = parse("var total in 20..23; var bit[60] in 0..1\nrequire sum(bit) == total\nshow total");
    expectListings([...SHOWING_MUCH.map((text) => parse(text)), countlessWays]);
  });

  test("prints a value once, however many ways lead to it", () => {
    const model = parse("var a, b in 1..300\nrequire a * b % 97 == 1\nlet n = 1000000007 * (a * a + b * b)\nshow n");
    expect(emit(model, language)).toContain("isNew(");
    expectListings([model]);
  });

  test("ends on the optimum, where hidden values or the objective's own are countless", () => {
    const texts = [
      "var bit[60] in 0..1\nlet total = sum(bit)\nrequire total <= 41\nmaximize total\nshow total",
      "var d[7] in 0..6\nrequire allDifferent(d)\nlet n = sum(d[i] * 100**i for i in 0..6)\nminimize n\nshow n",
    ];
    expect(runTexts(texts).map(({ lines }) => lines.at(-1))).toEqual(['{"total":41}', '{"n":10203040506}']);
  });

  test("follows an open range as far as the optimum", () => {
    const models = [
      example("fishermen"),
      parse("var n in 1..\nrequire all(n % k == 0 for k in 1..22)\nminimize n"),
      // The first solutions are not the best.
      parse("var n in 1..\nrequire n % 5 == 1\nminimize abs(n - 4002)"),
      parse("var n in 1..\nmaximize min(n, 700) - n div 900\nlet enough = min(n, 700)\nshow enough"),
    ];
    expect(
      run(models.map((model) => emit(model, language))).map(({ lines, warnings }) => [lines.at(-1), warnings]),
    ).toEqual(models.map((model) => [JSON.stringify(solve(model).solution), []]));
  });

  test("lists an open range past its first solution, and says where it stops", () => {
    const [far, edge] = runTexts([
      "var n in 1..\nrequire n % 100000007 == 100000000 && n % 2 == 1",
      "var n in 94906260..\nlet square = n * n\nrequire n % 5 == 4\nshow square",
    ]);
    expect(far).toEqual({
      lines: ['{"n":200000007}'],
      warnings: [expect.stringMatching(/range of n .* cut off at \d+/)],
    });
    expect(edge).toEqual({ lines: [`{"square":${94906264 ** 2}}`], warnings: [expect.stringContaining("94906264")] });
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
    expectListings([model]);
  });
});

it.each(["let square = x*x\nshow square", "maximize x*x", "let isOdd = x*x div 3 % 2 == 1\nshow isOdd"])(
  "refuses as solve does what could overflow: %s",
  (rest) => {
    const model = parse(`var x in 94906264..94906267\n${rest}`);
    expect(() => solve(model)).toThrow(/limit of exact arithmetic/);
    expect(refusalOf(() => emit(model, "js"))).toBe(refusalOf(() => solve(model)));
  },
);

it.each(["var n in 1..\nmaximize n", "var n in 94906260..\nrequire n * n % 1000000007 == 1000002"])(
  "refuses an open range for the reason that stops solve: %s",
  (text) => {
    const { status, reason } = solve(parse(text));
    expect(status).toBe("stopped");
    expect(() => emit(parse(text), "js")).toThrow(reason);
  },
);

it("writes a comparison with no term subtracted", () => {
  const program = emit(parse("var a, b in 1..99\nrequire a < b || a == b + 7"), "js");
  expect(program).toContain("a < b || a === b + 7");
});

it.each(["js", "c"] as const)("keeps names in any script, and those of the lets that it prints, in %s", (language) => {
  const text = "var 鸡翁, 鸡母 in 0..100\nlet area = 鸡翁 * 鸡母\nrequire 7*鸡翁 + 4*鸡母 == 100\nshow 鸡翁, area";
  const program = emit(parse(text), language);
  expect(program).toContain("area = 鸡翁 * 鸡母;");
  expect(program).not.toMatch(/eliminate: (.*) = \1,/);
});

it("refuses to write out a JavaScript test", () => {
  const model = new Model();
  model.require(satisfies([model.int("x", { min: 1, max: 3 })], (x) => x > 1));
  expect(() => emit(model, "c")).toThrow(/satisfies/);
});
