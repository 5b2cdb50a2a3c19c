// Linear constraints, each posted in the cheapest form that can hold it.

import { domainOf } from "../model/domain.js";
import { LIMIT } from "../model/numbers/arithmetic.js";
import { TermTotals } from "../model/numbers/term-totals.js";
import {
  constantView,
  FALSE,
  type Inequality,
  type Literal,
  not,
  type Term,
  TRUE,
  times,
  type View,
  viewOf,
} from "../propagation/literals.js";
import { NotEqual } from "../propagation/propagators/not-equal.js";
import { WideSum } from "../propagation/propagators/wide-sum.js";
import type { Encoder } from "./encoder.js";

/** Two variables with at most this many values are kept unequal by a clause for each value. */
const MOST_VALUES_BY_CLAUSES = 24;
const MOST_VALUES_KEPT_APART = 64;
const MOST_POSITIONS = 10_000;

/** The normal form, without fixed variables. Undefined if some slack could leave the exact integers. */
function normalise(addends: readonly Term[], total: number, { trail }: Encoder): Inequality | undefined {
  const totals = new TermTotals();
  let rest = total;
  let magnitude = Math.abs(total);
  for (let index = 0; index < addends.length; index++) {
    const { weight, signed, offset } = addends[index];
    const isFixed = trail.isFixed(signed);
    magnitude +=
      Math.abs(weight) *
      (Math.abs(offset) + Math.max(Math.abs(trail.rootLower[signed]), Math.abs(trail.rootLower[signed ^ 1])));
    rest -= weight * (isFixed ? offset + trail.lower[signed] : offset);
    if (!isFixed) totals.add(signed & ~1, signed & 1 ? -weight : weight);
  }
  if (magnitude > LIMIT / 4) return undefined;
  const terms: Term[] = [];
  for (let index = 0; index < totals.keys.length; index++) {
    const signed = totals.keys[index];
    const weight = totals.weights[index];
    if (weight !== 0) terms.push(times(Math.abs(weight), viewOf(weight > 0 ? signed : signed ^ 1)));
  }
  return { terms, limit: rest };
}

export function opposite(terms: readonly Term[]): Term[] {
  return terms.map((term) => times(-term.weight, term));
}

/** The literal that says `addends <= limit`, if one does. */
export function boundLiteral(addends: readonly Term[], limit: number, encoder: Encoder): Literal | undefined {
  const normal = addends.length <= 2 ? normalise(addends, limit, encoder) : undefined;
  return normal?.terms.length === 1
    ? encoder.atMost(normal.terms[0], Math.floor(normal.limit / normal.terms[0].weight))
    : undefined;
}

/** `condition` implies `addends <= limit`. */
export function postAtMost(addends: readonly Term[], limit: number, condition: Literal, encoder: Encoder): void {
  const { trail, network } = encoder;
  if (trail.fails(condition)) return;
  const normal = normalise(addends, limit, encoder);
  if (!normal) {
    postWide(addends, 0, limit, condition, encoder);
    return;
  }
  const { terms, limit: total } = normal;
  let slack = total;
  let reach = 0;
  let leastReach = Infinity;
  let isBinary = true;
  for (const { weight, signed } of terms) {
    const width = trail.upper(signed) - trail.lower[signed];
    slack -= weight * trail.lower[signed];
    reach += weight * width;
    leastReach = Math.min(leastReach, weight * width);
    isBinary &&= width === 1;
  }
  const isRaised = ({ signed }: Term): Literal => ({ signed, bound: trail.lower[signed] + 1 });
  if (reach <= slack) return;
  if (slack < 0) encoder.clause(not(condition));
  else if (terms.length === 1)
    encoder.clause(not(condition), encoder.atMost(terms[0], Math.floor(total / terms[0].weight)));
  else if (isBinary && reach - leastReach <= slack)
    network.addClause([not(condition), ...terms.map((term) => not(isRaised(term)))]);
  else if (isBinary && trail.holds(condition) && terms.every(({ weight }) => weight <= slack && 2 * weight > slack))
    encoder.atMostOne(terms.map(isRaised));
  else if (terms.length === 2 && terms[0].weight === terms[1].weight) {
    network.differences.add(terms[0].signed, 0 - Math.floor(total / terms[0].weight), terms[1].signed ^ 1, condition);
  } else network.sums.add(normal, condition);
}

/** `condition` implies `addends + constant <= limit`. */
function postWide(
  addends: readonly Term[],
  constant: number,
  limit: number,
  condition: Literal,
  encoder: Encoder,
): void {
  const terms = [...addends, times(1, constantView(constant)), times(-1, constantView(limit))];
  encoder.network.addPropagator(new WideSum(encoder.trail, terms, condition));
}

/** `condition` implies `addends == total`. */
export function postEqual(addends: readonly Term[], total: number, condition: Literal, encoder: Encoder): void {
  const normal = addends.length <= 2 ? normalise(addends, total, encoder) : undefined;
  if (normal?.terms.length === 1 && encoder.hasFlags(normal.terms[0])) {
    const value = normal.limit / normal.terms[0].weight;
    encoder.clause(not(condition), ...(Number.isInteger(value) ? [encoder.equals(normal.terms[0], value)] : []));
    return;
  }
  postAtMost(addends, total, condition, encoder);
  postAtMost(opposite(addends), 0 - total, condition, encoder);
}

/** Calls `visit` with the two literals of each pair of values that add up to the total. Only for two terms. */
function eachPair(
  { terms: [left, right], limit: total }: Inequality,
  encoder: Encoder,
  visit: (left: Literal, right: Literal) => void,
): void {
  for (let value = encoder.min(left), last = encoder.max(left); value <= last; value++) {
    const partner = (total - left.weight * value) / right.weight;
    visit(encoder.equals(left, value), Number.isInteger(partner) ? encoder.equals(right, partner) : FALSE);
  }
}

/** Whether two terms are like the digits of a number, or a row and a column: their total tells both. */
export function isPositional(terms: readonly Term[], encoder: Encoder): boolean {
  const outweighs = (high: Term, low: Term): boolean =>
    Math.abs(high.weight) > Math.abs(low.weight) * (encoder.span(low) - 1);
  return terms.length === 2 && (outweighs(terms[0], terms[1]) || outweighs(terms[1], terms[0]));
}

/** Makes `index + digits == total` domain consistent: a value of the index needs its digits, and a digit some value. */
function channelDigits(index: Term, digits: readonly Term[], total: number, encoder: Encoder): void {
  const [high, low] = digits;
  const values: number[] = [];
  const supports = digits.map((digit) =>
    Array.from({ length: encoder.span(digit) }, (_, step) => [not(encoder.equals(digit, encoder.min(digit) + step))]),
  );
  const [leastHigh, leastLow] = [encoder.min(high), encoder.min(low)];
  for (const [row, ofRow] of supports[0].entries()) {
    for (const [column, ofColumn] of supports[1].entries()) {
      const value = total - high.weight * (leastHigh + row) - low.weight * (leastLow + column);
      if (!encoder.allows(index, value)) continue;
      const literal = encoder.equals(index, value);
      values.push(value);
      for (const clause of [ofRow, ofColumn]) {
        encoder.clause(not(literal), not(clause[0]));
        clause.push(literal);
      }
    }
  }
  encoder.keepWithin(index, domainOf(values), TRUE);
  for (const clause of supports.flat()) encoder.network.addClause(clause);
}

/**
 * Lets holes cross an equation, where `postEqual` only passes bounds: one of two variables that both have flags, or one
 * that makes a variable with flags a multiple of another, or a position in a grid.
 */
export function channelValues(addends: readonly Term[], total: number, condition: Literal, encoder: Encoder): void {
  if (!addends.some((term) => encoder.hasFlags(term))) return;
  const normal = normalise(addends, total, encoder);
  if (!normal) return;
  const index = normal.terms.reduce(
    (widest, term) => (encoder.span(term) > encoder.span(widest) ? term : widest),
    normal.terms[0],
  );
  if (condition === TRUE && index?.weight === 1 && encoder.hasFlags(index)) {
    const digits = normal.terms.filter((term) => term !== index);
    if (digits.length === 1 && digits[0].weight > 1) encoder.addFlags(digits[0]);
    if (isPositional(digits, encoder) && encoder.span(digits[0]) * encoder.span(digits[1]) <= MOST_POSITIONS)
      channelDigits(index, digits, normal.limit, encoder);
  }
  if (normal.terms.length !== 2 || !normal.terms.every((term) => encoder.hasFlags(term))) return;
  if (!encoder.trail.holds(condition) && normal.terms.some((term) => encoder.span(term) > MOST_VALUES_BY_CLAUSES))
    return;
  for (const terms of [normal.terms, normal.terms.toReversed()]) {
    eachPair({ ...normal, terms }, encoder, (left, right) => encoder.clause(not(condition), not(left), right));
  }
}

/** Whether it is a sum of two variables that have or deserve flags, and its total is within their reach. */
function isPlainPair({ terms, limit: total }: Inequality, encoder: Encoder): boolean {
  if (terms.length !== 2 || terms[0].weight !== 1 || terms[1].weight !== 1) return false;
  return (
    terms.every((view) => encoder.span(view) > 2 && encoder.span(view) <= MOST_VALUES_KEPT_APART) &&
    total >= encoder.min(terms[0]) + encoder.min(terms[1]) &&
    total <= encoder.max(terms[0]) + encoder.max(terms[1])
  );
}

/** `condition` implies `addends != total`. */
export function postNotEqual(addends: readonly Term[], total: number, condition: Literal, encoder: Encoder): void {
  if (encoder.trail.fails(condition)) return;
  const normal = normalise(addends, total, encoder);
  if (!normal) {
    const [isBelow, isAbove] = [encoder.newLiteral(), encoder.newLiteral()];
    encoder.clause(not(condition), isBelow, isAbove);
    postWide(addends, 1, total, isBelow, encoder);
    postWide(opposite(addends), 1, 0 - total, isAbove, encoder);
  } else if (encoder.trail.holds(condition) && isPlainPair(normal, encoder)) {
    const { terms } = normal;
    encoder.addFlags(terms[0]);
    encoder.addFlags(terms[1]);
    encoder.network.equalities.keepApart(terms[0].signed, terms[1].signed, normal.limit);
  } else if (normal.terms.length === 2 && normal.terms.every((term) => encoder.span(term) <= MOST_VALUES_BY_CLAUSES)) {
    eachPair(normal, encoder, (left, right) => encoder.clause(not(condition), not(left), not(right)));
  } else encoder.network.addPropagator(new NotEqual(encoder.network, normal.terms, normal.limit, condition));
}

/** `condition` implies `left <= right`. */
export function postOrdered(left: View, right: View, condition: Literal, encoder: Encoder): void {
  postAtMost(difference(left, right), 0, condition, encoder);
}

export function difference(left: View, right: View): Term[] {
  return [times(1, left), times(-1, right)];
}
