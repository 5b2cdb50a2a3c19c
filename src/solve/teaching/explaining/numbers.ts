// The reductions on numbers that are no part of a plan for the loops.
import type { Reduction } from "../../../engines/loops/plan.js";
import { listed } from "../../../engines/loops/planning/notes.js";
import { printNode } from "../../../evaluation/print.js";
import type { Presolved } from "../../../presolve/presolve.js";
import { casesOf } from "../../../presolve/restating/number-cases.js";

const MOST_NAMED = 3;

function describeSieves({ problem }: Presolved): Reduction[] {
  const { nodes } = problem;
  const calls = [...nodes.keys()].filter((id) => nodes[id].kind === "divisorSum" || nodes[id].kind === "divisorCount");
  if (calls.length === 0) return [];
  const named = calls.slice(0, MOST_NAMED).map((id) => printNode(problem, id));
  const subject = listed(calls.length > MOST_NAMED ? [...named, `${calls.length - MOST_NAMED} more`] : named);
  return [{ rule: "divisors", text: `a sieve gives ${subject}, for a block of numbers at a time` }];
}

function describeCases(presolved: Presolved): Reduction[] {
  const cases = casesOf(presolved);
  if (!cases) return [];
  const subject = printNode(presolved.problem, cases.node);
  const way =
    cases.by === "length"
      ? `one length of ${subject} at a time, so that each digit has a known place in its reverse`
      : `one value of ${subject} at a time, so that the ${cases.by} is a constant`;
  return [{ rule: "digits", text: `a long count takes ${way}` }];
}

export function describeNumbers(presolved: Presolved): Reduction[] {
  return [...describeSieves(presolved), ...describeCases(presolved)];
}
