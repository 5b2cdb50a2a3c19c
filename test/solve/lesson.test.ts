// No figure in a lesson is false: each is held to an engine that does not share its code.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { slide } from "../../src/cli/slide.js";
import { parseWithData } from "../../src/data/index.js";
import { count, type Explanation, explain, Model, parse, solutions, solve, sum, trace } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { Solving } from "../../src/solve/teaching/explaining/solving.js";
import { ROOT } from "../cli/executable.js";

const NAMES = readdirSync(join(ROOT, "examples")).flatMap((file) =>
  file.endsWith(".riddle") ? file.slice(0, -7) : [],
);

function example(name: string, params = {}): Model {
  const path = join(ROOT, "examples", name);
  const data = existsSync(`${path}.csv`) ? [{ file: `${name}.csv`, text: readFileSync(`${path}.csv`) }] : [];
  return parseWithData(readFileSync(`${path}.riddle`), data, { params });
}

/** Explains with a clock that ticks each time it is read, so that the limit falls at the same step in every run. */
function explainFor(model: Model, ticks: number): Explanation {
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 1000 * time++);
  try {
    return explain(model, { timeLimit: ticks });
  } finally {
    clock.mockRestore();
  }
}

const explanations = new Map<string, Explanation>();

/** The same for every test, since it is costly. Most searches end within it, and the others are stopped. */
function explained(name: string): Explanation {
  if (!explanations.has(name)) explanations.set(name, explainFor(example(name), 70));
  return explanations.get(name) as Explanation;
}

/** Those that no engine counts in a moment. */
const UNCOUNTED = ["fishermen", "golomb", "job-shop", "staff", "vans"];

test.each(NAMES)("the figures for %s are the engines' own, or bounds that say so", (name) => {
  const model = example(name);
  const explanation = explained(name);
  const { exhaustive, backtrack, loops } = explanation.visits;
  if (backtrack.states > 0n) expect(explanation.reductions).not.toEqual([]);

  if (!UNCOUNTED.includes(name)) {
    const truth = count(model).count;
    if (explanation.isCountExact) expect(explanation.count).toBe(truth);
    else expect(explanation.count).toBeLessThanOrEqual(truth);
  }
  expect(slide(explanation)).toMatch(explanation.isCountExact ? /^[\d,]+ solutions?\.$/m : /^At least |not known/m);
  expect(slide(explanation)).toMatch(
    loops.isExact ? /Planned loops +[\d,]+$/m : /Planned loops +(at least|not measured)/,
  );

  const search = trace(model);
  if (exhaustive.isExact)
    expect(exhaustive.states).toBe(search.unknowns.reduce((size, { min, max }) => size * BigInt(max - min + 1), 1n));
  if (backtrack.isExact && backtrack.states < 200_000n) {
    let states = 0n;
    for (const { kind } of search) if (kind !== "back") states++;
    expect(backtrack.states).toBe(states);
  }
  const best = /^The best solution has the objectives? (\d+(?:\.\d+)?)/.exec(explanation.solving[0] ?? "");
  if (best) expect(Number(best[1])).toBe(solve(model).objective);
});

test.each(["arrangements", "even-arrangements", "fowls", "plate", "primes", "queens", "sudoku", "team"])(
  "the planned loops for %s visit the states that the engine does in listing",
  (name) => {
    const listing = solutions(example(name), { engine: "loops" });
    const found = [...listing].length;
    expect(explained(name)).toMatchObject({
      count: BigInt(found),
      visits: { loops: { states: BigInt(listing.stats.nodes), isExact: true } },
    });
  },
);

test("a stop at any step leaves the plan before any baseline, and only figures that are true", () => {
  const model = example("queens", { n: 7 });
  const whole = explain(model);
  const figuresOf = ({ visits, counting }: Explanation) => [...Object.values(visits), counting];
  for (const ticks of [0, 1, 3, 5, 8, 12, 17, 23, 30]) {
    const stopped = explainFor(model, ticks);
    if (stopped.visits.backtrack.states > 0n) expect(stopped.reductions).not.toEqual([]);
    for (const [at, figure] of figuresOf(stopped).entries()) {
      if (figure?.isExact) expect(figure).toEqual(figuresOf(whole)[at]);
      else expect(figure?.states ?? 0n).toBeLessThanOrEqual(figuresOf(whole)[at].states);
    }
    expect(stopped.isCountExact ? stopped.count === 40n : stopped.count <= 40n).toBe(true);
  }
  expect(slide(explainFor(model, 0))).toMatch(/None was found before the stop[\s\S]*not measured[\s\S]*is not known/);
});

test("a baseline that cannot be finished is estimated, and is called an estimate", () => {
  // Every pair is tried, and after each with a < b, every c.
  const truth = 1000 + 1000 ** 2 + ((1000 * 999) / 2) * 1000;
  const explanation = explain(example("triangles"));
  const { isExact, estimate } = explanation.visits.backtrack;
  expect(isExact).toBe(false);
  expect(Number(estimate) / truth).toBeCloseTo(1, 0.5);
  expect(slide(explanation)).toMatch(/Backtracking +about [\d,]+ +\(an estimate/);
});

test("no estimate is given where the probes miss the few states that have most of the search below them", () => {
  const rare = "var a in 1..20000000\nrequire a == 19999999";
  for (const rest of ["var b in 1..2000000000\nrequire b == 7", "var free[60] in bool"])
    expect(explainFor(parse(`${rare}\n${rest}`), 150).visits.backtrack).toEqual({
      states: expect.any(BigInt),
      isExact: false,
    });
});

test("an estimate allows for the unknowns that are not shown, which stop at their first solution", () => {
  const { backtrack } = explain(parse("var a, b in 1..9000\nvar h in 1..1000\nrequire h > 9\nshow a, b")).visits;
  expect(Number(backtrack.estimate) / (9000 ** 2 * 11)).toBeCloseTo(1, 1);
});

test("the count for an open range is a lower bound, unless nothing lies beyond the cut", () => {
  const model = parse("var n in 1..\nrequire n % 7 == 0");
  const { count: found, isCountExact, notes } = explain(model);
  const cut = Number(/cut off at (\d+)/.exec(notes[0])?.[1]);
  const within = [...solutions(model, { limit: 20 })].filter(({ n }) => Number(n) <= cut);
  expect([found, isCountExact]).toEqual([BigInt(within.length), false]);
  expect(slide(explained("fishermen"))).toContain("At least 1 solution.");

  const bounded = explain(parse("var n in 1..\nrequire n * n < 50"));
  expect(bounded).toMatchObject({
    count: 7n,
    isCountExact: true,
    notes: [expect.stringContaining("ranges that the conditions leave")],
  });
  const refuted = explain(parse("var n in 1..\nrequire n < 0"));
  expect(slide(refuted)).toMatch(/Backtracking +not measured[\s\S]*^0 solutions/m);
});

test("it says what found the best solution, and what proved it", () => {
  const model = example("job-shop");
  const { objective, stats } = solve(model);
  expect(stats.engine).toBe("learning");
  const solving = new Solving(finish(compile(model)), false);
  finish(solving.run());
  expect(solving.sentences).toEqual([
    `The best solution has the objective ${objective}.`,
    expect.stringMatching(/^It is found by .*(search|greedy|branch and cut)/),
    expect.stringMatching(/^That none is better is proved by .*(search|propagation|probing|branch and cut)/),
  ]);
  expect(explain(parse("var a, b in 1..9\nrequire a + b == 5")).solving).toEqual([]);
  expect(explain(parse("var a, b in 1..9\nrequire a + b == 5\nmaximize a * b")).solving[0]).toMatch(/objective 6\.$/);
});

test("a search for the best that is stopped claims no proof", () => {
  const search = new Solving(finish(compile(example("golomb", { n: 13 }))), false);
  for (const _ of search.run()) if (search.sentences.length === 3) break;
  const solving = search.sentences;
  expect(solving[0]).toMatch(/^A short search reaches the objective \d+, which may not be the best/);
  // The shortest ruler with 13 marks is 106 long.
  expect(Number(/better than (\d+)/.exec(solving[2])?.[1])).toBeLessThanOrEqual(106);
});

test("a model that is too large for loops is still explained", () => {
  const model = new Model();
  const items = model.ints("item", 1600, { min: 0, max: 9 });
  model.require(sum(items).equals(5));
  const { notes, solving, isCountExact, visits } = explainFor(model, 40);
  expect([notes, isCountExact]).toEqual([[expect.stringMatching(/^No loops are planned.*1,500 variables/)], false]);
  expect(solving).toEqual([expect.stringMatching(/^A first solution is found by the learning engine/)]);
  // Each state costs a sum of 1,600 terms, so few fit in the time.
  expect(visits.backtrack.states).toBeLessThan(50_000n);
});

test("sentences give enum values by name, and a global by the name that the user gave it", () => {
  const texts = ({ reductions }: Explanation) => reductions.map(({ text }) => text).join("\n");
  expect(texts(explained("configurator"))).toContain("motor != wheel || drive != hub");
  expect(texts(explainFor(example("vans"), 120))).toContain('the condition "one tour" is tested');
});

test.each(["hall", "top"])("an enum of two members is not worded as a truth value: %s", (member) => {
  const text = `enum Room {hall, top}\nvar room in Room\nvar hour in 8..12\nrequire room != ${member} -> hour == 9`;
  expect(JSON.stringify(explain(parse(text)).reductions)).toContain(`room == ${member} || hour == 9`);
});

test("a terminal gets lines that fit it, with no word lost", () => {
  const explanation = explained("team");
  const narrow = slide(explanation, 50);
  expect(Math.max(...narrow.split("\n").map((line) => line.length))).toBeLessThanOrEqual(50);
  expect(narrow.split(/\s+/)).toEqual(slide(explanation).split(/\s+/));
});
