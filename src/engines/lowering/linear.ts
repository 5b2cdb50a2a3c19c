// Linear constraints, each posted in the cheapest form that can hold it.

import { LIMIT } from "../../model/arithmetic.js";
import { TermTotals } from "../../presolve/terms.js";
import { FALSE, type Literal, not, type Signed, type View } from "../../propagation/literals.js";
import { NotEqual } from "../../propagation/propagators/not-equal.js";
import { WideSum, type WideTerm } from "../../propagation/propagators/wide-sum.js";
import type { Term } from "../../propagation/sums.js";
import type { Vocabulary } from "./vocabulary.js";

export type Addend = readonly [weight: number, view: View];

/** Two variables with at most this many values are kept unequal by a clause for each value. */
const MOST_VALUES_BY_CLAUSES = 24;
const MOST_VALUES_KEPT_APART = 64;

/** Terms on distinct variables that are not fixed, and the total that the constraint compares them with. */
interface Normal {
  readonly terms: readonly Term[];
  readonly total: number;
}

/** Undefined if some slack could leave the exact integers. */
function normalise(addends: readonly Addend[], total: number, { trail }: Vocabulary): Normal | undefined {
  const totals = new TermTotals();
  let rest = total;
  let magnitude = Math.abs(total);
  for (const addend of addends) {
    const weight = addend[0];
    const { signed, offset } = addend[1];
    const isFixed = trail.isFixed(signed);
    magnitude +=
      Math.abs(weight) *
      (Math.abs(offset) + Math.max(Math.abs(trail.rootLower[signed]), Math.abs(trail.rootLower[signed ^ 1])));
    rest -= weight * (isFixed ? offset + trail.lower[signed] : offset);
    if (!isFixed) totals.add(signed & ~1, signed & 1 ? -weight : weight);
  }
  if (magnitude > LIMIT / 4) return undefined;
  const terms: Term[] = [];
  totals.keys.forEach((signed, index) => {
    const weight = totals.weights[index];
    if (weight !== 0) terms.push({ weight: Math.abs(weight), signed: weight > 0 ? signed : signed ^ 1 });
  });
  return { terms, total: rest };
}

function viewOf({ signed }: Term): View {
  return { signed, offset: 0 };
}

export function opposite(addends: readonly Addend[]): Addend[] {
  return addends.map(([weight, view]) => [-weight, view]);
}

/** The literal that says `addends <= limit`, if one does. */
export function boundLiteral(addends: readonly Addend[], limit: number, vocabulary: Vocabulary): Literal | undefined {
  const normal = addends.length <= 2 ? normalise(addends, limit, vocabulary) : undefined;
  return normal?.terms.length === 1
    ? vocabulary.atMost(viewOf(normal.terms[0]), Math.floor(normal.total / normal.terms[0].weight))
    : undefined;
}

/** `condition` implies `addends <= limit`. */
export function postAtMost(
  addends: readonly Addend[],
  limit: number,
  condition: Literal,
  vocabulary: Vocabulary,
): void {
  const { trail, network } = vocabulary;
  if (trail.fails(condition)) return;
  const normal = normalise(addends, limit, vocabulary);
  if (!normal) {
    postWide(addends, BigInt(limit), condition, vocabulary);
    return;
  }
  const { terms, total } = normal;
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
  if (trail.holds(condition)) vocabulary.inequalities.add(addends, limit);
  if (slack < 0) vocabulary.clause(not(condition));
  else if (terms.length === 1)
    vocabulary.clause(not(condition), vocabulary.atMost(viewOf(terms[0]), Math.floor(total / terms[0].weight)));
  else if (isBinary && reach - leastReach <= slack)
    network.addClause([not(condition), ...terms.map((term) => not(isRaised(term)))]);
  else if (isBinary && trail.holds(condition) && terms.every(({ weight }) => weight <= slack && 2 * weight > slack))
    vocabulary.atMostOne(terms.map(isRaised));
  else if (terms.length === 2 && terms[0].weight === terms[1].weight) {
    network.differences.add(terms[0].signed, 0 - Math.floor(total / terms[0].weight), terms[1].signed ^ 1, condition);
  } else network.sums.add(terms, total, condition);
}

function postWide(addends: readonly Addend[], limit: bigint, condition: Literal, { trail, network }: Vocabulary): void {
  const weights = new Map<Signed, bigint>();
  let rest = limit;
  for (const [weight, { signed, offset }] of addends) {
    rest -= BigInt(weight) * BigInt(offset);
    weights.set(signed & ~1, (weights.get(signed & ~1) ?? 0n) + BigInt(signed & 1 ? -weight : weight));
  }
  const terms = [...weights]
    .filter(([, weight]) => weight !== 0n)
    .map(([signed, weight]): WideTerm => (weight > 0n ? { weight, signed } : { weight: -weight, signed: signed ^ 1 }));
  network.agenda.add(new WideSum(trail, terms, rest, condition));
}

/** `condition` implies `addends == total`. */
export function postEqual(addends: readonly Addend[], total: number, condition: Literal, vocabulary: Vocabulary): void {
  const normal = addends.length <= 2 ? normalise(addends, total, vocabulary) : undefined;
  if (normal?.terms.length === 1 && vocabulary.hasFlags(viewOf(normal.terms[0]))) {
    const value = normal.total / normal.terms[0].weight;
    vocabulary.clause(
      not(condition),
      ...(Number.isInteger(value) ? [vocabulary.equals(viewOf(normal.terms[0]), value)] : []),
    );
    return;
  }
  postAtMost(addends, total, condition, vocabulary);
  postAtMost(opposite(addends), 0 - total, condition, vocabulary);
}

/** Calls `visit` with the two literals of each pair of values that add up to the total. Only for two terms. */
function eachPair(
  { terms: [left, right], total }: Normal,
  vocabulary: Vocabulary,
  visit: (left: Literal, right: Literal) => void,
): void {
  const view = viewOf(left);
  for (let value = vocabulary.min(view), last = vocabulary.max(view); value <= last; value++) {
    const partner = (total - left.weight * value) / right.weight;
    visit(
      vocabulary.equals(view, value),
      Number.isInteger(partner) ? vocabulary.equals(viewOf(right), partner) : FALSE,
    );
  }
}

/** Lets holes cross an equation of two variables, if both have flags. `postEqual` only passes bounds. */
export function channelValues(
  addends: readonly Addend[],
  total: number,
  condition: Literal,
  vocabulary: Vocabulary,
): void {
  const normal = normalise(addends, total, vocabulary);
  if (normal?.terms.length !== 2 || !normal.terms.every((term) => vocabulary.hasFlags(viewOf(term)))) return;
  if (
    !vocabulary.trail.holds(condition) &&
    normal.terms.some((term) => vocabulary.span(viewOf(term)) > MOST_VALUES_BY_CLAUSES)
  )
    return;
  for (const terms of [normal.terms, normal.terms.toReversed()]) {
    eachPair({ ...normal, terms }, vocabulary, (left, right) => vocabulary.clause(not(condition), not(left), right));
  }
}

/** Whether it is a sum of two variables that have or deserve flags, and its total is within their reach. */
function isPlainPair({ terms, total }: Normal, vocabulary: Vocabulary): boolean {
  if (terms.length !== 2 || terms[0].weight !== 1 || terms[1].weight !== 1) return false;
  const views = terms.map(viewOf);
  return (
    views.every((view) => vocabulary.span(view) > 2 && vocabulary.span(view) <= MOST_VALUES_KEPT_APART) &&
    total >= vocabulary.min(views[0]) + vocabulary.min(views[1]) &&
    total <= vocabulary.max(views[0]) + vocabulary.max(views[1])
  );
}

/** `condition` implies `addends != total`. */
export function postNotEqual(
  addends: readonly Addend[],
  total: number,
  condition: Literal,
  vocabulary: Vocabulary,
): void {
  if (vocabulary.trail.fails(condition)) return;
  const normal = normalise(addends, total, vocabulary);
  if (!normal) {
    const [isBelow, isAbove] = [vocabulary.newLiteral(), vocabulary.newLiteral()];
    vocabulary.clause(not(condition), isBelow, isAbove);
    postWide(addends, BigInt(total) - 1n, isBelow, vocabulary);
    postWide(opposite(addends), -BigInt(total) - 1n, isAbove, vocabulary);
  } else if (vocabulary.trail.holds(condition) && isPlainPair(normal, vocabulary)) {
    const [left, right] = normal.terms;
    for (const term of normal.terms) vocabulary.addFlags(viewOf(term));
    vocabulary.network.equalities.keepApart(left.signed, right.signed, normal.total);
  } else if (
    normal.terms.length === 2 &&
    normal.terms.every((term) => vocabulary.span(viewOf(term)) <= MOST_VALUES_BY_CLAUSES)
  ) {
    eachPair(normal, vocabulary, (left, right) => vocabulary.clause(not(condition), not(left), not(right)));
  } else vocabulary.network.agenda.add(new NotEqual(vocabulary.network, normal.terms, normal.total, condition));
}

/** `condition` implies `left <= right`. */
export function postOrdered(left: View, right: View, condition: Literal, vocabulary: Vocabulary): void {
  postAtMost(difference(left, right), 0, condition, vocabulary);
}

export function difference(left: View, right: View): Addend[] {
  return [
    [1, left],
    [-1, right],
  ];
}
