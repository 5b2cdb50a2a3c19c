import { type Domain, intersect } from "../../model/domain.js";
import { type NodeId, type Problem, withConstraint, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { sieved } from "../../presolve/bounds/sieve.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { restated } from "../../presolve/restating/restate.js";

export type Restriction = readonly [variable: NodeId, domain: Domain];
export type Relation = readonly [left: NodeId, kind: "less" | "equal", right: NodeId];

/** Some of a problem's solutions, each of which stands for `times` of them. It names only variables that were written. */
export interface Case {
  /** One for each variable at most. */
  readonly ranges: readonly Restriction[];
  readonly relations: readonly Relation[];
  readonly times: bigint;
  /** A rough guess at how much of the whole search it is. */
  readonly weight: number;
}

/** The problem within narrower domains, and with some variables compared. */
export function restrict(
  problem: Problem,
  ranges: readonly Restriction[],
  relations: readonly Relation[] = [],
): Problem {
  const domains = problem.variables.map((variable) => variable.domain);
  for (const [variable, domain] of ranges) domains[variable] = intersect(domains[variable], domain);
  return relations.reduce(
    (narrower, [left, kind, right]) => withConstraint(narrower, (add) => add({ operands: [left, right], kind })),
    withDomains(problem, domains),
  );
}

/** Undefined if the case has no solution. No range of `written` may be open. */
export function* presolveCase(written: Problem, { ranges, relations }: Case): Steps<Presolved | undefined> {
  const result = yield* presolve(restrict(written, ranges, relations));
  const plain = result.kind === "ready" ? yield* restated(result) : undefined;
  return plain && (yield* sieved(plain));
}
