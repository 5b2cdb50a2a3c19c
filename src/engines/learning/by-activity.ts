import type { Random } from "../../model/random.js";
import type { Network } from "../../propagation/network.js";
import type { Trail } from "../../propagation/trail.js";
import { ActivityHeap } from "./activity.js";
import type { Witness } from "./analysis.js";

const DECAY = 0.93;
const MOST_STEPPED = 500;
/** A wide variable is in many conflicts, each about another of its bounds, so each says less than one about a Boolean. */
const LEAST_WEIGHT = 0.05;

/**
 * Branches on the variable that recent conflicts involved most, towards its phase: the value that it had in the best
 * solution, or else when it was last fixed.
 */
export class ActivityBrancher implements Witness {
  /** Whether conflicts change the ranking. */
  isListening = true;
  private readonly trail: Trail;
  private readonly network: Network;
  private readonly heap: ActivityHeap;
  /** By variable. The pivot is the bound that its last conflict turned on: the least value above that divide. */
  private readonly phases: Float64Array;
  private readonly pivots: Float64Array;
  private arePhasesKept = false;
  /** If set, only these variables are branched on. */
  private eligible: Uint8Array | undefined;

  constructor(network: Network, random: Random | undefined) {
    const { trail } = network;
    const count = trail.signedCount >> 1;
    this.trail = trail;
    this.network = network;
    this.heap = new ActivityHeap(count);
    this.phases = new Float64Array(count);
    this.pivots = new Float64Array(count).fill(Infinity);
    for (let variable = 0; variable < count; variable++) {
      this.phases[variable] = trail.lower[2 * variable];
      this.heap.activities[variable] = (random ? random.next() : 1 - variable / count) * 1e-6;
    }
    this.restrictTo(undefined);
  }

  get activities(): Float64Array {
    return this.heap.activities;
  }

  restrictTo(eligible: Uint8Array | undefined): void {
    this.eligible = eligible;
    this.heap.clear();
    for (let variable = 0; variable < this.phases.length; variable++)
      if (!eligible || eligible[variable] === 1) this.heap.insert(variable);
  }

  /** Makes a signed variable's least value its phase. */
  preferLow(signed: number): void {
    this.phases[signed >> 1] = signed & 1 ? this.trail.upper(signed ^ 1) : this.trail.lower[signed];
  }

  onLiteral(signed: number, bound: number): void {
    const width = 0 - this.trail.rootLower[signed] - this.trail.rootLower[signed ^ 1];
    // A listing goes through every value anyway, and does so in fewer steps by halving ranges than flag by flag.
    const weight = width <= 2 || this.eligible ? 1 : Math.max(2 / width, LEAST_WEIGHT);
    if (this.isListening) this.heap.bump(signed >> 1, weight);
    this.pivots[signed >> 1] = (signed & 1) === 0 ? bound : 1 - bound;
  }

  onConflict(): void {
    if (this.isListening) this.heap.decay(DECAY);
  }

  /** Keeps these values as the phases, until the next such call. */
  keepPhases(phaseOf: (variable: number) => number): void {
    for (let variable = 0; variable < this.phases.length; variable++) this.phases[variable] = phaseOf(variable);
    this.arePhasesKept = true;
  }

  /** Must be called before the levels above `level` are undone. */
  onBacktrack(level: number): void {
    const { trail, heap, phases, eligible } = this;
    const { lower, signed } = trail;
    for (let entry = trail.levelStarts[level + 1]; entry < trail.size; entry++) {
      const variable = signed[entry] >> 1;
      if (lower[2 * variable] + lower[2 * variable + 1] !== 0) continue;
      if (!this.arePhasesKept) phases[variable] = lower[2 * variable];
      if (eligible === undefined || eligible[variable] === 1) heap.insert(variable);
    }
  }

  /** Makes a decision, unless every eligible variable is fixed. */
  decide(): boolean {
    const { trail, heap } = this;
    while (heap.top >= 0 && trail.isFixed(2 * heap.top)) heap.removeTop();
    if (heap.top < 0) return false;
    this.decideOn(heap.top);
    return true;
  }

  /** Splits a variable's values at its pivot, or else at its phase, and takes the side that the phase is on. */
  decideOn(variable: number): void {
    const { trail } = this;
    const signed = 2 * variable;
    if (this.network.equalities.ownerOf(signed) !== 0 && !this.network.isSummed(signed)) {
      // Taking a value decides far more than refusing it does. A flag that is counted keeps its phase, and the count its balance.
      trail.decide(signed, 1);
      return;
    }
    const min = trail.lower[signed];
    const max = trail.upper(signed);
    const phase = Math.min(Math.max(this.phases[variable], min), max);
    let pivot = this.pivots[variable];
    // A wide variable that has failed at its phase before would go on failing one value at a time.
    if (pivot !== Infinity && max - min > MOST_STEPPED && (pivot <= min + 1 || pivot >= max))
      pivot = min + Math.ceil(max / 2 - min / 2);
    else if (pivot <= min || pivot > max) pivot = phase > min ? phase : min + 1;
    if (phase >= pivot) trail.decide(signed, pivot);
    else trail.decide(signed + 1, 1 - pivot);
  }
}
