import type { NodeId } from "../../../model/problem.js";

type Equation = ReadonlyMap<NodeId, number>;

const NEGLIGIBLE = 1e-9;

/**
 * Linear equations over the variables that are not yet known, in reduced echelon form: each has a leader that no other
 * mentions. A variable is then determined exactly when it is alone in its equation. This only guides the order of the
 * loops, so floating point is good enough.
 */
export class Echelon {
  /** By leader. The equations themselves are never changed, so copies can share them. */
  readonly equations: Map<NodeId, Equation>;

  constructor(equations: Iterable<[NodeId, Equation]> = []) {
    this.equations = new Map(equations);
  }

  add(equation: Equation): void {
    let reduced = equation;
    for (const [leader, other] of this.equations) reduced = cancelled(reduced, other, leader);
    const [leader] = reduced.keys();
    if (leader === undefined) return;
    for (const [otherLeader, other] of this.equations)
      this.equations.set(otherLeader, cancelled(other, reduced, leader));
    this.equations.set(leader, reduced);
  }

  /** Takes a variable out, now that it is known. */
  remove(variable: NodeId): void {
    for (const [leader, equation] of this.equations) {
      if (!equation.has(variable)) continue;
      const rest = new Map(equation);
      rest.delete(variable);
      this.equations.set(leader, rest);
    }
    const led = this.equations.get(variable);
    this.equations.delete(variable);
    if (led) this.add(led);
  }

  determined(): NodeId[] {
    return [...this.equations].filter(([, equation]) => equation.size === 1).map(([leader]) => leader);
  }
}

function cancelled(equation: Equation, pivot: Equation, variable: NodeId): Equation {
  if (!equation.has(variable)) return equation;
  const factor = (equation.get(variable) ?? 0) / (pivot.get(variable) ?? 1);
  const result = new Map(equation);
  for (const [other, weight] of pivot) {
    const sum = (result.get(other) ?? 0) - factor * weight;
    if (Math.abs(sum) > NEGLIGIBLE * Math.abs(factor * weight)) result.set(other, sum);
    else result.delete(other);
  }
  return result;
}
