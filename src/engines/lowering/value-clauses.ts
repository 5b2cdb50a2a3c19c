import { complement, type Domain, highest, intersect, interval, isSingleton, lowest } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import { type Literal, not, TRUE } from "../../propagation/literals.js";
import type { Lowered } from "./lower.js";

/** Conjunctive normal form: clauses that must all hold. With none it is true, and with an empty one false. */
export type Cnf = Literal[][];

/** Distributing a disjunction multiplies its clauses. */
const MOST_DISTRIBUTED = 2000;

/**
 * Says things about the values of a problem's variables without adding to its network, as one must within a scope. What
 * it gives is meant for the root at which it was asked.
 */
export class ValueClauses {
  private readonly lowered: Lowered;

  constructor(lowered: Lowered) {
    this.lowered = lowered;
  }

  /** The variable is in the set. */
  within(variable: NodeId, set: Domain): Cnf {
    const { encoder, variables } = this.lowered;
    const view = variables[variable];
    const hasFlags = encoder.hasFlags(view);
    const inside = intersect(set, interval(encoder.min(view), encoder.max(view)));
    if (inside.length === 0) return [[]];
    if (hasFlags && isSingleton(inside)) return [[encoder.equals(view, lowest(inside))]];
    const ends = [encoder.atLeast(view, lowest(inside)), encoder.atMost(view, highest(inside))];
    const clauses = ends.filter((end) => end !== TRUE).map((end) => [end]);
    const holes = intersect(complement(inside), interval(lowest(inside), highest(inside)));
    for (let index = 0; index < holes.length; index += 2) {
      const [first, last] = [holes[index], holes[index + 1]];
      if (!hasFlags) clauses.push([encoder.atMost(view, first - 1), encoder.atLeast(view, last + 1)]);
      else for (let value = first; value <= last; value++) clauses.push([not(encoder.equals(view, value))]);
    }
    return clauses;
  }

  /** At least one of the parts holds. Undefined if that takes too many clauses. */
  anyOf(parts: readonly Cnf[]): Cnf | undefined {
    let clauses: Cnf = [[]];
    for (const part of parts) {
      if (clauses.length * part.length > MOST_DISTRIBUTED) return undefined;
      clauses = clauses.flatMap((clause) => part.map((other) => clause.concat(other)));
    }
    return clauses;
  }
}
