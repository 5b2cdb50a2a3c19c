import { type Literal, type Signed, ZERO } from "./literals.js";
import { BY_DECISION, BY_EXPLAINER, BY_PREMISES, reasonOf } from "./reasons.js";
import { UndoLog } from "./reversible.js";
import { FIRST_ROOM, LiteralStack, type Numbers, type NumbersType, withRoom } from "./storage.js";

export const NO_ENTRY = -1;

// What a level remembers of the moment before its decision.
const PREMISES_MARK = 0;
const UNDO_MARK = 1;
const MARKS = 2;

/**
 * The current bounds, and every change since the root in order. An entry links to the one before it for the same signed
 * variable, so an earlier bound can be looked up, and a wide range costs no more than a narrow one.
 *
 * Within a scope, what holds at level 0 counts as the root, and so needs no explaining, until the scope is left.
 */
export class Trail {
  /** By signed variable: the bound now, at the root, and when it was added. */
  lower: Numbers;
  rootLower: Numbers;
  declaredLower: Numbers;
  /** By signed variable: the entry that set its bound, and the bits of `subscribers.ts`. */
  latest: Int32Array;
  subscribers: Uint8Array;
  signedCount = 0;

  /** By entry. The one at `size` describes the last `raise` that failed. */
  signed: Int32Array = new Int32Array(FIRST_ROOM);
  before: Numbers;
  after: Numbers;
  previous: Int32Array = new Int32Array(FIRST_ROOM);
  levels: Int32Array = new Int32Array(FIRST_ROOM);
  reasons: Int32Array = new Int32Array(FIRST_ROOM);
  details: Numbers;
  size = 0;
  /** The entries before this made the root of a scope. They are only kept to be undone. */
  settled = 0;
  /** How many rises the root has had, outside any scope. */
  rootRises = 0;

  /** The number of decisions. */
  level = 0;
  /** By level, counting from 1: its first entry, which is its decision. */
  levelStarts: Int32Array = new Int32Array(16);
  /** Runs of premises, each followed by a pair that holds where it began. */
  readonly premises: LiteralStack;
  readonly undoLog: UndoLog = new UndoLog();
  /** Whose inferences `conclude` and `infer` record. */
  author = 0;
  private marks: Int32Array = new Int32Array(16 * MARKS);
  private readonly scopes: { readonly size: number; readonly undoSize: number }[] = [];
  /** Where the premises of the next `conclude` begin. */
  private openPremises = 0;

  constructor(Store: NumbersType, expectedVariables: number) {
    const room = Math.max(2 * expectedVariables + 2, FIRST_ROOM);
    this.lower = new Store(room);
    this.rootLower = new Store(room);
    this.declaredLower = new Store(room);
    this.latest = new Int32Array(room);
    this.subscribers = new Uint8Array(room);
    this.before = new Store(FIRST_ROOM);
    this.after = new Store(FIRST_ROOM);
    this.details = new Store(FIRST_ROOM);
    this.premises = new LiteralStack(Store);
    this.addVariable(0, 0);
  }

  /** Only at the root, outside any scope. */
  addVariable(min: number, max: number): Signed {
    const signed = this.signedCount;
    this.signedCount += 2;
    if (this.signedCount > this.lower.length) this.growVariables();
    this.lower[signed] = this.rootLower[signed] = this.declaredLower[signed] = min;
    this.lower[signed + 1] = this.rootLower[signed + 1] = this.declaredLower[signed + 1] = 0 - max;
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
    if (++this.size === this.signed.length) this.growEntries();
    return true;
  }

  /** `raise`, to be explained by the author if a conflict asks. `detail` is for its own use then. */
  infer(signed: Signed, bound: number, detail: number): boolean {
    return this.raise(signed, bound, reasonOf(BY_EXPLAINER, this.author), detail);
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
    const { premises, openPremises } = this;
    if (bound <= this.lower[signed]) {
      premises.size = openPremises;
      return true;
    }
    premises.push(openPremises, 0);
    this.openPremises = premises.size;
    return this.raise(signed, bound, reasonOf(BY_PREMISES, this.author), premises.size - 2);
  }

  /** Reports that what was `given` cannot all hold. */
  contradict(): boolean {
    return this.conclude(ZERO, 1);
  }

  /** Pushes the premises that were given for an entry. */
  explain(entry: number, into: LiteralStack): void {
    const { data } = this.premises;
    const end = this.details[entry] | 0;
    for (let index = data[end] | 0; index < end; index += 2) into.push(data[index], data[index + 1]);
  }

  /** Opens a level with a literal that neither holds nor fails. */
  decide(signed: Signed, bound: number): void {
    const level = ++this.level;
    if (level === this.levelStarts.length) {
      this.levelStarts = withRoom(this.levelStarts, level + 1);
      this.marks = withRoom(this.marks, MARKS * this.levelStarts.length);
    }
    this.levelStarts[level] = this.size;
    this.marks[MARKS * level + PREMISES_MARK] = this.premises.size;
    this.marks[MARKS * level + UNDO_MARK] = this.undoLog.size;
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
    this.openPremises = this.premises.size = this.marks[MARKS * (level + 1) + PREMISES_MARK];
    this.undoLog.undoTo(this.marks[MARKS * (level + 1) + UNDO_MARK]);
  }

  /** At level 0: makes the current bounds the root's, and forgets how they came about. */
  settleRoot(): void {
    for (let entry = this.settled; entry < this.size; entry++) {
      const signed = this.signed[entry];
      this.rootLower[signed] = this.lower[signed];
      this.latest[signed] = NO_ENTRY;
    }
    if (this.scopes.length === 0) {
      this.rootRises += this.size;
      this.size = this.undoLog.size = 0;
    }
    this.settled = this.size;
    this.openPremises = this.premises.size = 0;
  }

  /** Only at a settled root. */
  enterScope(): void {
    this.scopes.push({ size: this.size, undoSize: this.undoLog.size });
  }

  /** The first entry of the innermost scope. */
  get scopeStart(): number {
    return this.scopes[this.scopes.length - 1].size;
  }

  /** At level 0: goes back to the root from which the innermost scope was entered. */
  leaveScope(): void {
    const { size, undoSize } = this.scopes.splice(-1)[0];
    for (let entry = this.size - 1; entry >= size; entry--) {
      const signed = this.signed[entry];
      this.lower[signed] = this.rootLower[signed] = this.before[entry];
      this.latest[signed] = NO_ENTRY;
    }
    this.size = this.settled = size;
    this.openPremises = this.premises.size = 0;
    this.undoLog.undoTo(undoSize);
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

  private growVariables(): void {
    this.lower = withRoom(this.lower, this.signedCount);
    this.rootLower = withRoom(this.rootLower, this.signedCount);
    this.declaredLower = withRoom(this.declaredLower, this.signedCount);
    this.latest = withRoom(this.latest, this.signedCount);
    this.subscribers = withRoom(this.subscribers, this.signedCount);
  }

  private growEntries(): void {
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
