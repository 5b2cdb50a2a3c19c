// The constraints that tie a number's view to the views of its operands.

import { domainOf, interval } from "../model/domain.js";
import { LARGEST_ADDEND } from "../model/numbers/arithmetic.js";
import { constantView, type Literal, negated, not, shifted, TRUE, times, type View } from "../propagation/literals.js";
import { Element } from "../propagation/propagators/element.js";
import { AtLeastOneOf } from "../propagation/propagators/one-of.js";
import { Power } from "../propagation/propagators/power.js";
import { Product } from "../propagation/propagators/product.js";
import type { Encoder } from "./encoder.js";
import { difference, postEqual, postOrdered } from "./linear.js";

/** A result with at most this many values is tied to an index value by value. */
const MOST_RESULT_VALUES = 100;
/** A choice among this few items that have flags is made value by value, in clauses. */
const MOST_ITEMS_BY_VALUE = 2;
/** Holes cross an index if the values of its result, times its items, are at most this many. */
const MOST_ELEMENT_FLAGS = 4096;

function postAtLeastOneOf(
  result: View,
  items: readonly View[],
  conditions: readonly Literal[],
  encoder: Encoder,
): void {
  // Without offsets nothing can overflow, so views of great numbers are first made plain.
  const isHuge = [result, ...items].some(
    (view) => Math.max(Math.abs(view.offset), -encoder.min(view), encoder.max(view)) > LARGEST_ADDEND,
  );
  const safe = (view: View): View => (isHuge ? { signed: encoder.plain(view), offset: 0 } : view);
  const { signed, offset } = safe(result);
  const options = items.map((item, index) => {
    const view = safe(item);
    return { signed: view.signed, offset: view.offset - offset, condition: conditions[index] ?? TRUE };
  });
  encoder.network.addPropagator(new AtLeastOneOf(encoder.trail, encoder.network.Store, signed, options));
}

export function postMinimum(result: View, items: readonly View[], encoder: Encoder): void {
  for (const item of items) postOrdered(result, item, TRUE, encoder);
  postAtLeastOneOf(result, items, [], encoder);
}

export function postMaximum(result: View, items: readonly View[], encoder: Encoder): void {
  postMinimum(negated(result), items.map(negated), encoder);
}

function absoluteOf(view: View, encoder: Encoder): View {
  if (encoder.min(view) >= 0) return view;
  if (encoder.max(view) <= 0) return negated(view);
  const result = encoder.newView(0, Math.max(-encoder.min(view), encoder.max(view)));
  postMaximum(result, [view, negated(view)], encoder);
  return result;
}

/** `result` is the item whose condition holds; exactly one does. */
export function postSelection(
  result: View,
  items: readonly View[],
  conditions: readonly Literal[],
  encoder: Encoder,
): void {
  const isConstant = items.every((item) => encoder.span(item) === 1);
  if (encoder.span(result) === 1) {
    for (const [index, item] of items.entries())
      encoder.clause(not(conditions[index]), encoder.equals(item, encoder.min(result)));
  } else if (
    isConstant &&
    (encoder.hasFlags(result) || encoder.span(result) <= Math.min(MOST_RESULT_VALUES, 3 * items.length))
  ) {
    const supports = new Map<number, Literal[]>();
    for (const [index, item] of items.entries()) {
      const value = encoder.min(item);
      if (!supports.has(value)) supports.set(value, [not(encoder.equals(result, value))]);
      supports.get(value)?.push(conditions[index]);
      encoder.clause(not(conditions[index]), encoder.equals(result, value));
    }
    encoder.keepWithin(result, domainOf(supports.keys()), TRUE);
    for (const clause of supports.values()) encoder.network.addClause(clause);
  } else if (items.length > MOST_ITEMS_BY_VALUE) selectByBounds(result, items, conditions, encoder);
  else
    encoder.defer(() =>
      (isByValue(result, items, encoder) ? selectByValue : selectByBounds)(result, items, conditions, encoder),
    );
}

function isByValue(result: View, items: readonly View[], encoder: Encoder): boolean {
  const hasLiterals = (view: View): boolean => encoder.hasFlags(view) || encoder.span(view) <= 2;
  const isSmall = items.length <= MOST_ITEMS_BY_VALUE && encoder.span(result) <= MOST_RESULT_VALUES;
  return isSmall && encoder.hasFlags(result) && items.every(hasLiterals);
}

function selectByBounds(result: View, items: readonly View[], conditions: readonly Literal[], encoder: Encoder): void {
  for (const [index, item] of items.entries()) postEqual(difference(result, item), 0, conditions[index], encoder);
  postAtLeastOneOf(result, items, conditions, encoder);
  postAtLeastOneOf(negated(result), items.map(negated), conditions, encoder);
}

function selectByValue(result: View, items: readonly View[], conditions: readonly Literal[], encoder: Encoder): void {
  const [least, most] = [encoder.min(result), encoder.max(result)];
  for (const [index, item] of items.entries()) encoder.keepWithin(item, interval(least, most), conditions[index]);
  for (let value = least; value <= most; value++) {
    const isResult = encoder.equals(result, value);
    const haveIt = items.map((item) => encoder.equals(item, value));
    for (const [index, hasIt] of haveIt.entries()) {
      encoder.clause(not(conditions[index]), not(isResult), hasIt);
      encoder.clause(not(conditions[index]), isResult, not(hasIt));
    }
    // These follow, but they act before an item is chosen.
    encoder.clause(
      not(isResult),
      ...haveIt.map((hasIt, index) => (encoder.span(items[index]) === 1 && hasIt === TRUE ? conditions[index] : hasIt)),
    );
    encoder.clause(isResult, ...haveIt.map(not));
  }
}

/** `result = items[index]`, where the index counts from 0 and cannot leave the items. */
export function postElement(result: View, items: readonly View[], index: View, encoder: Encoder): void {
  encoder.addFlags(index);
  const open = items.flatMap((item, position) => {
    const condition = encoder.equals(index, position);
    return encoder.trail.fails(condition) ? [] : [{ item, condition }];
  });
  const openItems = open.map(({ item }) => item);
  const conditions = open.map(({ condition }) => condition);
  postSelection(result, openItems, conditions, encoder);
  encoder.defer(() => {
    const isSmall = encoder.span(result) * open.length <= MOST_ELEMENT_FLAGS;
    const hasHoles = encoder.hasFlags(result) && openItems.some((item) => encoder.hasFlags(item));
    // The clauses of a selection by value already carry the holes across.
    if (isSmall && hasHoles && !isByValue(result, openItems, encoder))
      encoder.network.addPropagator(new Element(encoder.network, result, items, index, encoder.newBackoff()));
  });
}

export function postProduct(result: View, left: View, right: View, encoder: Encoder): void {
  const isTruth = (view: View): boolean => encoder.min(view) === 0 && encoder.max(view) === 1;
  const [factor, other] = isTruth(left) ? [left, right] : [right, left];
  if (encoder.span(factor) === 1) postEqual([times(1, result), times(-encoder.min(factor), other)], 0, TRUE, encoder);
  else if (isTruth(factor)) {
    const isOne = encoder.atLeast(factor, 1);
    postSelection(result, [other, constantView(0)], [isOne, not(isOne)], encoder);
  } else
    encoder.network.addPropagator(
      new Product(encoder.trail, encoder.plain(left), encoder.plain(right), encoder.plain(result)),
    );
}

/** `dividend = quotient * divisor + remainder`, where the remainder is smaller than the divisor and has the dividend's sign. */
export function postDivision(dividend: View, divisor: View, quotient: View, remainder: View, encoder: Encoder): void {
  if (encoder.span(divisor) === 1)
    postEqual([times(encoder.min(divisor), quotient), ...difference(remainder, dividend)], 0, TRUE, encoder);
  else {
    const multiple = encoder.newView(Math.min(encoder.min(dividend), 0), Math.max(encoder.max(dividend), 0));
    postProduct(multiple, quotient, divisor, encoder);
    postEqual([times(1, multiple), ...difference(remainder, dividend)], 0, TRUE, encoder);
  }
  const largest = shifted(absoluteOf(divisor, encoder), -1);
  for (const side of [remainder, negated(remainder)]) postOrdered(side, largest, TRUE, encoder);
  postSameSign(remainder, dividend, encoder);
}

/** A remainder is 0, or has the sign of its dividend. */
export function postSameSign(remainder: View, dividend: View, encoder: Encoder): void {
  encoder.clause(encoder.atLeast(dividend, 1), encoder.atMost(remainder, 0));
  encoder.clause(encoder.atMost(dividend, -1), encoder.atLeast(remainder, 0));
}

/** `result = base ** degree`, for a degree above 1. */
export function postPower(result: View, base: View, degree: number, encoder: Encoder): void {
  const keepsSign = degree % 2 === 1 && encoder.min(base) < 0;
  if (keepsSign) encoder.equate(encoder.atLeast(base, 0), encoder.atLeast(result, 0));
  const [root, size] = [absoluteOf(base, encoder), keepsSign ? absoluteOf(result, encoder) : result];
  encoder.network.addPropagator(new Power(encoder.trail, encoder.plain(root), degree, encoder.plain(size)));
}
