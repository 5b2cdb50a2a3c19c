import type { Signed } from "./literals.js";
import type { Explainer, Subscribe } from "./propagator.js";
import { BY_DISEQUALITY, BY_EXPLAINER, BY_VALUE_FLAG, EQUALITIES, reasonOf } from "./reasons.js";
import { FIRST_ROOM, Lists, type LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";
import { FLAGS_OF_VARIABLE, OWNER_OF_FLAG } from "./subscribers.js";
import type { Trail } from "./trail.js";

const NO_FLAG = 0;
const REASON = reasonOf(BY_EXPLAINER, EQUALITIES);

/**
 * Holes in domains. A variable that needs them gets a Boolean flag for each of its values, which is 1 exactly when the
 * variable has that value. The flags of one variable are consecutive, so a value's flag is found by arithmetic.
 */
export class Equalities implements Explainer {
  /** By signed variable with flags: the flag of its least value. */
  private firstFlags: Int32Array = new Int32Array(FIRST_ROOM);
  /** By signed variable with flags: that least value. By flag: the value that it stands for. */
  private values: Numbers;
  /** By flag: its variable. */
  private owners: Int32Array = new Int32Array(FIRST_ROOM);
  /** By variable with flags: pairs of a signed variable with flags and a shift. That one never equals this plus the shift. */
  private readonly disequalities: Lists;
  /** By variable with flags: how many of them have not been heard to be cleared. */
  private sizes: Int32Array = new Int32Array(FIRST_ROOM);
  visits = 0;
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    this.trail = trail;
    this.values = new Store(FIRST_ROOM);
    this.disequalities = new Lists(Store);
  }

  /** Makes it safe to ask about any of so many signed variables. */
  allowVariables(signedCount: number): void {
    this.firstFlags = withRoom(this.firstFlags, signedCount);
    this.values = withRoom(this.values, signedCount);
    this.owners = withRoom(this.owners, signedCount);
  }

  hasFlags(signed: Signed): boolean {
    return signed < this.firstFlags.length && this.firstFlags[signed] !== NO_FLAG;
  }

  /** The variable that a flag belongs to; 0 for any other variable. */
  ownerOf(flag: Signed): Signed {
    return this.owners[flag];
  }

  /** Adds the flags of a variable that is not fixed. */
  addFlags(signed: Signed): void {
    const { trail } = this;
    const variable = signed & ~1;
    const min = trail.lower[variable];
    const max = trail.upper(variable);
    const first = trail.signedCount;
    this.disequalities.allowKeys((variable >> 1) + 1);
    this.allowVariables(first + 2 * (max - min + 1));
    for (let value = min; value <= max; value++) {
      const flag = trail.addVariable(0, 1);
      this.owners[flag] = this.owners[flag + 1] = variable;
      this.values[flag] = value;
      trail.subscribers[flag] = trail.subscribers[flag + 1] = OWNER_OF_FLAG;
    }
    trail.subscribers[variable] |= FLAGS_OF_VARIABLE;
    trail.subscribers[variable + 1] |= FLAGS_OF_VARIABLE;
    this.sizes = withRoom(this.sizes, (variable >> 1) + 1);
    this.sizes[variable >> 1] = max - min + 1;
    this.firstFlags[variable] = first;
    this.values[variable] = min;
    this.firstFlags[variable + 1] = trail.signedCount - 2;
    this.values[variable + 1] = 0 - max;
  }

  /** Two signed variables with flags do not add up to `total`. This stands for a clause for each value. */
  keepApart(left: Signed, right: Signed, total: number): void {
    this.addDisequality(left, right, total);
    this.addDisequality(right, left, total);
  }

  /** The flag for a value that was within the variable's bounds when its flags were added. */
  flagOf(signed: Signed, value: number): Signed {
    const steps = (value - this.values[signed]) << 1;
    return (signed & 1) === 0 ? this.firstFlags[signed] + steps : this.firstFlags[signed] - steps;
  }

  /** Whether a variable may still take a value. */
  allows(signed: Signed, value: number): boolean {
    const { lower } = this.trail;
    if (value < lower[signed] || value + lower[signed ^ 1] > 0) return false;
    return this.firstFlags[signed] === NO_FLAG || lower[this.flagOf(signed, value) ^ 1] < 0;
  }

  /** Takes a value from a variable that has flags or only two values. The author explains it, with `explainRemoval`. */
  remove(signed: Signed, value: number, detail: number): boolean {
    const { trail } = this;
    if (this.hasFlags(signed)) return trail.infer(this.flagOf(signed, value) ^ 1, 0, detail);
    return value === trail.lower[signed]
      ? trail.infer(signed, value + 1, detail)
      : trail.infer(signed ^ 1, 1 - value, detail);
  }

  /** A removal by a bound rests on the bound before it. */
  explainRemoval(entry: number, bound: number, premises: LiteralStack): void {
    const signed = this.trail.signed[entry];
    if (this.owners[signed] === 0) premises.push(signed, bound - 1);
  }

  /** Whether a variable had lost a value before an entry was made. If so, pushes a literal that says it. */
  wasLost(signed: Signed, value: number, entry: number, premises?: LiteralStack): boolean {
    const { trail } = this;
    const hasFlag = this.hasFlags(signed) && value >= this.values[signed] && value + this.values[signed ^ 1] <= 0;
    if (hasFlag && trail.lowerBefore(this.flagOf(signed, value) ^ 1, entry) === 0)
      premises?.push(this.flagOf(signed, value) ^ 1, 0);
    else if (trail.lowerBefore(signed, entry) > value) premises?.push(signed, value + 1);
    else if (trail.lowerBefore(signed ^ 1, entry) + value > 0) premises?.push(signed ^ 1, 1 - value);
    else return false;
    return true;
  }

  /** Subscribes to every change of a variable's domain. */
  subscribeToValues(signed: Signed, subscribe: Subscribe, tag?: number): void {
    const { trail } = this;
    subscribe(signed, tag);
    subscribe(signed ^ 1, tag);
    if (!this.hasFlags(signed)) return;
    for (let value = trail.lower[signed] + 1; value < trail.upper(signed); value++)
      subscribe(this.flagOf(signed, value) ^ 1, tag);
  }

  /** How many values a variable may still take. Only once every rise has been announced. */
  sizeOf(signed: Signed): number {
    const { lower } = this.trail;
    return this.firstFlags[signed] === NO_FLAG ? 1 - lower[signed ^ 1] - lower[signed] : this.sizes[signed >> 1];
  }

  /** Counts a flag that was set or cleared; with a `change` of 1, takes that back. */
  count(flag: Signed, change: 1 | -1): void {
    this.sizes[this.owners[flag] >> 1] += change * (flag & 1);
  }

  /** After a variable with flags rose from `before` to `after`: clears the flags that it passed. */
  onBound(signed: Signed, before: number, after: number): boolean {
    const { trail } = this;
    const reason = reasonOf(BY_VALUE_FLAG, signed);
    for (let value = Math.max(before, this.values[signed]); value < after; value++) {
      if (!trail.raise(this.flagOf(signed, value) ^ 1, 0, reason, value + 1)) return false;
    }
    return after < trail.lower[signed] || this.skipHoles(signed);
  }

  /** After a flag was set or cleared. */
  onFlag(flag: Signed): boolean {
    const { trail } = this;
    const variable = this.owners[flag];
    const value = this.values[flag & ~1];
    if ((flag & 1) === 0) {
      const reason = reasonOf(BY_VALUE_FLAG, flag);
      return (
        trail.raise(variable, value, reason, 1) &&
        trail.raise(variable + 1, 0 - value, reason, 1) &&
        this.excludeFromNeighbours(variable, value, reasonOf(BY_DISEQUALITY, flag))
      );
    }
    if (trail.lower[variable] === value) return this.skipHoles(variable);
    return trail.lower[variable + 1] + value !== 0 || this.skipHoles(variable + 1);
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    const signed = this.trail.signed[entry];
    const variable = this.owners[signed];
    if (variable !== 0) {
      premises.push(variable, this.values[signed]);
      premises.push(variable + 1, 0 - this.values[signed]);
      return;
    }
    const from = this.trail.details[entry];
    premises.push(signed, from);
    for (let value = from; value < bound; value++) premises.push(this.flagOf(signed, value) ^ 1, 0);
  }

  private addDisequality(own: Signed, other: Signed, total: number): void {
    const position = this.disequalities.extend(own >> 1, 2);
    this.disequalities.data[position] = own & 1 ? other : other ^ 1;
    this.disequalities.data[position + 1] = own & 1 ? total : 0 - total;
  }

  private excludeFromNeighbours(variable: Signed, value: number, reason: number): boolean {
    const { trail, disequalities } = this;
    for (
      let index = disequalities.start(variable >> 1), end = disequalities.end(variable >> 1);
      index < end;
      index += 2
    ) {
      const neighbour = disequalities.data[index] | 0;
      const excluded = value + disequalities.data[index + 1];
      this.visits++;
      if (this.allows(neighbour, excluded) && !trail.raise(this.flagOf(neighbour, excluded) ^ 1, 0, reason, 1))
        return false;
    }
    return true;
  }

  /** Moves a bound past cleared flags, and sets the flag of a variable that is then fixed. */
  private skipHoles(signed: Signed): boolean {
    const { trail } = this;
    const from = trail.lower[signed];
    const last = trail.upper(signed);
    let value = from;
    while (value <= last && trail.lower[this.flagOf(signed, value) ^ 1] === 0) value++;
    if (!trail.raise(signed, value, REASON, from)) return false;
    return value < last || trail.raise(this.flagOf(signed, value), 1, REASON, 0);
  }
}
