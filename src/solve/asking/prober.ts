import { Alternation } from "../../engines/learning/branching/alternation.js";
import type { Core, Literal, Verdict } from "../../engines/learning/core/core.js";
import { ValueClauses } from "../../engines/lowering/value-clauses.js";
import { complement, intersect, interval } from "../../model/domain.js";
import type { NodeId } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { roundToStride, type Stride, stridesOf } from "../../presolve/bounds/strides.js";
import type { Census } from "./census.js";

/**
 * Completes a census on a core, by asking for a solution in each gap between the values that a variable has shown. A
 * solution splits its gap and a refutation closes it, so the probes are at most about two for each value, however wide the
 * range. What one probe learns, the next one keeps.
 */
export class Prober {
  private readonly core: Core;
  private readonly census: Census;
  private readonly patience: number;
  private readonly clauses: ValueClauses;
  private readonly solution: Float64Array;
  /** By variable of the problem: every value below this is seen or impossible. */
  private readonly cursors: Float64Array;
  /** By variable of the network. */
  private readonly phases: Float64Array;
  /** To refute a gap between two multiples, a search would have to try every way to come near it. */
  private strides: readonly Stride[] = [];

  /** A probe is given up after `patience` units of work. */
  constructor(core: Core, census: Census, patience: number) {
    const { variables, encoder } = core.lowered;
    this.core = core;
    this.census = census;
    this.patience = patience;
    this.clauses = new ValueClauses(core.lowered);
    this.solution = new Float64Array(variables.length);
    this.cursors = Float64Array.from(variables, (view) => encoder.min(view));
    this.phases = new Float64Array(core.trail.signedCount >> 1);
  }

  /** Seeks any solution, in the usual way. Later ones are steered by phases alone. */
  *begin(): Steps<Verdict> {
    const { core } = this;
    this.strides = yield* stridesOf(core.lowered.presolved);
    new Alternation(core, [...this.census.seen.keys()]).takeOver();
    const verdict = yield* this.probe([]);
    core.branchByActivity();
    return verdict;
  }

  /** Finds the remaining values of a variable. Says whether it could. */
  *complete(variable: NodeId): Steps<boolean> {
    const { core, clauses, solution } = this;
    const { encoder, variables } = core.lowered;
    const view = variables[variable];
    const stride = this.strides[variable];
    const gaps = [...intersect(this.census.unseenOf(variable), interval(encoder.min(view), encoder.max(view)))];
    while (gaps.length > 0) {
      const [low, high] = gaps.splice(-2);
      const [first, last] = [roundToStride(low, stride, 1), roundToStride(high, stride, -1)];
      if (first > last) continue;
      const verdict = yield* this.probe([encoder.atLeast(view, first), encoder.atMost(view, last)]);
      if (verdict === "unknown") return false;
      if (verdict === "satisfied")
        gaps.push(...interval(solution[variable] + 1, last), ...interval(first, solution[variable] - 1));
      else for (const clause of clauses.within(variable, complement([first, last]))) core.addClause(clause);
    }
    return true;
  }

  /** It ends at the root. */
  private *probe(assumptions: readonly Literal[]): Steps<Verdict> {
    const { core, phases } = this;
    const verdict = yield* core.solve(assumptions, this.patience);
    if (verdict === "satisfied") {
      this.census.record(core.readSolution(this.solution));
      core.network.charge(10 * this.census.seen.size);
      for (let variable = 0; variable < phases.length; variable++) phases[variable] = core.trail.lower[2 * variable];
    }
    if ((yield* core.propagateRoot()) && verdict === "satisfied") this.aimAtUnseen();
    return verdict;
  }

  /** Leads each variable towards a value that it has not shown, so that one solution does the work of many probes. */
  private aimAtUnseen(): void {
    const { core, cursors, phases } = this;
    const { variables, encoder } = core.lowered;
    for (const [variable, seen] of this.census.seen) {
      const view = variables[variable];
      const last = encoder.max(view);
      const stride = this.strides[variable];
      let value = roundToStride(Math.max(cursors[variable], encoder.min(view)), stride, 1);
      while (value <= last && (seen.has(value) || !encoder.allows(view, value))) value += stride.step || 1;
      cursors[variable] = value;
      if (value <= last) phases[view.signed >> 1] = view.signed & 1 ? view.offset - value : value - view.offset;
    }
    core.setPhases((variable) => phases[variable]);
  }
}
