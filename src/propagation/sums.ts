import { type Inequality, type Literal, type Signed, type Term, times, viewOf } from "./literals.js";
import type { Explainer } from "./propagator.js";
import { BY_EXPLAINER, reasonOf, SUMS } from "./reasons.js";
import { implying, type Statement } from "./statement.js";
import {
  FIRST_ROOM,
  IndexQueue,
  Lists,
  type LiteralStack,
  type Numbers,
  type NumbersType,
  withRoom,
} from "./storage.js";
import { SUM_SLACKS } from "./subscribers.js";
import type { Trail } from "./trail.js";

// A sum in `cells`: a header, then its terms, those that could move it furthest first.
const END = 0;
const CONDITION = 1;
const CONDITION_BOUND = 2;
/** Its position in `slacks` and `limits`. */
const INDEX = 3;
const HEADER = 4;
// A term: its signed variable, its weight, how far it could move the sum at the outset, and where its sum begins.
const WEIGHT = 1;
const REACH = 2;
const OWNER = 3;
const TERM = 4;

const REASON = reasonOf(BY_EXPLAINER, SUMS);

/**
 * Linear inequalities, each under a condition: the terms add up to at most a limit. Each keeps its slack, the limit less
 * the least total, up to date. A sum is only looked at when some term could use more than the slack.
 */
export class Sums implements Explainer {
  /** By signed variable: pairs of a sum and its weight there; the weight is 0 for a condition. */
  private readonly uses: Lists;
  visits = 0;
  private cells: Numbers;
  private size = 0;
  private count = 0;
  private slacks: Float64Array = new Float64Array(16);
  private limits: Float64Array = new Float64Array(16);
  /** By index: where the sum begins. */
  private starts: Int32Array = new Int32Array(16);
  /** The indices of the sums to look at. */
  private readonly waiting: IndexQueue = new IndexQueue();
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    this.trail = trail;
    this.uses = new Lists(Store);
    this.cells = new Store(FIRST_ROOM);
  }

  get isIdle(): boolean {
    return this.waiting.isEmpty;
  }

  /** The inequality is in normal form, and its slack stays exact over the bounds at the root. */
  add({ terms, limit }: Inequality, condition: Literal): void {
    const { trail } = this;
    const sum = this.size;
    const index = this.count++;
    const reachOf = ({ weight, signed }: Term): number => weight * (trail.upper(signed) - trail.lower[signed]);
    this.size += HEADER + TERM * terms.length;
    this.cells = withRoom(this.cells, this.size);
    this.slacks = withRoom(this.slacks, this.count);
    this.limits = withRoom(this.limits, this.count);
    this.starts = withRoom(this.starts, this.count);
    this.starts[index] = sum;
    this.waiting.allow(this.count);
    this.cells.set([this.size, condition.signed, condition.bound, index], sum);
    this.limits[index] = this.slacks[index] = limit;
    // A reach that is understated only delays an inference until the slack is as small; one that wrapped would hide it.
    const mostReach = this.cells instanceof Int32Array ? 2 ** 31 - 1 : Infinity;
    let position = sum + HEADER;
    for (const term of terms.toSorted((left, right) => reachOf(right) - reachOf(left))) {
      this.cells[position] = term.signed;
      this.cells[position + WEIGHT] = term.weight;
      this.cells[position + REACH] = Math.min(reachOf(term), mostReach);
      this.cells[position + OWNER] = sum;
      position += TERM;
      // Changes since the root was settled are still to be heard of.
      this.slacks[index] -= term.weight * trail.rootLower[term.signed];
      this.use(term.signed, sum, term.weight);
    }
    if (!trail.holds(condition)) this.use(condition.signed, sum, 0);
    this.waiting.add(index);
  }

  /** After a signed variable rose by `rise`. */
  onRise(signed: Signed, rise: number): void {
    const { uses, cells, slacks } = this;
    const { lower } = this.trail;
    const { data } = uses;
    const end = uses.end(signed);
    this.visits += (end - uses.start(signed)) >> 1;
    for (let position = uses.start(signed); position < end; position += 2) {
      const sum = data[position] | 0;
      const index = cells[sum + INDEX] | 0;
      const slack = slacks[index] - data[position + 1] * rise;
      slacks[index] = slack;
      if (slack >= cells[sum + HEADER + REACH] || this.waiting.has(index)) continue;
      const condition = cells[sum + CONDITION] | 0;
      const bound = cells[sum + CONDITION_BOUND];
      if (lower[condition] >= bound || (slack < 0 && lower[condition ^ 1] + bound <= 0)) this.waiting.add(index);
    }
  }

  undoRise(signed: Signed, rise: number): void {
    const { uses, cells, slacks } = this;
    const { data } = uses;
    for (let position = uses.start(signed), end = uses.end(signed); position < end; position += 2) {
      slacks[cells[(data[position] | 0) + INDEX]] += data[position + 1] * rise;
    }
  }

  wakeAll(): void {
    for (let index = 0; index < this.count; index++) this.waiting.add(index);
  }

  forgetWaiting(): void {
    this.waiting.clear();
  }

  /** Propagates the sum that has waited longest. Every rise must have been reported. */
  propagateNext(): boolean {
    const { trail, cells } = this;
    const { lower } = trail;
    const index = this.waiting.take();
    const sum = this.starts[index];
    const slack = this.slacks[index];
    const condition = cells[sum + CONDITION] | 0;
    if (slack < 0) return trail.raise(condition ^ 1, 1 - cells[sum + CONDITION_BOUND], REASON, ~sum);
    if (lower[condition] < cells[sum + CONDITION_BOUND]) return true;
    const end = cells[sum + END];
    let term = sum + HEADER;
    for (; term < end && cells[term + REACH] > slack; term += TERM) {
      const signed = cells[term] | 0;
      const weight = cells[term + WEIGHT];
      if (weight * (0 - lower[signed ^ 1] - lower[signed]) <= slack) continue;
      trail.raise(signed ^ 1, 0 - lower[signed] - Math.floor(slack / weight), REASON, term);
    }
    this.visits += (term - sum) >> 2;
    return true;
  }

  /** The detail of an entry is the term that was capped; or the sum, inverted, if it ruled out its own condition. */
  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { trail, cells } = this;
    const capped = trail.details[entry] | 0;
    const sum = capped < 0 ? ~capped : cells[capped + OWNER] | 0;
    const end = cells[sum + END] | 0;
    const start = premises.size;
    // How far the total would pass the limit, beyond the 1 that is enough. That much of the premises can be given up.
    let excess = -1 - this.limits[cells[sum + INDEX]];
    for (let term = end - TERM; term > sum; term -= TERM) {
      const signed = cells[term] | 0;
      const value = term === capped ? 1 - bound : trail.lowerBefore(signed, entry);
      excess += cells[term + WEIGHT] * value;
      if (term !== capped && value > trail.rootLower[signed]) premises.push(term, value);
    }
    const { data, size } = premises;
    premises.size = start;
    for (let index = start; index < size; index += 2) {
      const term = data[index] | 0;
      const signed = cells[term] | 0;
      const gain = cells[term + WEIGHT] * (data[index + 1] - trail.rootLower[signed]);
      if (gain <= excess) excess -= gain;
      else premises.push(term, data[index + 1]);
    }
    for (let index = start; index < premises.size; index += 2) {
      const term = data[index] | 0;
      const steps = excess < cells[term + WEIGHT] ? 0 : Math.floor(excess / cells[term + WEIGHT]);
      excess -= steps * cells[term + WEIGHT];
      data[index] = cells[term];
      data[index + 1] -= steps;
    }
    if (capped >= 0) premises.push(cells[sum + CONDITION], cells[sum + CONDITION_BOUND]);
    this.visits += (end - sum) >> 1;
  }

  /** The shifted variable is the one that rose last among those with the capped term's weight. */
  explainShift(entry: number, premises: LiteralStack): Signed {
    const { trail, cells } = this;
    const capped = trail.details[entry] | 0;
    if (capped < 0) return -1;
    const sum = cells[capped + OWNER];
    const terms: number[] = [];
    for (let term = sum + HEADER; term < cells[sum + END]; term += TERM) if (term !== capped) terms.push(term);
    const lastRise = (term: number): number => trail.entryOf(cells[term], trail.lowerBefore(cells[term], entry));
    const alike = terms.filter((term) => cells[term + WEIGHT] === cells[capped + WEIGHT]);
    if (alike.length === 0) return -1;
    const source = alike.reduce((latest, term) => (lastRise(term) > lastRise(latest) ? term : latest));
    for (const term of terms) if (term !== source) premises.push(cells[term], trail.lowerBefore(cells[term], entry));
    premises.push(cells[sum + CONDITION], cells[sum + CONDITION_BOUND]);
    return cells[source];
  }

  /** The inequality behind an entry. */
  statementOf(entry: number): Statement {
    const { cells } = this;
    const capped = this.trail.details[entry] | 0;
    const sum = capped < 0 ? ~capped : cells[capped + OWNER];
    const terms: Term[] = [];
    for (let term = sum + HEADER; term < cells[sum + END]; term += TERM)
      terms.push(times(cells[term + WEIGHT], viewOf(cells[term])));
    const condition = { signed: cells[sum + CONDITION], bound: cells[sum + CONDITION_BOUND] };
    return implying(condition, { terms, limit: this.limits[cells[sum + INDEX]] });
  }

  private use(signed: Signed, sum: number, weight: number): void {
    this.uses.push(signed, sum);
    this.uses.push(signed, weight);
    this.trail.subscribers[signed] |= SUM_SLACKS;
  }
}
