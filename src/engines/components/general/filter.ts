import { appendValue, type Domain, intersect, interval } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import type { View } from "../../../propagation/literals.js";
import type { Network } from "../../../propagation/network.js";
import type { Lowered } from "../../lowering/lower.js";

const WORK_PER_READING = 30;

/**
 * The propagation network, seen only as a filter on the problem's own variables: what it removes is in no solution of
 * the whole problem. Its helper variables are never decided, and nothing rests on what it leaves.
 */
export class Filter {
  readonly network: Network;
  private readonly views: readonly View[];
  /** By variable of the network: the last round in which it lost a value. */
  private readonly changedIn: Float64Array;
  private round = 0;
  private steps = 0;

  constructor({ network, variables }: Lowered) {
    this.network = network;
    this.views = variables;
    this.changedIn = new Float64Array(network.trail.signedCount >> 1);
  }

  get work(): number {
    return this.network.work + this.steps;
  }

  /** Decides that a variable lies between two values. Returns false, and decides nothing, if its bounds forbid that. */
  confine(variable: NodeId, min: number, max: number): boolean {
    const { trail } = this.network;
    const { signed, offset } = this.views[variable];
    if (min - offset > trail.upper(signed) || max - offset < trail.lower[signed]) return false;
    if (min - offset > trail.lower[signed]) trail.decide(signed, min - offset);
    if (max - offset < trail.upper(signed)) trail.decide(signed ^ 1, offset - max);
    return true;
  }

  /** Finds the variables that have lost a value above a level. Until it is first called, all count as changed. */
  findChanges(level: number): void {
    const { trail, equalities } = this.network;
    this.round++;
    if (trail.level === level) return;
    const first = trail.levelStarts[level + 1];
    for (let entry = first; entry < trail.size; entry++) {
      const signed = trail.signed[entry];
      this.changedIn[signed >> 1] = this.changedIn[equalities.ownerOf(signed) >> 1] = this.round;
    }
    this.steps += 2 * (trail.size - first);
  }

  hasChanged(variable: NodeId): boolean {
    return this.changedIn[this.views[variable].signed >> 1] === this.round;
  }

  /** The members of `domain` that a variable may still take. */
  remaining(variable: NodeId, domain: Domain): Domain {
    const { trail, equalities } = this.network;
    const { signed, offset } = this.views[variable];
    const bounded = intersect(domain, interval(trail.lower[signed] + offset, trail.upper(signed) + offset));
    this.steps += WORK_PER_READING + domain.length;
    if (!equalities.hasFlags(signed)) return bounded;
    const kept: number[] = [];
    for (let index = 0; index < bounded.length; index += 2) {
      for (let value = bounded[index]; value <= bounded[index + 1]; value++) {
        this.steps += 3;
        if (equalities.allows(signed, value - offset)) appendValue(kept, value);
      }
    }
    return kept;
  }
}
