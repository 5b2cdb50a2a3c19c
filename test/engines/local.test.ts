import { describe, expect, it } from "vitest";
import { landscapeOf } from "../../src/engines/local/landscape.js";
import { Walk } from "../../src/engines/local/walk.js";
import { evaluateNodes } from "../../src/evaluation/evaluate.js";
import type { Model } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { contains } from "../../src/model/domain.js";
import { Random } from "../../src/model/random.js";
import { finish } from "../../src/model/steps.js";
import { OverflowError } from "../../src/presolve/overflow.js";
import { presolve } from "../../src/presolve/presolve.js";
import { hugeModel } from "./huge-model.js";
import { randomModel } from "./random-model.js";
import { shapedModel } from "./shaped-model.js";

/** A longer run: `MODELS=20000 npx vitest run test/engines/local`. */
const MODELS = Number(process.env.MODELS ?? 240);

function presolved(model: Model) {
  try {
    const result = finish(presolve(finish(compile(model)).problem));
    return result.kind === "ready" ? result : undefined;
  } catch (error) {
    if (error instanceof OverflowError) return undefined;
    throw error;
  }
}

describe("at every step, the walk and the evaluator agree on whether it is at a solution, and on the cost", () => {
  it.each([
    ["any model", (seed: number) => randomModel(seed).model],
    ["numbers near the limit", (seed: number) => hugeModel(seed, { optimizeOneIn: 1 }).model],
    ["tours, orders, choices and followers", shapedModel],
  ])("%s", (_, modelOf) => {
    let solutions = 0;
    for (let seed = 0; seed < MODELS; seed++) {
      const ready = presolved(modelOf(seed));
      if (!ready) continue;
      const { nodes, variables, constraints, objective } = ready.problem;
      const landscape = finish(landscapeOf(ready.problem, ready.ranges, seed % 7 > 0));
      const walk = new Walk(landscape, variables.length, new Random(seed));
      if (landscape.decisions.size === 0 || !walk.start()) continue;
      const values = new Float64Array(nodes.length);
      const order = [...nodes.keys()];
      for (let step = 0; step < 100; step++) {
        values.set(walk.graph.values.subarray(0, variables.length));
        evaluateNodes(nodes, order, values);
        const holds = constraints.every(({ node }) => values[node] === 1);
        const cost = objective ? (objective.sense === "maximize" ? -1 : 1) * values[objective.node] : 0;
        const isUnderCap = !landscape.goal.whole || cost < walk.found;
        const isInDomains = variables.every(({ domain }, id) => contains(domain, values[id]));
        if (!isInDomains || walk.isFeasible !== (holds && isUnderCap) || walk.cost !== cost)
          expect.fail(`seed ${seed}, step ${step}`);
        if (holds) solutions++;
        walk.step(step % 50 < 10 ? 100 : 0.5);
        walk.penalties.adapt(1);
      }
    }
    expect(solutions).toBeGreaterThan(10 * MODELS);
  });
});
