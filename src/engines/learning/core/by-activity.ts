import { Random } from "../../../model/numbers/random.js";
import type { Signed } from "../../../propagation/literals.js";
import type { Network } from "../../../propagation/network.js";
import { withRoom } from "../../../propagation/storage.js";
import type { Trail } from "../../../propagation/trail.js";
import type { Parameters } from "../parameters.js";
import { ActivityHeap } from "./activity-heap.js";

const MOST_STEPPED = 500;
/** A wide variable is in many conflicts, each about another of its bounds, so each says less than one about a Boolean. */
const LEAST_WEIGHT = 0.05;

/**
 * Branches on the variable that recent conflicts involved most, towards its phase: its target if targets are being
 * followed, and else the value that it had when it was last fixed.
 */
export class ActivityBrancher {
  /** Whether conflicts change the ranking. */
  isListening = true;
  isFollowingTargets = false;
  hasTargets = false;
  private readonly trail: Trail;
  private readonly network: Network;
  private readonly parameters: Parameters;
  private random: Random | undefined;
  private readonly heap: ActivityHeap = new ActivityHeap();
  private count = 0;
  /** By variable. The pivot is the bound that its last conflict turned on: the least value above that divide. */
  private saved: Float64Array = new Float64Array(0);
  private targets: Float64Array = new Float64Array(0);
  private pivots: Float64Array = new Float64Array(0);
  /** If set, these variables come first. The others are then taken in order, from `firstOpen` on. */
  private leading: Uint8Array | undefined;
  private firstOpen: Signed = 0;

  constructor(network: Network, parameters: Parameters) {
    this.trail = network.trail;
    this.network = network;
    this.parameters = parameters;
    this.forget();
  }

  /** Goes back to how it was made: no conflict or solution has any say. Only at the root. */
  forget(): void {
    const { seed } = this.parameters;
    this.random = seed === 0 ? undefined : new Random(seed);
    this.isListening = true;
    this.isFollowingTargets = this.hasTargets = false;
    this.leading = undefined;
    this.count = this.firstOpen = 0;
    this.heap.forget();
    this.grow();
  }

  activityOf(signed: Signed): number {
    return this.heap.activities[signed >> 1];
  }

  /** The value that a decision on a signed variable leads towards. It may lie outside the current bounds. */
  phaseOf(signed: Signed): number {
    const phase = (this.isFollowingTargets ? this.targets : this.saved)[signed >> 1];
    return signed & 1 ? 0 - phase : phase;
  }

  /** Takes in the variables that the network has gained. */
  grow(): void {
    const { trail, heap, random } = this;
    const count = trail.signedCount >> 1;
    this.saved = withRoom(this.saved, count);
    this.targets = withRoom(this.targets, count);
    this.pivots = withRoom(this.pivots, count);
    heap.allow(count);
    for (let variable = this.count; variable < count; variable++) {
      this.saved[variable] = this.targets[variable] = trail.lower[2 * variable];
      this.pivots[variable] = Infinity;
      heap.activities[variable] = (random ? random.next() : 1 - variable / count) * 1e-6;
      heap.insert(variable);
    }
    this.count = count;
  }

  /** By variable: 1 for those that are decided before any other. */
  restrictTo(leading: Uint8Array | undefined): void {
    if (leading === this.leading) return;
    this.leading = leading;
    this.firstOpen = 0;
    this.heap.clear();
    for (let variable = 0; variable < this.count; variable++)
      if (!leading || leading[variable] === 1) this.heap.insert(variable);
  }

  /** Makes a signed variable's least value its phase. */
  preferLow(signed: Signed): void {
    const least = this.trail.lower[signed];
    this.saved[signed >> 1] = this.targets[signed >> 1] = signed & 1 ? 0 - least : least;
  }

  setTargets(targetOf: (variable: number) => number): void {
    for (let variable = 0; variable < this.count; variable++) {
      const target = targetOf(variable);
      if (!Number.isNaN(target)) this.targets[variable] = target;
    }
    this.network.charge(this.count);
    this.isFollowingTargets = this.hasTargets = true;
  }

  /** Goes on from the targets, but lets the phases drift from them as they are saved. */
  driftFromTargets(): void {
    this.saved.set(this.targets);
    this.isFollowingTargets = false;
  }

  /** Hears of a literal that took part in a conflict. */
  onLiteral(signed: Signed, bound: number): void {
    const { rootLower } = this.trail;
    const width = 0 - rootLower[signed] - rootLower[signed ^ 1];
    // A listing goes through every value anyway, and does so in fewer steps by halving ranges than flag by flag.
    const weight = width <= 2 || this.leading ? 1 : Math.max(2 / width, LEAST_WEIGHT);
    if (this.isListening) this.heap.bump(signed >> 1, weight);
    this.pivots[signed >> 1] = (signed & 1) === 0 ? bound : 1 - bound;
  }

  onConflict(): void {
    if (this.isListening) this.heap.decay(this.parameters.activityDecay);
  }

  /** Must be called before the entries from `first` on are undone. */
  onUndo(first: number): void {
    const { trail, heap, saved, leading } = this;
    const { lower, signed } = trail;
    for (let entry = first; entry < trail.size; entry++) {
      const variable = signed[entry] >> 1;
      if (lower[2 * variable] + lower[2 * variable + 1] !== 0) continue;
      saved[variable] = lower[2 * variable];
      if (leading === undefined || leading[variable] === 1) heap.insert(variable);
    }
    this.firstOpen = 0;
  }

  /** Makes a decision, unless every variable is fixed. */
  decide(): boolean {
    const { trail, heap } = this;
    // Emptying the heap one by one would take longer than the rest of an easy search, and then it would have to be filled again.
    for (let removed = 0; heap.top >= 0 && trail.isFixed(2 * heap.top); removed++) {
      if (removed === 8 && !this.findOpen()) return false;
      // By now the removing has cost as much as a look at every variable will.
      if (removed === this.count >> 4 && removed > 8 && !this.findOpen(true)) return false;
      heap.removeTop();
    }
    if (heap.top < 0 && !this.findOpen()) return false;
    this.decideOn(heap.top >= 0 ? 2 * heap.top : this.firstOpen);
    return true;
  }

  private findOpen(isPaidFor = this.heap.top < 0): boolean {
    const { trail } = this;
    let signed = this.firstOpen;
    // Between two conflicts this may only cover so much, or it would cost more than it saves.
    const end = !isPaidFor && trail.size - trail.settled < this.count >> 2 ? signed : trail.signedCount;
    while (signed < end && trail.isFixed(signed)) signed += 2;
    this.firstOpen = signed;
    return signed < trail.signedCount;
  }

  /** Splits a variable's values at its pivot, or else at its phase, and takes the side that the phase is on. */
  private decideOn(signed: Signed): void {
    const { trail, network } = this;
    if (network.refresh(signed)) return;
    const owner = network.equalities.ownerOf(signed);
    if (owner !== 0 && !network.isSummed(signed)) {
      // Taking a value decides far more than refusing it does, so a flag is always set: that of its variable's target, if it
      // can be. A flag that is counted keeps its phase instead, and the count its balance.
      const target = this.phaseOf(owner);
      const isOnTarget = this.isFollowingTargets && network.equalities.allows(owner, target);
      trail.decide(isOnTarget ? network.equalities.flagOf(owner, target) : signed, 1);
      return;
    }
    const min = trail.lower[signed];
    const max = trail.upper(signed);
    const phase = Math.min(Math.max(this.phaseOf(signed), min), max);
    let pivot = this.pivots[signed >> 1];
    // A wide variable that has failed at its phase before would go on failing one value at a time.
    if (pivot !== Infinity && max - min > MOST_STEPPED && (pivot <= min + 1 || pivot >= max))
      pivot = min + Math.ceil(max / 2 - min / 2);
    else if (pivot <= min || pivot > max) pivot = phase > min ? phase : min + 1;
    if (phase >= pivot) trail.decide(signed, pivot);
    else trail.decide(signed + 1, 1 - pivot);
  }
}
