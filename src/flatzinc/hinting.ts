// A listing or a count branches on shown variables before any other, so its strategies may name no other.
import type { Problem } from "../model/problem.js";

/** The problem with its strategies as advice. */
export function advised(problem: Problem, isEnumerated: boolean): Problem {
  if (!problem.search || !isEnumerated) return problem;
  const shown = new Set(problem.shown);
  const strategies = problem.search.strategies
    .map((strategy) => ({ ...strategy, variables: strategy.variables.filter((variable) => shown.has(variable)) }))
    .filter((strategy) => strategy.variables.length > 0);
  return { ...problem, search: strategies.length > 0 ? { strategies, isStrict: false } : undefined };
}

/** The problem with its strategies binding. More may then be shown, after what was, so that what was shown can repeat. */
export function dictated(problem: Problem, isEnumerated: boolean): Problem {
  if (!problem.search) return problem;
  const { strategies } = problem.search;
  const hidden = new Set(isEnumerated ? strategies.flatMap((strategy) => strategy.variables) : []);
  for (const id of problem.shown) hidden.delete(id);
  return { ...problem, shown: problem.shown.concat([...hidden]), search: { strategies, isStrict: true } };
}
