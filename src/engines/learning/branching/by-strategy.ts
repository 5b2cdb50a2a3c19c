import type { Random } from "../../../model/numbers/random.js";
import type { SearchStrategy } from "../../../model/problem.js";
import type { Equalities } from "../../../propagation/equalities.js";
import type { Signed, View } from "../../../propagation/literals.js";
import { withRoom } from "../../../propagation/storage.js";
import type { Trail } from "../../../propagation/trail.js";
import type { Brancher, Core } from "../core/core.js";

/** Branches as search strategies say: through each in turn, until all of its variables are fixed. */
export class StrategyBrancher implements Brancher {
  private readonly core: Core;
  private readonly trail: Trail;
  private readonly equalities: Equalities;
  private readonly random: Random;
  /** The variables of all the strategies in a row; for each, its strategy, and where that one's variables end. */
  private readonly views: View[] = [];
  private readonly strategies: SearchStrategy[] = [];
  private readonly ends: number[] = [];
  /** By level: the variables before this position were fixed when it was opened. Only up to `validLevel`. */
  private firstOpen: Int32Array = new Int32Array(16);
  private validLevel = -1;
  /** A value that takes two decisions to reach, for want of a flag: its variable, once the first is made. */
  private halfFixed: Signed = -1;

  constructor(core: Core, strategies: readonly SearchStrategy[], random: Random) {
    this.core = core;
    this.trail = core.trail;
    this.equalities = core.network.equalities;
    this.random = random;
    for (const strategy of strategies) {
      const end = this.views.length + strategy.variables.length;
      for (const variable of strategy.variables) {
        this.views.push(core.lowered.variables[variable]);
        this.strategies.push(strategy);
        this.ends.push(end);
      }
    }
    core.network.charge(4 * this.views.length);
  }

  /** Makes it the core's brancher, which then never restarts. Only at the root. */
  takeOver(): void {
    this.core.brancher = this;
    this.onBacktrack(-1);
  }

  onConflict(): boolean {
    return false;
  }

  /** With -1, it forgets what it knew of the root too. */
  onBacktrack(level: number): void {
    this.validLevel = Math.min(this.validLevel, level);
    this.halfFixed = -1;
  }

  /** Makes a decision, unless every variable of the strategies is fixed. */
  decide(): boolean {
    const { trail, views, halfFixed, validLevel } = this;
    this.halfFixed = -1;
    if (halfFixed >= 0 && !trail.isFixed(halfFixed)) {
      if (!this.core.network.refresh(halfFixed)) return this.fix(halfFixed, trail.lower[halfFixed]);
      this.halfFixed = halfFixed;
      return true;
    }
    const known = validLevel < 0 ? 0 : this.firstOpen[validLevel];
    let first = known;
    while (first < views.length && trail.isFixed(views[first].signed)) first++;
    this.firstOpen = withRoom(this.firstOpen, trail.level + 1);
    for (let level = validLevel + 1; level < trail.level; level++) this.firstOpen[level] = known;
    this.firstOpen[trail.level] = first;
    this.validLevel = trail.level;
    return first < views.length && this.branch(this.choose(first), this.strategies[first].value);
  }

  /** Ties go to the earliest variable. */
  private choose(first: number): View {
    const { trail, views } = this;
    const { variable: rule } = this.strategies[first];
    let best = views[first];
    if (rule === "inOrder") return best;
    let leastScore = Infinity;
    for (let index = first; index < this.ends[first]; index++) {
      const score = trail.isFixed(views[index].signed) ? Infinity : this.scoreOf(views[index], rule);
      if (score < leastScore) {
        leastScore = score;
        best = views[index];
      }
    }
    this.core.network.charge(2 * (this.ends[first] - first));
    return best;
  }

  private scoreOf({ signed, offset }: View, rule: SearchStrategy["variable"]): number {
    const { trail, equalities } = this;
    switch (rule) {
      case "mostValues":
        return -equalities.sizeOf(signed);
      case "smallest":
        return trail.lower[signed] + offset;
      case "largest":
        return -trail.upper(signed) - offset;
      case "widestRegret":
        return trail.lower[signed] - this.valueAt(signed, 1);
      case "fewestValuesPerConflict":
        return equalities.sizeOf(signed) / (this.core.activity.activityOf(signed) + 1e-9);
      default:
        return equalities.sizeOf(signed);
    }
  }

  private branch({ signed }: View, rule: SearchStrategy["value"]): boolean {
    const { trail, equalities } = this;
    if (this.core.network.refresh(signed)) return true;
    const min = trail.lower[signed];
    const max = trail.upper(signed);
    const middle = min + Math.floor((max - min) / 2);
    switch (rule) {
      case "min":
        return this.fix(signed, min);
      case "max":
        return this.fix(signed, max);
      case "median":
        return this.fix(signed, this.medianOf(signed));
      case "random":
        return this.fix(signed, this.randomValueOf(signed));
      case "middle": {
        let below = middle;
        let above = max - (middle - min);
        while (!equalities.allows(signed, below) && !equalities.allows(signed, above)) {
          below--;
          above++;
        }
        return this.fix(signed, equalities.allows(signed, below) ? below : above);
      }
      case "lowerHalf":
        trail.decide(signed ^ 1, 0 - middle);
        return true;
      case "upperHalf":
        trail.decide(signed, middle + 1);
        return true;
      case "randomHalf":
        if (this.random.below(2) === 0) trail.decide(signed ^ 1, 0 - middle);
        else trail.decide(signed, middle + 1);
        return true;
      case "firstInterval": {
        let last = equalities.hasFlags(signed) ? min : max;
        while (equalities.allows(signed, last + 1)) last++;
        trail.decide(signed ^ 1, 0 - (last < max ? last : middle));
        return true;
      }
      case "notMedian":
        return this.exclude(signed, this.medianOf(signed));
      case "notRandom":
        return this.exclude(signed, this.randomValueOf(signed));
      case "notMin":
        trail.decide(signed, min + 1);
        return true;
      case "notMax":
        trail.decide(signed ^ 1, 1 - max);
        return true;
    }
  }

  private medianOf(signed: Signed): number {
    return this.valueAt(signed, Math.floor((this.equalities.sizeOf(signed) - 1) / 2));
  }

  private randomValueOf(signed: Signed): number {
    return this.valueAt(signed, this.random.below(this.equalities.sizeOf(signed)));
  }

  /** The value that has `rank` smaller ones left in the domain. */
  private valueAt(signed: Signed, rank: number): number {
    let value = this.trail.lower[signed];
    if (!this.equalities.hasFlags(signed)) return value + rank;
    for (let left = rank; left > 0; ) if (this.equalities.allows(signed, ++value)) left--;
    return value;
  }

  /** Without a flag a value cannot be cut from the middle, so the values below it are tried first. */
  private exclude(signed: Signed, value: number): boolean {
    const { trail, equalities } = this;
    if (equalities.hasFlags(signed)) trail.decide(equalities.flagOf(signed, value) ^ 1, 0);
    else if (value === trail.lower[signed]) trail.decide(signed, value + 1);
    else trail.decide(signed ^ 1, 1 - value);
    return true;
  }

  private fix(signed: Signed, value: number): boolean {
    const { trail, equalities } = this;
    if (equalities.hasFlags(signed)) trail.decide(equalities.flagOf(signed, value), 1);
    else if (value === trail.lower[signed]) trail.decide(signed ^ 1, 0 - value);
    else {
      trail.decide(signed, value);
      this.halfFixed = signed;
    }
    return true;
  }
}
