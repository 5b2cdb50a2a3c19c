import { expect, test } from "vitest";
import { count, emit, explain, parse, solve } from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";
import { isMissing } from "../cli/programs.js";
import { runC, runJavaScript } from "./programs.js";

/** A longer run: `MODELS=2000 npx vitest run test/engines/differences`. */
const MODELS = Number(process.env.MODELS ?? 40);

/** Marks in narrow ranges that lie far apart, in or out of order, whose differences mostly must differ. */
function ruler(seed: number) {
  const random = new Random(seed);
  const size = 4 + random.below(2);
  const [start, spacing] = [random.below(40) - 20, random.below(16)];
  const wide = 1 + random.below(size - 1);
  const marks = Array.from({ length: size }, (_, index) => {
    const low = start + spacing * index + random.below(3);
    return `var m${index} in ${low}..${low + (index === wide ? 33 + random.below(20) : random.below(5))}`;
  });
  const isRegular = random.below(2) > 0;
  const items = marks.flatMap((_, later) =>
    marks.slice(0, later).flatMap((_, earlier) => {
      const odd = [[], [`m${earlier} - m${later}`], [`m${later} - m${earlier} + 1`], [`2*m${later} - m${earlier}`]];
      return (!isRegular && odd[random.below(12)]) || [`m${later} - m${earlier}`];
    }),
  );
  const order = random.below(2) > 0 ? `\nrequire ${marks.map((_, index) => `m${index}`).join(" < ")}` : "";
  const show = random.below(4) === 0 ? `\nshow m0, m${wide}` : "";
  return `${marks.join("\n")}\nrequire allDifferent(${items})${order}${show}`;
}

test("seeded rulers are counted and printed right", () => {
  const texts = Array.from({ length: MODELS }, (_, seed) => ruler(seed));
  const truths = texts.map((text) => Number(count(parse(text), { engine: "exhaustive" }).count));
  expect(texts.map((text) => Number(count(parse(text), { engine: "loops" }).count))).toEqual(truths);
  const programs = texts.map((text) => emit(parse(text), "js"));
  expect(programs.filter((program) => program.includes("nextFree(")).length).toBeGreaterThan(MODELS / 4);
  expect(runJavaScript(programs).map(({ lines }) => lines.length)).toEqual(truths);
  if (!isMissing("gcc"))
    expect(runC(texts.map((text) => emit(parse(text), "c"))).map(({ lines }) => lines.length)).toEqual(truths);
});

const golomb = (size: number, length: number) =>
  `var mark[${size}] in 0..${length}
   require mark[0] == 0 && increasing(mark)
   require allDifferent(mark[j] - mark[i] for i in 0..${size - 1} for j in i+1..${size - 1})`;

test("differences over several words", () => {
  const model = parse(golomb(5, 70));
  let rulers = 0;
  const extend = (marks: number[], taken: number[]) => {
    if (marks.length === 5) rulers++;
    for (let next = marks[0] + 1; next <= 70 && marks.length < 5; next++) {
      const differences = marks.map((mark) => next - mark);
      if (!differences.some((one) => taken.includes(one))) extend([next, ...marks], [...taken, ...differences]);
    }
  };
  extend([0], []);
  expect(count(model, { engine: "loops" }).count).toBe(BigInt(rulers));
});

test("marks that are packed so tightly that the gaps to come bound them", () => {
  for (let seed = 0; seed < MODELS / 2; seed++) {
    const random = new Random(seed);
    const gaps = [0, 1, 2, 3].map((at) => `m[${at + 1}] - m[${at}] + ${random.below(4) > 0 ? 0 : random.below(3) - 1}`);
    const others = ["m[2] - m[0]", "m[4] - m[2]", "m[4] - m[1]", "3", "m[4] - m[0]"].filter(() => random.below(2) > 0);
    const text = `var m[5] in -2..${8 + random.below(5)}
      require ${random.below(4) > 0 ? "increasing" : "nondecreasing"}(m) && allDifferent(${[...gaps, ...others]})
      require m[0] + m[4] != 9`;
    const model = parse(text);
    expect(count(model, { engine: "loops" }).count, text).toBe(count(model, { engine: "backtrack" }).count);
    const goal = ["minimize m[4]", "minimize m[4] - m[0]", "minimize m[3]", "maximize -2*m[4]", "maximize m[1]"][
      seed % 5
    ];
    const [planned, plain] = (["loops", "backtrack"] as const).map((engine) =>
      solve(parse(`${text}\n${goal}`), { engine }),
    );
    expect(planned.objective, `${text}\n${goal}`).toBe(plain.objective);
  }
  const { objective, stats } = solve(parse(`${golomb(9, 81)}\nminimize mark[8]`), { engine: "loops" });
  expect(objective).toBe(44);
  expect(stats.nodes).toBeLessThan(200_000);
});

test("the shortest ruler of eight marks, and what is said of it", () => {
  expect(solve(parse(`${golomb(8, 64)}\nminimize mark[7]`), { engine: "loops" }).objective).toBe(34);
  expect(explain(parse(golomb(4, 40))).reductions).toContainEqual({
    rule: "mask",
    text: "the values of mark[3] that would repeat a difference are kept as bits, and skipped",
  });
});
