import { greatestCommonDivisor } from "../model/numbers/arithmetic.js";
import { TermTotals } from "../model/numbers/term-totals.js";
import { constantView, type Literal, type Term, times, type View, viewOf } from "../propagation/literals.js";
import type { Encoder } from "./encoder.js";
import { opposite } from "./linear.js";

/** A row that could reach more is left out, so that rows can still be multiplied and added up exactly. */
const LARGEST_MAGNITUDE = 2 ** 46;
const MOST_TERMS = 400_000;
const TERMS_PER_PAUSE = 5000;

/** A weighted sum of variables that lies between two totals in every solution. All its numbers are whole. */
export interface Row {
  /** Variables of the network, none of them twice. */
  readonly columns: readonly number[];
  readonly weights: readonly number[];
  /** Where only one side was asked for, the other is what the variables' bounds imply. */
  readonly min: number;
  readonly max: number;
  /** At least the size of the sum at any point, plus that of either total. */
  readonly magnitude: number;
}

/** A solution of the relaxation, in real numbers. */
export type Point = (view: View) => number;

/** Finds rows that a point breaks, out of a family too large to list. */
export interface Separator {
  /** About how many steps its last call took. */
  readonly work: number;
  /** Each cut is given as terms that add up to at most 0. */
  separate(point: Point, cut: (terms: readonly Term[]) => void): void;
}

export function constantTerm(value: number): Term {
  return times(1, constantView(value));
}

export function scaled(factor: number, terms: readonly Term[]): Term[] {
  return terms.map((term) => times(factor * term.weight, term));
}

/** One less the terms: the truth of a condition's opposite. */
export function complemented(truth: readonly Term[]): Term[] {
  return [constantTerm(1), ...opposite(truth)];
}

/**
 * The words in which a linear relaxation is stated. Any part of it is still true, so a row that is awkward or finds no
 * room is left out. It reads the bounds of a propagated root.
 */
export class Rows {
  readonly encoder: Encoder;
  readonly all: Row[] = [];
  readonly separators: Separator[] = [];
  /** The terms that have been looked at. */
  work = 0;
  private size = 0;
  private nextPause = TERMS_PER_PAUSE;
  private readonly linked: Set<number> = new Set();

  constructor(encoder: Encoder) {
    this.encoder = encoder;
  }

  get isFull(): boolean {
    return this.size > MOST_TERMS || this.work > 8 * MOST_TERMS;
  }

  /** Past this, rows that only tighten others are better left out. */
  get isHalfFull(): boolean {
    return 2 * this.size > MOST_TERMS;
  }

  /** Says so once for every few thousand terms. */
  isPauseDue(): boolean {
    if (++this.work < this.nextPause) return false;
    this.nextPause = this.work + TERMS_PER_PAUSE;
    return true;
  }

  /** The terms add up to at most `limit`. */
  atMost(terms: readonly Term[], limit: number): void {
    this.between(terms, -Infinity, limit);
  }

  between(terms: readonly Term[], min: number, max: number): void {
    const row = this.rowOf(terms, min, max);
    if (!row || row.columns.length < 2) return;
    this.size += row.columns.length;
    this.all.push(row);
  }

  /** The terms add up to at most `limit` if `truth` is 1. Where it is 0, the limit is the most that they can reach. */
  atMostIf(truth: readonly Term[], terms: readonly Term[], limit: number): void {
    const excess = this.max(terms) - limit;
    if (excess > 0) this.atMost([...terms, ...scaled(-excess, complemented(truth))], limit);
  }

  max(terms: readonly Term[]): number {
    const { encoder } = this;
    this.work += terms.length;
    return terms.reduce(
      (sum, term) => sum + term.weight * (term.weight > 0 ? encoder.max(term) : encoder.min(term)),
      0,
    );
  }

  /** A view that is 1 if the literal holds, and else 0. A bound of a wide variable gets a new variable for that. */
  truthOf(literal: Literal): View {
    const { encoder } = this;
    const view = encoder.indicator(literal);
    if (view.signed > 1 && view.signed >> 1 !== literal.signed >> 1 && !this.linked.has(view.signed >> 1)) {
      this.linked.add(view.signed >> 1);
      this.atMostIf([times(1, view)], [times(-1, viewOf(literal.signed))], -literal.bound);
      this.atMostIf(complemented([times(1, view)]), [times(1, viewOf(literal.signed))], literal.bound - 1);
    }
    return view;
  }

  /** Whether the network has a truth value for each of a view's values. */
  isByValue(view: View): boolean {
    return this.encoder.hasFlags(view) || this.encoder.span(view) <= 2;
  }

  /** For a view that `isByValue`: each value that it may take, with the truth of its doing so. */
  valuesOf(view: View): Map<number, View> {
    const { encoder } = this;
    const truths = new Map<number, View>();
    for (let value = encoder.min(view), last = encoder.max(view); value <= last; value++)
      if (encoder.allows(view, value)) truths.set(value, this.truthOf(encoder.equals(view, value)));
    this.work += encoder.span(view);
    return truths;
  }

  /** The row over the variables that are open at the root. Undefined if it says nothing, or is too great. */
  rowOf(terms: readonly Term[], least: number, most: number): Row | undefined {
    const { rootLower } = this.encoder.trail;
    const totals = new TermTotals();
    let constant = 0;
    let reach = 0;
    for (const { weight, signed, offset } of terms) {
      const isFixed = rootLower[signed] + rootLower[signed ^ 1] === 0;
      reach += Math.abs(weight) * (Math.abs(offset) + Math.max(-rootLower[signed], -rootLower[signed ^ 1]));
      constant += weight * (isFixed ? offset + rootLower[signed] : offset);
      if (!isFixed) totals.add(signed >> 1, signed & 1 ? -weight : weight);
    }
    this.work += terms.length;
    if (!(reach <= LARGEST_MAGNITUDE)) return undefined;
    const columns = totals.keys.filter((_, index) => totals.weights[index] !== 0);
    const weights = totals.weights.filter((weight) => weight !== 0);
    let [lowest, highest, size] = [0, 0, 0];
    for (let index = 0; index < columns.length; index++) {
      const signed = 2 * columns[index] + Number(weights[index] < 0);
      const weight = Math.abs(weights[index]);
      lowest += weight * rootLower[signed];
      highest -= weight * rootLower[signed ^ 1];
      size += weight * Math.max(-rootLower[signed], -rootLower[signed ^ 1]);
    }
    const [min, max] = [Math.max(least - constant, lowest), Math.min(most - constant, highest)];
    if (min > max || (min === lowest && max === highest)) return undefined;
    return dividedOut({ columns, weights, min, max, magnitude: 2 * size });
  }
}

/** The sum is a multiple of its weights' common factor, so its totals can be rounded inwards. */
function dividedOut(row: Row): Row {
  let factor = 0;
  for (let index = 0; index < row.weights.length && factor !== 1; index++)
    factor = greatestCommonDivisor(factor, Math.abs(row.weights[index]));
  const [min, max] = [Math.ceil(row.min / factor), Math.floor(row.max / factor)];
  if (factor === 1 || min > max) return row;
  const weights = row.weights.map((weight) => weight / factor);
  return { columns: row.columns, weights, min, max, magnitude: row.magnitude / factor };
}
