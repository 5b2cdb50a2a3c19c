// The reach of an assignment is its largest open-ended value. These functions cut a problem by reach.

import { highest, intersect, lowest } from "../../model/domain.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import { type NodeId, type Problem, withConstraint, withDomains } from "../../model/problem.js";

/** A variable with no end in one direction. Its reach is its value times `sign`. */
export interface OpenEnd {
  readonly variable: NodeId;
  readonly sign: 1 | -1;
}

export function openEndsOf(problem: Problem): OpenEnd[] {
  return problem.variables.flatMap(({ domain }, variable): OpenEnd[] => [
    ...(highest(domain) === Infinity ? [{ variable, sign: 1 } as const] : []),
    ...(lowest(domain) === -Infinity ? [{ variable, sign: -1 } as const] : []),
  ]);
}

/** The least reach that any assignment has. */
export function leastReachOf(problem: Problem, ends: readonly OpenEnd[]): number {
  return ends.reduce((reach, { variable, sign }) => {
    const { domain } = problem.variables[variable];
    const least = sign === 1 ? lowest(domain) : -highest(domain);
    return Math.max(reach, Number.isFinite(least) ? least : 0);
  }, -Infinity);
}

/** The problem with no open end reaching past `most`. */
export function within(problem: Problem, ends: readonly OpenEnd[], most: number): Problem {
  const domains = problem.variables.map((variable) => variable.domain);
  for (const { variable, sign } of ends) {
    domains[variable] = intersect(domains[variable], sign === 1 ? [-Infinity, most] : [0 - most, Infinity]);
  }
  return withDomains(problem, domains);
}

/** The problem with some open end reaching past `searched`. */
export function beyond(problem: Problem, ends: readonly OpenEnd[], searched: number): Problem {
  return withConstraint(problem, (add) => {
    const operands = ends.map(({ variable, sign }) =>
      add({
        operands: [variable],
        kind: "member",
        set: sign === 1 ? [searched + 1, Infinity] : [-Infinity, -searched - 1],
      }),
    );
    return add({ operands, kind: "or" });
  });
}

/** The first window of an open problem that is `width` wide; for showing what a search of it would begin with. */
export function firstWindow(problem: Problem, width: number): Problem {
  const ends = openEndsOf(problem);
  return within(problem, ends, Math.min(leastReachOf(problem, ends) + width - 1, LIMIT));
}
