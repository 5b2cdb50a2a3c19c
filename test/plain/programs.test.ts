// biome-ignore-all lint/suspicious/noTemplateCurlyInString: such names are what the programs must not run
// What a plain program is like to read, and what it does with hard names and hard numbers.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { allDifferent, count, emit, Model, parse, satisfies, solve, sum } from "../../src/index.js";
import { ROOT, scratchFolder } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { runJavaScript } from "../engines/programs.js";
import { expectAgreement, expectAnswers, LANGUAGES, NO_WARNINGS } from "./agreement.js";

const example = (name: string, params = {}) =>
  parse(readFileSync(join(ROOT, "examples", `${name}.riddle`)), { params });
const plain = (model: Model | string, language: "js" | "c" = "js", options = {}) =>
  emit(typeof model === "string" ? parse(model) : model, language, { plain: true, ...options });
const casesOf = (texts: readonly string[]) => texts.map((text) => ({ label: text, model: parse(text) }));

/** With the params that keep their searches short. */
const TEXTBOOK = {
  arrangements: {},
  choices: {},
  configurator: {},
  "even-arrangements": {},
  fowls: {},
  golomb: { n: 6 },
  "magic-square": { n: 3 },
  plate: {},
  primes: {},
  queens: {},
  "send-more-money": {},
  sudoku: {},
  team: {},
  tour: {},
  triangles: { n: 100 },
  "triangles-any-order": { n: 60 },
  "two-sum": {},
};

const JUGS = `param cap = [5, 3, 2]
  var water[0..3][3] in 0..5
  var from[1..3], to[1..3] in 0..2
  let poured(t) = min(water[t-1][from[t]], cap[to[t]] - water[t-1][to[t]])
  require water[0] == [5, 0, 0] && water[3][0] == 4
  require all(water[t][j] == water[t-1][j] + poured(t) * ((j == to[t]) - (j == from[t])) for t in 1..3 for j in 0..2)
  show water`;

/** What the random models leave out. */
const SELDOM = [
  JUGS,
  "enum A {none, one}; enum B {two, none}; var a in A; var b in B; require a != none || b == none; require none in [b]",
  'enum Ink {" ", "+"}; var x in 0..2; let row = [i == 1 ? x : Ink."+" for i in 0..2]; show row',
  "var n in 0..400; let d = digits(n, 3, 7); require fromDigits(d[0..1], 7) == digitSum(n) + factorial(d[2] % 3)",
  "param rows = [[1, 2], [3], [4, 5, 6]]; var r in 0..2; var x in 1..6; require any(x == rows[r][c] for c in 0..1)",
  "var f[1..3] in 0..2; var g[3] in 1..3; require inverse(f, g) && allDifferentExcept([f[1], g[0], 2], 2)",
  "var s[4] in 0..1; require automaton(s, [[0, 0, 0], [0, 1, 1], [1, 0, 0]], 0, [0]) && connected([v == 0 for v in s], [[0, 1], [1, 3], [2, 3]])",
  "var x[2], y[2] in 0..2; require noOverlap2d(x, y, [2, 1], [1, 2]) && noOverlap(x, [1, 1], [y[0] > 0, true])",
  "var a, b in 1..6; let ratio = a / b; require a != b; maximize ratio - 0.25 * a; show ratio",
  "var x in {1..600, 900..2000}; require x % 299 == 3",
  "param amount = 61; param odd = 3; var twos, fives in -9..40; require 2*twos + 5*fives == amount && twos % odd == 0",
  "var x in 3..2; var a[0] in 0..1",
  "var a, b in 1..; require 10*a >= 11*b && 10*b >= 11*a",
  "var a, b in 1..; require 3*a + 5*b == 47",
  "var x, y in 1..10**15; require x + y == 9 && x * y > 15",
  "var p in 2..600851475143; require 600851475143 % p == 0 && isPrime(p); maximize p",
];

const HOSTILE = [
  ...["int", "class", "printf", "NULL", "console", "main", "Math", "JSON", "stdout", "EOF", "INT_MAX", "y1", "index"],
  ...["search", "report", "best", "found", "value", "i", "min", "isPrime", "isNew", "seen", "range", "bool", "size_t"],
  ...[
    "a b",
    "a_b",
    "鸡翁",
    "%s%n",
    "`${1}`",
    '"); exit(1); //\n',
    "*/ ??/",
    "x\\",
    "__proto__",
    "ﬁ",
    "fi",
    "\u2028",
    "1",
  ],
];

/** Each name is that of an unknown, of a requirement and of a choice's value. */
function hostileModel() {
  const model = new Model();
  const unknowns = HOSTILE.map((name, index) => model.int(name, { min: index, max: index + Number(index === 0) }));
  for (const [index, unknown] of unknowns.entries())
    model.require(
      HOSTILE[index],
      unknown
        .times(unknowns[0])
        .atMost(index * 2)
        .or(unknown.mod(2).equals(unknowns[0])),
    );
  model.choice("pick", HOSTILE);
  return model;
}

const HOSTILE_TEXT = String.raw`// A title */ ??/ that ends in \
  enum struct {new, "??/ %n */", case}
  param printf = 3
  param delete[struct] = [2, 3, 5]
  var abort[printf] in 1..4
  var isPrime in struct
  var used, fits in 0..1
  let function(void, this) = abort[void] + this
  let power = sum(function(char, used)**fits for char in 0..2)
  require "*/ ??/": allDifferent(abort) && isPrime(power + delete[isPrime])
  show power, isPrime`;

function compiledAlone(source: string) {
  const program = join(scratchFolder(), "plain");
  writeFileSync(`${program}.c`, source);
  execFileSync("gcc", [...NO_WARNINGS, "-trigraphs", "-o", program, `${program}.c`]);
  return { lines: execFileSync(program, { encoding: "utf8" }).split("\n").filter(Boolean), warnings: [] };
}

describe.for(LANGUAGES)("in $language", (dialect) => {
  const { language, run } = dialect;
  const test = it.skipIf(dialect.isSkipped);

  test("the textbook examples are under 60 lines, and print what solve does", () => {
    for (const name of [...Object.keys(TEXTBOOK), "fishermen"])
      expect(plain(example(name), language).trimEnd().split("\n").length, name).toBeLessThan(60);
    expectAgreement(
      Object.entries(TEXTBOOK).map(([label, params]) => ({ label, model: example(label, params) })),
      dialect,
    );
  });

  test("the rest of the language prints what solve does", () =>
    expectAgreement(
      [...casesOf(SELDOM), ...["nonogram", "mend"].map((label) => ({ label, model: example(label) }))],
      dialect,
    ));

  test("an open range is followed to the optimum, or else the program says where it stops", () => {
    const models = [example("fishermen"), parse("var n in 1..; require n % 1009 == 1000 && n % 2 == 1")];
    expect(run(models.map((model) => plain(model, language)))).toEqual([
      { lines: [JSON.stringify(solve(models[0]).solution)], warnings: [] },
      { lines: expect.arrayContaining(['{"n":2009}']), warnings: [expect.stringMatching(/cut off at \d+/)] },
    ]);
  });

  test("counts, and gives the same answers with any reduction left out", () => {
    const models = [example("fowls"), example("queens", { n: 5 }), parse(JUGS)];
    const counts = run(models.map((model) => plain(model, language, { count: true })));
    expect(counts.map(({ lines }) => lines)).toEqual(models.map((model) => [String(count(model).count)]));
    const cases = ["test early", "eliminate", "narrow", "stride"].flatMap((label) =>
      models.slice(0, 2).map((model) => ({ label, model })),
    );
    const sources = cases.map(({ label, model }) => plain(model, language, { without: [label] }));
    for (const [index, printed] of run(sources).entries()) {
      expect(sources[index]).not.toContain(`${cases[index].label}:`);
      expectAnswers(cases[index], printed);
    }
  });

  test("hostile names stay text", () => {
    for (const model of [hostileModel(), parse(HOSTILE_TEXT)]) {
      const source = plain(model, language);
      const printed = language === "c" ? compiledAlone(source) : runJavaScript([source])[0];
      expect(printed.lines.length).toBeGreaterThan(3);
      expectAnswers({ label: source, model }, printed);
    }
  });
});

it.skipIf(isMissing("gcc"))("no name that the C headers declare clashes with an unknown", () => {
  const headers = ["limits", "stdbool", "stdio", "stdlib"].map((name) => `#include <${name}.h>\n`).join("");
  const words = new Set(
    execFileSync("gcc", ["-E", "-P", "-dD", "-"], { input: headers, encoding: "utf8" }).match(/\b[A-Za-z]\w*/g),
  );
  const names = [...words].filter(
    (word) =>
      ![
        "in",
        "not",
        "and",
        "or",
        "div",
        "mod",
        "for",
        "if",
        "true",
        "false",
        "bool",
        "enum",
        "var",
        "param",
        "let",
        "show",
        "require",
        "the",
      ].includes(word),
  );
  const text = `${names.map((name) => `param ${name} = [1]`).join("\n")}\nvar the in 0..1\nrequire ${names.map((name) => `${name}[the * the]`).join(" + ")} > 0\nlet the2 = 2 * the\nshow the2`;
  expect(names.length).toBeGreaterThan(300);
  expect(compiledAlone(plain(text, "c")).lines).toEqual(['{"the2":0}']);
});

it("is as long for any size, and differs only in the param", () => {
  const [small, large] = [8, 40].map((n) => plain(example("queens", { n })));
  expect(large).toBe(small.replace("n = 8", "n = 40"));
  expect(plain("var n in 2..10000; require sum(d for d in 1..n-1 if n % d == 0) == n").length).toBeLessThan(500);
});

it("keeps a running total of a sum whose filter is unknown", () => {
  const text = `param kg = [4, 3, 1, 2]; var take[4] in bool
    require "load": sum(kg[i] for i in 0..3 if take[i]) <= 5`;
  expect(plain(text)).toMatch(/\+= value \? kg\[i\] : 0;/);
  expectAgreement(casesOf([text]), LANGUAGES[0]);
});

it("calls no test early that waits for the last item, and compares with the best once", () => {
  const program = plain("var d[1..4] in 1..9; require product(d) == 36; minimize max(d) - min(d)");
  expect(program).toContain("// product(d) == 36");
  expect(program.match(/\/\/.*better than the best so far/g)).toEqual(["// better than the best so far"]);
});

it("keeps the model's own names", () => {
  const text = `enum 禽 {鸡, 鸭}; param 价[禽] = [5, 3]; var 数[禽] in 0..20
    let 钱(种) = 价[种] * 数[种]; let total = sum(钱(种) for 种 in 禽); require "百钱": total == 100 && 数[鸡] > 0; show 数, total`;
  for (const language of ["js", "c"] as const)
    for (const name of ["鸡 = 0", "价[种] * 数[种]", "钱(", "total", "百钱"])
      expect(plain(text, language)).toContain(name);
  expect(plain("var free, digit in 1..3")).toContain("{ free, digit }");
});

it("comments each reduction on the line where it acts", () => {
  expect(plain(example("fowls"))).toMatch(
    /cock <= 14; cock \+= 4\) \{ \/\/ narrow: .*stride: coins\n.*const hen = .* \/\/ eliminate: coins/,
  );
  expect(plain(example("plate"))).toMatch(/root \* root <= 9999.*\/\/ generate:/);
  expect(plain(example("sudoku"))).toMatch(/if \(boxesUsed.*continue; \/\/ test early: boxes/);
  expect(plain("var a, b in 10..99; require a * b % 11 == 3; maximize a * b")).toMatch(
    /99 \* a > best; a--\) \{ \/\/ best first/,
  );
});

it("writes a model from the library with its arrays, also if it began as a text", () => {
  const model = new Model();
  const digits = model.ints("digit", 4, { min: 1, max: 5 });
  model.require("all differ", allDifferent(digits));
  model.require(sum(digits).equals(11));
  expect(plain(model)).toMatch(/function placeDigit\(i\)[^}]*\}[^}]*\/\/ narrow\n/);
  const grown = example("queens");
  grown.require((grown.lookup("queen") as typeof digits)[0].equals(1));
  expectAgreement(
    [
      { label: "built", model },
      { label: "added to", model: grown },
    ],
    LANGUAGES[0],
  );
});

const DOUBLING = `var v0[3] in 0..3
  ${Array.from({ length: 25 }, (_, i) => `let v${i + 1} = [(v${i}[k] + v${i}[2-k]) % 7 for k in 0..2]`).join("\n")}
  require v25[0] == 2`;

it.each([
  ["var x in 94906264..94906267; maximize x * x", /2\^53|exact arithmetic/],
  ["var n in 1..; maximize n", /where the loops may end/],
  ["var a, b in 1..; require (a + b) % 7 == 3; minimize a; maximize b % 5", /give the range an end/],
  [DOUBLING, /multiply out/],
  ["var a[5000] in 0..1", /more than 4000 unknowns/],
  ["var a[3], k in 0..4; require any(a[i] > 3 for i in 0..k)", /past an array's end/],
])("refuses, and says why: %#", (text, reason) => expect(() => plain(text)).toThrow(reason));

it("refuses a JavaScript test", () => {
  const model = new Model();
  model.require(satisfies([model.int("x", { min: 1, max: 3 })], (x) => x > 1));
  expect(() => plain(model)).toThrow(/satisfies/);
});
