// A listing or a count branches on shown variables before any other, so its hints may name no other.
import type { Problem } from "../model/problem.js";

/** The problem with its hints as advice. */
export function advised(problem: Problem, isEnumerated: boolean): Problem {
  if (!problem.search || !isEnumerated) return problem;
  const shown = new Set(problem.shown);
  const hints = problem.search.hints
    .map((hint) => ({ ...hint, variables: hint.variables.filter((variable) => shown.has(variable)) }))
    .filter((hint) => hint.variables.length > 0);
  return { ...problem, search: hints.length > 0 ? { hints, isStrict: false } : undefined };
}

/** The problem with its hints binding. More may then be shown, after what was, so that what was shown can repeat. */
export function dictated(problem: Problem, isEnumerated: boolean): Problem {
  if (!problem.search) return problem;
  const { hints } = problem.search;
  const hidden = new Set(isEnumerated ? hints.flatMap((hint) => hint.variables) : []);
  for (const id of problem.shown) hidden.delete(id);
  return { ...problem, shown: problem.shown.concat([...hidden]), search: { hints, isStrict: true } };
}
