import { expect, it } from "vitest";
import type { Goal } from "../../src/engines/search.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { startAnyEngine } from "../../src/solve/counting/start.js";
import { startSearch } from "../../src/solve/start.js";
import { ENGINE_NAMES, type EngineName } from "../../src/solve/types.js";
import { randomModel } from "./random-model.js";

function trace(seed: number, engine: EngineName, goal: Goal, budget: number) {
  const { model, show } = randomModel(seed);
  const { problem } = finish(compile(model, show));
  const search = finish(
    startSearch(problem, goal === "list" && problem.objective ? "optimize" : goal, { engine, seed: 0 }, startAnyEngine),
  );
  const found: string[] = [];
  for (let outcome = search.run(budget); outcome !== "finished"; outcome = search.run(budget)) {
    if (outcome === "solution") found.push(Array.from(search.values).slice(0, problem.variables.length).join());
  }
  return { found, count: goal === "count" ? search.count : 0n, nodes: search.nodes };
}

it.each(ENGINE_NAMES)("%s finds the same in the same order, however its budget is sliced", (engine) => {
  for (let seed = 0; seed < 150; seed++) {
    for (const goal of engine === "components" ? (["count"] as const) : (["list", "count"] as const)) {
      const whole = trace(seed, engine, goal, 1e7);
      for (const budget of [1, 7]) expect(trace(seed, engine, goal, budget), `seed ${seed}, ${goal}`).toEqual(whole);
    }
  }
});
