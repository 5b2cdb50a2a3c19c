import { type Literal, type Signed, ZERO } from "./literals.js";
import { LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";

// Why a bound was raised: a kind in the low two bits of a number, a reference above them, and one number of detail.
/** The reference is a clause. */
export const BY_CLAUSE = 0;
/** The reference is a signed variable, and the detail its bound: that literal alone implied it. */
export const BY_LITERAL = 1;
/** The reference is an `Explainer`, which is only asked if a conflict needs to know. */
export const BY_EXPLAINER = 2;
/** The reference and the detail are where its literals begin and end in `premises`. */
const BY_PREMISES = 3;
export const BY_DECISION = -1;

export function reasonOf(kind: number, reference: number): number {
  return (reference << 2) | kind;
}

export const NO_ENTRY = -1;

/**
 * The current bounds, and every change since the root in order. An entry links to the one before it for the same signed
 * variable, so an earlier bound can be looked up, and a wide range costs no more than a narrow one.
 */
export class Trail {
  /** By signed variable: the bound now, at the root, and the entry that set it. */
  lower: Numbers;
  rootLower: Numbers;
  latest: Int32Array = new Int32Array(64);
  signedCount = 0;

  /** By entry. The one at `size` describes the last `raise` that failed. */
  signed: Int32Array = new Int32Array(256);
  before: Numbers;
  after: Numbers;
  previous: Int32Array = new Int32Array(256);
  levels: Int32Array = new Int32Array(256);
  reasons: Int32Array = new Int32Array(256);
  details: Numbers;
  size = 0;

  /** The number of decisions. */
  level = 0;
  /** By level, counting from 1: its first entry, which is its decision. */
  levelStarts: Int32Array = new Int32Array(64);
  readonly premises: LiteralStack;
  private premiseStarts: Int32Array = new Int32Array(64);
  /** Where the premises of the next `conclude` begin. */
  private openPremises = 0;

  constructor(Store: NumbersType) {
    this.lower = new Store(64);
    this.rootLower = new Store(64);
    this.before = new Store(256);
    this.after = new Store(256);
    this.details = new Store(256);
    this.premises = new LiteralStack(Store);
    this.addVariable(0, 0);
  }

  addVariable(min: number, max: number): Signed {
    const signed = this.signedCount;
    this.signedCount += 2;
    if (this.signedCount > this.lower.length) {
      this.lower = withRoom(this.lower, this.signedCount);
      this.rootLower = withRoom(this.rootLower, this.signedCount);
      this.latest = withRoom(this.latest, this.signedCount);
    }
    this.lower[signed] = this.rootLower[signed] = min;
    this.lower[signed + 1] = this.rootLower[signed + 1] = 0 - max;
    this.latest[signed] = this.latest[signed + 1] = NO_ENTRY;
    return signed;
  }

  upper(signed: Signed): number {
    return 0 - this.lower[signed ^ 1];
  }

  isFixed(signed: Signed): boolean {
    return this.lower[signed] + this.lower[signed ^ 1] === 0;
  }

  holds({ signed, bound }: Literal): boolean {
    return this.lower[signed] >= bound;
  }

  fails({ signed, bound }: Literal): boolean {
    return this.upper(signed) < bound;
  }

  /** Makes `signed >= bound` hold. Returns false, changing no bound, if it cannot. */
  raise(signed: Signed, bound: number, reason: number, detail: number): boolean {
    const { lower } = this;
    if (bound <= lower[signed]) return true;
    const entry = this.size;
    this.signed[entry] = signed;
    this.reasons[entry] = reason;
    this.details[entry] = detail;
    if (bound + lower[signed ^ 1] > 0) return false;
    this.before[entry] = lower[signed];
    this.after[entry] = bound;
    this.previous[entry] = this.latest[signed];
    this.levels[entry] = this.level;
    this.latest[signed] = entry;
    lower[signed] = bound;
    if (++this.size === this.signed.length) this.grow();
    return true;
  }

  /** Adds a literal that holds to the premises of the next `conclude`. */
  given(signed: Signed, bound: number): void {
    if (bound > this.rootLower[signed]) this.premises.push(signed, bound);
  }

  givenLower(signed: Signed): void {
    this.given(signed, this.lower[signed]);
  }

  givenBounds(signed: Signed): void {
    this.givenLower(signed);
    this.givenLower(signed ^ 1);
  }

  /** `raise`, with what was `given` as the reason. */
  conclude(signed: Signed, bound: number): boolean {
    const start = this.openPremises;
    if (bound <= this.lower[signed]) this.premises.size = start;
    this.openPremises = this.premises.size;
    return this.raise(signed, bound, reasonOf(BY_PREMISES, start), this.premises.size);
  }

  /** Reports that what was `given` cannot all hold. */
  contradict(): boolean {
    return this.conclude(ZERO, 1);
  }

  /** Opens a level with a literal that neither holds nor fails. */
  decide(signed: Signed, bound: number): void {
    this.level++;
    if (this.level === this.levelStarts.length) {
      this.levelStarts = withRoom(this.levelStarts, this.level + 1);
      this.premiseStarts = withRoom(this.premiseStarts, this.level + 1);
    }
    this.levelStarts[this.level] = this.size;
    this.premiseStarts[this.level] = this.premises.size;
    this.raise(signed, bound, BY_DECISION, 0);
  }

  /** Undoes the levels above `level`, of which there must be one. */
  backtrack(level: number): void {
    const { lower, latest, signed, before, previous } = this;
    const kept = this.levelStarts[level + 1];
    for (let entry = this.size - 1; entry >= kept; entry--) {
      lower[signed[entry]] = before[entry];
      latest[signed[entry]] = previous[entry];
    }
    this.size = kept;
    this.level = level;
    this.openPremises = this.premises.size = this.premiseStarts[level + 1];
  }

  /** At level 0: makes the current bounds the root's, and forgets how they came about. */
  settleRoot(): void {
    for (let entry = 0; entry < this.size; entry++) {
      const signed = this.signed[entry];
      this.rootLower[signed] = this.lower[signed];
      this.latest[signed] = NO_ENTRY;
    }
    this.size = this.openPremises = this.premises.size = 0;
  }

  /** The entry that first made a literal hold; NO_ENTRY if it holds at the root. */
  entryOf(signed: Signed, bound: number): number {
    let entry = this.latest[signed];
    while (entry !== NO_ENTRY && this.before[entry] >= bound) entry = this.previous[entry];
    return entry;
  }

  /** The lower bound just before an entry was made. */
  lowerBefore(signed: Signed, moment: number): number {
    let bound = this.lower[signed];
    for (let entry = this.latest[signed]; entry >= moment; entry = this.previous[entry]) bound = this.before[entry];
    return bound;
  }

  private grow(): void {
    const size = this.size + 1;
    this.signed = withRoom(this.signed, size);
    this.before = withRoom(this.before, size);
    this.after = withRoom(this.after, size);
    this.previous = withRoom(this.previous, size);
    this.levels = withRoom(this.levels, size);
    this.reasons = withRoom(this.reasons, size);
    this.details = withRoom(this.details, size);
  }
}
