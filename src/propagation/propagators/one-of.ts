import { type Literal, type Signed, type View, viewOf } from "../literals.js";
import { FAST, LINEAR, type Priority, type Propagator, type Subscribe } from "../propagator.js";
import { ReversibleIntegers } from "../reversible.js";
import { applying, type Statement } from "../statement.js";
import type { LiteralStack, Numbers, NumbersType } from "../storage.js";
import type { Trail } from "../trail.js";

export interface Option extends View {
  /** The option is only open while this does not fail. */
  readonly condition: Literal;
}

// An option in `cells`.
const SIGNED = 0;
const OFFSET = 1;
const CONDITION = 2;
const CONDITION_BOUND = 3;
const OPTION = 4;

const RESULT = -1;
const NO_OPTION = -2;
const MOST_FAST_OPTIONS = 8;

/**
 * `result` is at least one of the open options. This is the half of `min`, `max`, `abs` and indexing that cannot be said
 * by differences: with negated views, "at least" becomes "at most".
 *
 * It raises the result to the least open option that fits under the result's greatest value, and caps an option once no
 * other fits. Neither can happen while two watched options fit, and one of them is at most the result.
 */
export class AtLeastOneOf implements Propagator {
  readonly priority: Priority;
  work = 0;
  private readonly trail: Trail;
  private readonly result: Signed;
  private readonly cells: Numbers;
  /** The least option that fits, and another that does or NO_OPTION. */
  private readonly watched: ReversibleIntegers;

  constructor(trail: Trail, Store: NumbersType, result: Signed, options: readonly Option[]) {
    this.trail = trail;
    this.result = result;
    this.priority = options.length <= MOST_FAST_OPTIONS ? FAST : LINEAR;
    this.cells = new Store(OPTION * options.length);
    options.forEach(({ signed, offset, condition }, index) => {
      this.cells[OPTION * index + SIGNED] = signed;
      this.cells[OPTION * index + OFFSET] = offset;
      this.cells[OPTION * index + CONDITION] = condition.signed;
      this.cells[OPTION * index + CONDITION_BOUND] = condition.bound;
    });
    this.watched = new ReversibleIntegers(trail.undoLog, [NO_OPTION, NO_OPTION]);
  }

  statement(): Statement {
    const options = Array.from({ length: this.cells.length / OPTION }, (_, index) => {
      const [signed, offset, condition, bound] = this.cells.subarray(OPTION * index);
      const isBelow = applying({ kind: "lessEqual" }, { signed, offset }, viewOf(this.result));
      return applying({ kind: "and" }, { signed: condition, bound }, isBelow);
    });
    return applying({ kind: "or" }, options);
  }

  subscribe(subscribe: Subscribe): void {
    const { cells } = this;
    subscribe(this.result ^ 1, RESULT);
    for (let option = 0; option < cells.length; option += OPTION) {
      subscribe(cells[option + SIGNED], option);
      subscribe(cells[option + CONDITION] ^ 1, option);
    }
  }

  notify(option: number): boolean {
    const { trail, result } = this;
    const other = this.watched.get(1);
    if (option === this.watched.get(0)) return this.leastOf(option) > trail.lower[result];
    return (
      (option === other || option === RESULT) && (other === NO_OPTION || this.leastOf(other) > trail.upper(result))
    );
  }

  propagate(): boolean {
    const { trail, result, cells } = this;
    const floor = trail.lower[result];
    const ceiling = trail.upper(result);
    let least = ceiling + 1;
    let best = NO_OPTION;
    let other = NO_OPTION;
    let option = 0;
    for (; option < cells.length && (least > floor || other === NO_OPTION); option += OPTION) {
      const value = this.leastOf(option);
      if (value > ceiling) continue;
      other = value < least ? best : option;
      if (value < least) {
        least = value;
        best = option;
      }
    }
    this.work = option / OPTION;
    this.watched.set(0, best);
    this.watched.set(1, other);
    if (!trail.infer(result, least, RESULT)) return false;
    return other !== NO_OPTION || trail.infer(cells[best + SIGNED] ^ 1, cells[best + OFFSET] - ceiling, best);
  }

  /** The detail of an entry is the option that was capped, or RESULT. Every other option was too great, or closed. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, cells } = this;
    const capped = trail.details[entry] | 0;
    let tooGreat = bound;
    if (capped !== RESULT) {
      const ceiling = 0 - trail.lowerBefore(this.result ^ 1, entry);
      premises.push(this.result ^ 1, 0 - ceiling);
      tooGreat = ceiling + 1;
    }
    for (let option = 0; option < cells.length; option += OPTION) {
      const signed = cells[option + SIGNED] | 0;
      const needed = tooGreat - cells[option + OFFSET];
      if (option === capped || trail.rootLower[signed] >= needed) continue;
      if (trail.lowerBefore(signed, entry) >= needed) premises.push(signed, needed);
      else premises.push(cells[option + CONDITION] ^ 1, 1 - cells[option + CONDITION_BOUND]);
    }
  }

  /** An option's least value; Infinity if it is closed. */
  private leastOf(option: number): number {
    const { cells } = this;
    const { lower } = this.trail;
    if (lower[cells[option + CONDITION] ^ 1] + cells[option + CONDITION_BOUND] > 0) return Infinity;
    return lower[cells[option + SIGNED] | 0] + cells[option + OFFSET];
  }
}
