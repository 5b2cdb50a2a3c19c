import type { Inequalities } from "../../encoding/inequalities.js";
import { type Inequality, type Term, TRUE, times, type View, viewOf } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import type { Incumbent } from "../incumbent.js";
import type { Core } from "../learning/core/core.js";
import type { Outcomes, Strategy } from "../learning/strategies/strategy.js";
import type { Lowered } from "../lowering/lower.js";
import { Descent } from "./descent.js";

/** A sum is worth forming once this much of the excess is unavoidable. */
const CONVINCING_SHARE = 0.7;
/** The weights of a sum stay within 32 bits, and its totals exact. */
const LARGEST_WEIGHT = 2 ** 24;
const LARGEST_TOTAL = 2 ** 50;
const OPERATIONS_PER_UNIT = 4;

/** A variable with flags has exactly one of them set, and is the sum of their values. */
function addFlagEquations({ trail, equalities }: Network, inequalities: Inequalities): void {
  const isUsed = new Uint8Array(trail.signedCount);
  for (const { terms } of inequalities.all) for (const { signed } of terms) isUsed[signed & ~1] = 1;
  for (let signed = 2; signed < trail.signedCount && !inequalities.isFull; signed += 2) {
    if (!equalities.hasFlags(signed)) continue;
    const min = trail.lower[signed];
    const flags = Array.from({ length: trail.upper(signed) - min + 1 }, (_, step) => ({
      signed: equalities.flagOf(signed, min + step),
      offset: 0,
    }));
    if (!flags.some((flag) => isUsed[flag.signed] === 1)) continue;
    inequalities.addEquation(
      flags.map((flag) => times(1, flag)),
      1,
    );
    if (isUsed[signed] === 1)
      inequalities.addEquation(
        [...flags.map((flag, step) => times(step, flag)), times(-1, { signed, offset: -min })],
        0,
      );
  }
}

/**
 * Finds what only shows when conditions are added up, such as more shifts than staff, which clause learning takes
 * exponentially long to see. Floating point only proposes the multipliers: they are then made whole, and the sum is exact.
 *
 * With a cost, the cost is held at its lower bound. Each sum that rules that out raises the bound, until none does. The
 * last sum then says what each choice adds to the least cost, and is kept as a constraint.
 */
class Adder {
  work = 0;
  private readonly network: Network;
  private readonly cost: View | undefined;
  private readonly inequalities: readonly Inequality[];
  private readonly descent: Descent;
  private latest: Inequality | undefined;
  /** The greatest cost allowed when nothing more was found. A lower one narrows the box, and is worth another look. */
  private restsAt: number | undefined;

  /** Only at the root, after propagation; and likewise `advance`. */
  constructor({ network, encoder: { inequalities } }: Lowered, cost: View | undefined) {
    addFlagEquations(network, inequalities);
    this.network = network;
    this.cost = cost;
    this.inequalities = inequalities.all;
    this.descent = new Descent(
      inequalities.all,
      Float64Array.from(network.trail.lower.subarray(0, network.trail.signedCount)),
    );
    this.work = 10 * this.descent.size;
  }

  /**
   * Works until `work` reaches `until`, or until it has told the network something. When the cost has been raised and can go no
   * further, it returns the real point that has that cost.
   */
  advance(until: number): Float64Array | undefined {
    const { network, descent, cost } = this;
    const { box } = descent;
    const ceiling = cost ? network.trail.upper(cost.signed) : 0;
    if (this.restsAt === ceiling || this.work >= until) return undefined;
    box.set(network.trail.lower.subarray(0, box.length));
    if (cost) box[cost.signed ^ 1] = -box[cost.signed];
    while (this.work < until) {
      const share = descent.step();
      this.work += Math.ceil(descent.size / OPERATIONS_PER_UNIT);
      if (Number.isNaN(share)) {
        const { latest } = this;
        this.restsAt = ceiling;
        this.latest = undefined;
        if (latest?.terms.length) network.sums.add(latest, TRUE);
        return latest && descent.point;
      }
      if (share > CONVINCING_SHARE && this.conclude(this.addUp())) break;
    }
    return undefined;
  }

  /** Refutes the network or raises its cost, if the box cannot meet `sum`. Says whether it cannot. */
  private conclude(sum: Inequality): boolean {
    const { box } = this.descent;
    const shortfall = sum.terms.reduce((total, { weight, signed }) => total + weight * box[signed], -sum.limit);
    if (!(shortfall > 0)) return false;
    const relief = sum.terms.find(({ signed }) => (signed ^ 1) === this.cost?.signed);
    const signed = (relief?.signed ?? 0) ^ 1;
    this.network.addClause(relief ? [{ signed, bound: box[signed] + Math.ceil(shortfall / relief.weight) }] : []);
    this.latest = sum;
    return true;
  }

  /** The inequalities added up, with multipliers rounded down to whole numbers. */
  private addUp(): Inequality {
    const { multipliers, box, size } = this.descent;
    const { lower } = this.network.trail;
    const totals = new Float64Array(box.length / 2);
    let magnitude = 0;
    for (const [row, { terms, limit }] of this.inequalities.entries()) {
      magnitude += multipliers[row] * Math.abs(limit);
      for (const { weight, signed } of terms) {
        totals[signed >> 1] += multipliers[row] * weight;
        magnitude += multipliers[row] * weight * Math.max(-lower[signed], -lower[signed ^ 1]);
      }
    }
    const heaviest = totals.reduce((most, total) => Math.max(most, total), 0);
    const scale = Math.min(LARGEST_WEIGHT / heaviest, LARGEST_TOTAL / magnitude);
    let limit = 0;
    totals.fill(0);
    for (const [row, inequality] of this.inequalities.entries()) {
      const multiplier = Math.floor(scale * multipliers[row]);
      limit += multiplier * inequality.limit;
      for (const { weight, signed } of inequality.terms)
        totals[signed >> 1] += multiplier * (signed & 1 ? -weight : weight);
    }
    const terms: Term[] = [];
    for (const [variable, total] of totals.entries())
      if (total !== 0) terms.push(times(Math.abs(total), viewOf(2 * variable + Number(total < 0))));
    this.work += 2 * size;
    return { terms, limit };
  }
}

export class Relaxation implements Strategy {
  readonly weight = 1 / 8;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private adder: Adder | undefined;

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
  }

  *turn(allowance: number): Outcomes {
    const { core } = this;
    this.adder ??= new Adder(core.lowered, this.incumbent.isOptimizing ? core.lowered.cost : undefined);
    const { work } = this.adder;
    const cheapest = this.adder.advance(work + Math.min(allowance, 1_500_000));
    if (cheapest) core.setPhases((variable) => Math.round(cheapest[variable]));
    core.network.charge(Math.max(this.adder.work - work, 1000));
    yield;
  }
}
