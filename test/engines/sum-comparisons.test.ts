import { expect, it } from "vitest";
import { Core } from "../../src/engines/learning/core/core.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { expectTruth } from "./oracle.js";

it.each([
  ["require (a || x < y) && (b || y <= x)", false],
  ["require (a || x + 5 <= y) && (b || y < x)", false],
  ["require (a || x <= y) && (b || y <= x)", true],
  ["require (a || x <= y) && (b || y <= x) && allDifferent([x, y, z])", false],
  ["require (a || x <= y + 1) && (b || y <= x + 1) && (x + 3 <= y || y + 5 <= x)", false],
])("propagation alone tells whether both comparisons can hold: %s", (conditions, isPossible) => {
  const { problem } = finish(compile(parse(`var a, b in bool\nvar x, y, z in 0..1000000\n${conditions}`)));
  const core = new Core(finish(lower(finish(presolve(problem)))), DEFAULT_PARAMETERS);
  const [a, b] = core.lowered.variables.map((view) => core.lowered.encoder.atMost(view, 0));
  core.addClause([a]);
  finish(core.propagateRoot());
  expect(!core.trail.fails(b)).toBe(isPossible);
});

it("seeded models that compare a few sums in many ways keep their solutions", () => {
  for (let seed = 0; seed < Number(process.env.MODELS ?? 150); seed++) {
    const random = new Random(seed);
    const pick = (...items) => items[random.below(items.length)];
    const atom = () =>
      `${pick("x - y", "y - x", "y - z", "x + y - 2*z")} ${pick("<", "<=", ">", ">=")} ${pick(0, 0, 0, 1, -2)}`;
    const condition = () =>
      pick(
        `${atom()} || ${atom()}`,
        `x + ${pick(0, 1, 2)} <= y || y + ${pick(1, 2, 3)} <= x`,
        `(${atom()}) + (${atom()}) + a == 2`,
        `a == (${atom()} && ${atom()})`,
        `!a || ${atom()}`,
      );
    const text = `var a in bool\nvar x, y, z in 0..4\n${pick("", "require allDifferent([x, y, z])", "require allDifferent([x, y])")}
      require ${condition()}\nrequire ${condition()}\nrequire ${condition()}\n${pick("", "show a, x", `maximize z + 3*(${atom()})`)}`;
    expectTruth(parse(text), { engine: "learning" }, text);
  }
});
