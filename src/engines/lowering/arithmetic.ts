// The constraints that tie a number's view to the views of its operands.
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import { domainOf } from "../../model/domain.js";
import { type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import { AtLeastOneOf } from "../../propagation/propagators/one-of.js";
import { Power } from "../../propagation/propagators/power.js";
import { Product } from "../../propagation/propagators/product.js";
import { difference, postEqual, postOrdered } from "./linear.js";
import { constantView, negated, shifted, type Vocabulary } from "./vocabulary.js";

/** A result with at most this many values is tied to an index value by value. */
const MOST_RESULT_VALUES = 100;

function postAtLeastOneOf(
  result: View,
  items: readonly View[],
  conditions: readonly Literal[],
  vocabulary: Vocabulary,
): void {
  // Without offsets nothing can overflow, so views of great numbers are first made plain.
  const isHuge = [result, ...items].some(
    (view) => Math.max(Math.abs(view.offset), -vocabulary.min(view), vocabulary.max(view)) > LARGEST_ADDEND,
  );
  const safe = (view: View): View => (isHuge ? { signed: vocabulary.plain(view), offset: 0 } : view);
  const { signed, offset } = safe(result);
  const options = items.map((item, index) => {
    const view = safe(item);
    return { signed: view.signed, offset: view.offset - offset, condition: conditions[index] ?? TRUE };
  });
  vocabulary.network.agenda.add(new AtLeastOneOf(vocabulary.trail, signed, options));
}

export function postMinimum(result: View, items: readonly View[], vocabulary: Vocabulary): void {
  for (const item of items) postOrdered(result, item, TRUE, vocabulary);
  postAtLeastOneOf(result, items, [], vocabulary);
}

export function postMaximum(result: View, items: readonly View[], vocabulary: Vocabulary): void {
  postMinimum(negated(result), items.map(negated), vocabulary);
}

function absoluteOf(view: View, vocabulary: Vocabulary): View {
  if (vocabulary.min(view) >= 0) return view;
  if (vocabulary.max(view) <= 0) return negated(view);
  const result = vocabulary.newView(0, Math.max(-vocabulary.min(view), vocabulary.max(view)));
  postMaximum(result, [view, negated(view)], vocabulary);
  return result;
}

/** `result` is the item whose condition holds; exactly one does. */
export function postSelection(
  result: View,
  items: readonly View[],
  conditions: readonly Literal[],
  vocabulary: Vocabulary,
): void {
  const isConstant = items.every((item) => vocabulary.span(item) === 1);
  if (isConstant && !vocabulary.inequalities.isFull) {
    const shares = items.map((item, index) => [vocabulary.min(item), conditions[index]] as const);
    vocabulary.inequalities.addEquation([...shares, [-1, result]], 0);
  }
  if (vocabulary.span(result) === 1) {
    for (const [index, item] of items.entries())
      vocabulary.clause(not(conditions[index]), vocabulary.equals(item, vocabulary.min(result)));
  } else if (
    isConstant &&
    (vocabulary.hasFlags(result) || vocabulary.span(result) <= Math.min(MOST_RESULT_VALUES, 3 * items.length))
  ) {
    const supports = new Map<number, Literal[]>();
    for (const [index, item] of items.entries()) {
      const value = vocabulary.min(item);
      if (!supports.has(value)) supports.set(value, [not(vocabulary.equals(result, value))]);
      supports.get(value)?.push(conditions[index]);
      vocabulary.clause(not(conditions[index]), vocabulary.equals(result, value));
    }
    vocabulary.keepWithin(result, domainOf(supports.keys()), TRUE);
    for (const clause of supports.values()) vocabulary.network.addClause(clause);
  } else {
    for (const [index, item] of items.entries()) postEqual(difference(result, item), 0, conditions[index], vocabulary);
    postAtLeastOneOf(result, items, conditions, vocabulary);
    postAtLeastOneOf(negated(result), items.map(negated), conditions, vocabulary);
  }
}

/** `result = items[index]`, where the index counts from 0 and cannot leave the items. */
export function postElement(result: View, items: readonly View[], index: View, vocabulary: Vocabulary): void {
  vocabulary.addFlags(index);
  const open = items.flatMap((item, position) => {
    const condition = vocabulary.equals(index, position);
    return vocabulary.trail.fails(condition) ? [] : [{ item, condition }];
  });
  postSelection(
    result,
    open.map(({ item }) => item),
    open.map(({ condition }) => condition),
    vocabulary,
  );
}

export function postProduct(result: View, left: View, right: View, vocabulary: Vocabulary): void {
  const isTruth = (view: View): boolean => vocabulary.min(view) === 0 && vocabulary.max(view) === 1;
  const [factor, other] = isTruth(left) ? [left, right] : [right, left];
  if (vocabulary.span(factor) === 1)
    postEqual(
      [
        [1, result],
        [-vocabulary.min(factor), other],
      ],
      0,
      TRUE,
      vocabulary,
    );
  else if (isTruth(factor)) {
    const isOne = vocabulary.atLeast(factor, 1);
    postSelection(result, [other, constantView(0)], [isOne, not(isOne)], vocabulary);
  } else
    vocabulary.network.agenda.add(
      new Product(vocabulary.trail, vocabulary.plain(left), vocabulary.plain(right), vocabulary.plain(result)),
    );
}

/** `dividend = quotient * divisor + remainder`, where the remainder is smaller than the divisor and has the dividend's sign. */
export function postDivision(
  dividend: View,
  divisor: View,
  quotient: View,
  remainder: View,
  vocabulary: Vocabulary,
): void {
  if (vocabulary.span(divisor) === 1)
    postEqual([[vocabulary.min(divisor), quotient], ...difference(remainder, dividend)], 0, TRUE, vocabulary);
  else {
    const multiple = vocabulary.newView(Math.min(vocabulary.min(dividend), 0), Math.max(vocabulary.max(dividend), 0));
    postProduct(multiple, quotient, divisor, vocabulary);
    postEqual([[1, multiple], ...difference(remainder, dividend)], 0, TRUE, vocabulary);
  }
  const largest = shifted(absoluteOf(divisor, vocabulary), -1);
  for (const [part, whole] of [
    [remainder, dividend],
    [negated(remainder), negated(dividend)],
  ]) {
    postOrdered(part, largest, TRUE, vocabulary);
    vocabulary.clause(vocabulary.atLeast(whole, 1), vocabulary.atMost(part, 0));
  }
}

/** `result = base ** degree`, for a degree above 1. */
export function postPower(result: View, base: View, degree: number, vocabulary: Vocabulary): void {
  const keepsSign = degree % 2 === 1 && vocabulary.min(base) < 0;
  if (keepsSign) vocabulary.equate(vocabulary.atLeast(base, 0), vocabulary.atLeast(result, 0));
  const [root, size] = [absoluteOf(base, vocabulary), keepsSign ? absoluteOf(result, vocabulary) : result];
  vocabulary.network.agenda.add(new Power(vocabulary.trail, vocabulary.plain(root), degree, vocabulary.plain(size)));
}
