// The answers that the evaluator gives when it tries every assignment of the declared domains. No presolve, no engine.
import { expect } from "vitest";
import { evaluateStated } from "../../src/evaluation/stated.js";
import { count, type Model, type Options, solutions, solve } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { valuesOf } from "../../src/model/domain.js";
import { finish } from "../../src/model/steps.js";

export function truthOf(model: Model, show?: Options["show"]) {
  const { problem, assemble } = finish(compile(model, show));
  const { nodes, variables, constraints, objective } = problem;
  const order = [...nodes.keys()].slice(variables.length);
  const domains = variables.map((variable) => valuesOf(variable.domain));
  const values = new Float64Array(nodes.length);
  const found = new Set<string>();
  let best: number | undefined;
  const visit = (depth: number) => {
    for (const value of domains[depth] ?? []) {
      values[depth] = value;
      visit(depth + 1);
    }
    if (depth < domains.length) return;
    evaluateStated(nodes, order, values);
    const shown = problem.shown.map((id) => values[id]);
    const score = objective ? values[objective.node] : 0;
    if (constraints.some(({ node }) => values[node] !== 1) || [score, ...shown].some(Number.isNaN)) return;
    found.add(JSON.stringify(assemble(shown)));
    best = (objective?.sense === "maximize" ? Math.max : Math.min)(best ?? score, score);
  };
  visit(0);
  return { lines: [...found].sort(), best: objective && best };
}

/** Puts to an engine every question that it answers, and holds the answers against the evaluator's. */
export function expectTruth(model: Model, options: Options, label: string, truth = truthOf(model, options.show)) {
  const { lines, best } = truth;
  expect(count(model, options).count, `${label}: count`).toBe(BigInt(lines.length));
  if (options.engine === "components") return;
  const result = solve(model, options);
  if (lines.length === 0) expect(result.status, label).toBe("unsatisfiable");
  else expect(lines, `${label}: solve`).toContain(JSON.stringify(result.solution));
  if (model.objective) expect(result.objective, `${label}: optimum`).toBe(best);
  else
    expect([...solutions(model, options)].map((found) => JSON.stringify(found)).sort(), `${label}: list`).toEqual(
      lines,
    );
}
