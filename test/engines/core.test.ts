// The core under assumptions and in scopes, against the evaluator, with every reason and learnt clause checked.
import { describe, expect, it } from "vitest";
import { Core } from "../../src/engines/learning/core/core.js";
import { DEFAULT_PARAMETERS } from "../../src/engines/learning/parameters.js";
import { lower } from "../../src/engines/lowering/lower.js";
import { parse, solutions } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import type { Literal } from "../../src/propagation/literals.js";
import { checkCore, newTally } from "../propagation/checking.js";
import { hardModel } from "./hard-model.js";

const MODELS = Number(process.env.MODELS ?? 280) / 20;
/** So few clauses are kept that they are forgotten many times over. */
const FORGETFUL = {
  ...DEFAULT_PARAMETERS,
  firstClauseLimit: 4,
  clauseLimitStep: 1,
  limitRisePerRepeat: 1,
  conflictsPerActiveRun: 3,
};

function coreOf(model) {
  const presolved = finish(presolve(finish(compile(model)).problem));
  return presolved.kind === "ready" ? new Core(finish(lower(presolved)), FORGETFUL) : undefined;
}

it("answers random questions under assumptions and in nested scopes as the solutions say", () => {
  const tally = { ...newTally(), cores: 0, satisfied: 0 };
  for (let seed = 0; seed < MODELS; seed++) {
    const { model } = hardModel(seed);
    model.objective = undefined;
    const core = coreOf(model);
    if (!core) continue;
    checkCore(core, tally);
    const { variables } = core.lowered;
    const all = [...solutions(model, { engine: "loops", show: [...model.unknowns.keys()] })];
    const random = new Random(seed);
    const meanings = new Map<Literal, (values: number[]) => boolean>();
    const literal = () => {
      const [index, value, sign] = [random.below(variables.length), random.below(7), random.below(2)];
      const { signed, offset } = variables[index];
      const made = sign ? { signed, bound: value - 1 - offset } : { signed: signed ^ 1, bound: offset - value };
      meanings.set(made, (values) => (sign ? values[index] >= value - 1 : values[index] <= value));
      return made;
    };
    const scopes: Literal[][][] = [];
    const isMet = (literals: Literal[]) => (values: number[]) =>
      literals.every((one) => meanings.get(one)(values)) &&
      scopes.flat().every((clause) => clause.some((one) => meanings.get(one)(values)));

    for (let step = 0; step < 30; step++) {
      const move = random.below(6);
      if (move === 0 && finish(core.enterScope())) {
        scopes.push([[literal()], [literal(), literal()], [literal(), literal(), literal()]].slice(random.below(3)));
        for (const clause of scopes.at(-1)) core.addClause(clause);
      } else if (move === 1 && scopes.pop()) core.leaveScope();
      const assumptions = Array.from({ length: random.below(5) }, literal);
      // A search that is given up must leave no trace either.
      if (move === 2) finish(core.solve(assumptions, 300));
      const label = `seed ${seed}, step ${step}`;
      const verdict = finish(core.solve(assumptions));
      expect(verdict, label).toBe(all.some(isMet(assumptions)) ? "satisfied" : "unsatisfiable");
      if (verdict === "satisfied") {
        tally.satisfied++;
        const values = [...core.readSolution(new Float64Array(variables.length))].map((value) => value + 0);
        expect(all.filter(isMet(assumptions)), label).toContainEqual(values);
      } else {
        const isSame = (one: Literal) => (other: Literal) => one.signed === other.signed && one.bound === other.bound;
        const blamed = core.failedAssumptions().map((one) => assumptions.find(isSame(one)));
        expect(all.some(isMet(blamed)), label).toBe(false);
        tally.cores += Number(blamed.length > 0 && blamed.length < assumptions.length);
      }
    }
  }
  for (const count of Object.values(tally)) expect(count).toBeGreaterThan(MODELS);
});

describe("on a model with no solution", () => {
  const pigeons = () =>
    coreOf(parse("var p[5] in 0..4\nrequire all(p[i] * p[j] != p[i] * p[i] for i in 0..4 for j in 0..4 if i != j)"));

  it("passes a search that is right", () => {
    const tally = newTally();
    expect(finish(checkCore(pigeons(), tally).solve([]))).toBe("unsatisfiable");
    expect(tally.clauses).toBeGreaterThan(5);
  });

  it("finds a reason that lacks a premise", () => {
    const core = pigeons();
    core.trail.givenLower = () => {};
    expect(() => finish(checkCore(core).solve([]))).toThrow(/reason does not follow/);
  });

  it("finds a learnt clause that lacks a literal", () => {
    const core = pigeons();
    core.analysis.follows = () => true;
    expect(() => finish(checkCore(core).solve([]))).toThrow(/learnt clause does not follow/);
  });
});

it("keeps more clauses once it learns forgotten ones again", () => {
  const pigeons = parse(`var sits[7][6] in bool
require any(sits[p]) for p in 0..6
require !sits[p][h] || !sits[q][h] for p in 0..6 for q in p+1..6 for h in 0..5`);
  const presolved = finish(presolve(finish(compile(pigeons)).problem));
  const [forgetful, adaptive] = [0, DEFAULT_PARAMETERS.limitRisePerRepeat].map((limitRisePerRepeat) => {
    const parameters = { ...DEFAULT_PARAMETERS, firstClauseLimit: 20, clauseLimitStep: 0, limitRisePerRepeat };
    const core = new Core(finish(lower(presolved)), parameters);
    expect(finish(core.solve([]))).toBe("unsatisfiable");
    return core.database.conflicts;
  });
  expect(adaptive).toBeLessThan(0.8 * forgetful);
});
