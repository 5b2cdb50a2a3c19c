import { postEqual } from "../../../encoding/linear.js";
import type { Steps } from "../../../model/steps.js";
import { atMost, type Literal, not, type Signed, TRUE, times, viewOf } from "../../../propagation/literals.js";
import type { Incumbent } from "../../incumbent.js";
import type { Core } from "../core/core.js";
import { costTermsOf } from "../cost-terms.js";
import { confer, harvest, type Outcomes, type Strategy } from "./strategy.js";

const LEAST_TERMS = 3;
/** The totals of cores must fit wherever the network's bounds do. */
const LARGEST_TOTAL = 2 ** 28;
const MOST_SHRUNK = 60;
const CONFLICTS_PER_SHRINKING = 3;

/**
 * Core-guided search, for a sum of penalties. It assumes that every term is at its least. A core of those assumptions
 * proves that their total is greater, so some of their weight moves to a new variable for that total, and the bound rises.
 * Terms are assumed in strata, the heaviest first, which gives solutions on the way.
 *
 * Throughout, the cost is `constant` plus the weights times their signed variables.
 */
export class Cores implements Strategy {
  weight: number;
  private readonly main: Core;
  private readonly incumbent: Incumbent;
  private readonly weights: Map<Signed, number> = new Map();
  private constant = 0;
  /** Only terms of at least this weight are assumed. */
  private stratum = 0;
  private core: Core | undefined;

  constructor(core: Core, incumbent: Incumbent) {
    this.main = core;
    this.incumbent = incumbent;
    this.weight = incumbent.isOptimizing ? 0.3 : 0;
  }

  *turn(allowance: number): Outcomes {
    const { incumbent } = this;
    this.core ??= yield* this.setUp();
    const { core } = this;
    if (!core) return;
    const end = core.work + allowance;
    const before = this.bound(core);
    while ((yield* confer(core, incumbent)) && (yield* this.harden(core)) && core.work < end) {
      const assumptions = this.assumptions(core);
      const verdict = yield* core.solve(assumptions, end - core.work);
      if (verdict === "unsatisfiable") yield* this.relax(core, yield* this.shrink(core, core.failedAssumptions()));
      else if (verdict === "satisfied") {
        yield* harvest(core, incumbent);
        const lighter = [...this.weights.values()].filter((weight) => weight < this.stratum);
        this.stratum = Math.min(
          lighter.reduce((most, weight) => Math.max(most, weight), 0),
          Math.floor(this.stratum / 2),
        );
      }
    }
    // It earns its turns by closing the gap, and only if its own bound is the best.
    const bound = this.bound(core);
    const isPaying = bound > before && 20 * (bound - before) >= incumbent.cost - bound;
    this.weight = isPaying ? 1 : Math.max(0.7 * this.weight, bound < incumbent.bound ? 0.03 : 0.1);
  }

  private *setUp(): Steps<Core | undefined> {
    const { main, weights } = this;
    const { terms, constant } = costTermsOf(main.lowered);
    const { declaredLower } = main.trail;
    const width = terms.reduce((total, { signed }) => total - declaredLower[signed] - declaredLower[signed ^ 1], 0);
    if (terms.length < LEAST_TERMS || width > LARGEST_TOTAL) {
      this.weight = 0;
      return undefined;
    }
    this.constant = constant;
    for (const { weight, signed, offset } of terms) {
      this.constant += weight * offset;
      const total = weight + (weights.get(signed) ?? 0) - (weights.get(signed ^ 1) ?? 0);
      weights.delete(signed);
      weights.delete(signed ^ 1);
      if (total !== 0) weights.set(total > 0 ? signed : signed ^ 1, Math.abs(total));
      this.stratum = Math.max(this.stratum, Math.abs(total));
    }
    return yield* main.fork();
  }

  /** Only at the root. */
  private bound({ trail }: Core): number {
    let bound = this.constant;
    for (const [signed, weight] of this.weights) bound += weight * trail.rootLower[signed];
    return bound;
  }

  /** Reports the bound, and caps each term by what the gap leaves it. Says whether a better solution may remain. */
  private *harden(core: Core): Steps<boolean> {
    const { incumbent, weights } = this;
    const bound = this.bound(core);
    incumbent.raiseBound(bound);
    const slack = incumbent.cost - 1 - bound;
    for (const [signed, weight] of weights) {
      const most = core.trail.rootLower[signed] + Math.floor(slack / weight);
      if (most < core.trail.upper(signed)) core.addClause([atMost(viewOf(signed), most)]);
    }
    core.network.charge(20 * weights.size);
    return yield* confer(core, incumbent);
  }

  private assumptions({ trail }: Core): Literal[] {
    return [...this.weights]
      .filter(([signed, weight]) => weight >= this.stratum && !trail.isFixed(signed))
      .map(([signed]) => atMost(viewOf(signed), trail.lower[signed]));
  }

  /** Drops the assumptions of a core that a very short search shows to be needless. */
  private *shrink(core: Core, found: Literal[]): Steps<Literal[]> {
    let kept = found;
    if (found.length < 2 || found.length > MOST_SHRUNK) return found;
    const weightOf = ({ signed }: Literal): number => this.weights.get(signed ^ 1) ?? 0;
    for (const { signed } of found.toSorted((left, right) => weightOf(left) - weightOf(right))) {
      const rest = kept.filter((literal) => literal.signed !== signed);
      if (rest.length === kept.length || rest.length === 0) continue;
      const verdict = yield* core.solveWithin(CONFLICTS_PER_SHRINKING, rest);
      if (verdict === "unsatisfiable") kept = core.failedAssumptions();
    }
    return kept;
  }

  /** At least one of a core's terms is greater than was assumed. */
  private *relax(core: Core, assumed: readonly Literal[]): Steps<void> {
    const { weights } = this;
    const { encoder } = core.lowered;
    core.addClause(assumed.map(not));
    if (!(yield* core.propagateRoot()) || assumed.some((literal) => core.trail.fails(literal))) return;
    const members = assumed.map(({ signed, bound }) => ({ signed: signed ^ 1, offset: bound }));
    const width = members.reduce((total, member) => total + encoder.max(member), 0);
    const moved = members.reduce((least, { signed }) => Math.min(least, weights.get(signed) as number), Infinity);
    const most = Math.max(Math.min(width, Math.floor((this.incumbent.cost - this.bound(core)) / moved)), 1);
    if (most > LARGEST_TOTAL) return;
    const total = core.trail.addVariable(1, most);
    for (const { signed, offset } of members) {
      const left = (weights.get(signed) as number) - moved;
      this.constant -= moved * offset;
      if (left > 0) weights.set(signed, left);
      else weights.delete(signed);
    }
    weights.set(total, moved);
    postEqual([...members.map((member) => times(1, member)), times(-1, viewOf(total))], 0, TRUE, encoder);
    core.grow();
  }
}
