// Arithmetic and comparisons on values that may be fractions, or have no value.
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import {
  and,
  choose,
  compare,
  divide,
  fold,
  guarded,
  helper,
  is,
  linear,
  minus,
  mirrored,
  not,
  number,
  ONE,
  plus,
  sum,
  times,
  ZERO,
} from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import type { Comparison, Piece, Term } from "../terms/term.js";
import { isFixed } from "../terms/walk.js";
import { each, foldOf, guardOf, leavesOf, only } from "./sequences.js";
import {
  listOf,
  type Place,
  rangeOf,
  type Scalar,
  type Sequence,
  scalar,
  scalarOf,
  sequenceOf,
  settled,
  type Value,
} from "./values.js";

function lowest(term: Term, guard: Term, denominator: Term): Scalar {
  if (denominator.kind !== "number" || denominator.value === 0) return scalar(term, guard, denominator);
  const { operands, weights, offset } = linear(term);
  const common = [offset, ...weights].map(Math.abs).reduce(greatestCommonDivisor, Math.abs(denominator.value));
  const by = common * Math.sign(denominator.value);
  const reduced = weights.map((weight) => weight / by);
  return scalar(sum(operands, reduced, offset / by), guard, number(denominator.value / by));
}

/** The numerators of the values over one denominator, and that denominator. */
function overOne(values: readonly Scalar[]): [Term[], Term] {
  const literals = values.map(({ denominator }) => (denominator.kind === "number" ? denominator.value || 1 : 1));
  const common = literals.reduce((least, next) => (least / greatestCommonDivisor(least, next)) * next, 1);
  const others = values.filter(({ denominator }) => denominator.kind !== "number");
  const productOf = (factors: readonly Scalar[]): Term =>
    factors.reduce((result, { denominator }) => times(result, denominator), ONE);
  const numerators = values.map((value, position) => {
    const own = others.indexOf(value);
    const rest = productOf(others.filter((_, index) => index !== own));
    return times(times(number(common / literals[position]), value.term), rest);
  });
  return [numerators, times(number(common), productOf(others))];
}

/** The numerators of the items over one denominator, which is positive. */
export function alike(leaves: readonly Piece<Scalar>[]): { pieces: Piece[]; denominator: Term } {
  if (leaves.some(({ body }) => body.denominator.kind !== "number")) {
    const multiple = foldOf("lcm", leaves, ({ denominator }) => denominator);
    const least = constantOf(multiple);
    const denominator = least ? number(least) : multiple;
    const scaled = (item: Scalar): Term => times(item.term, divide("/", denominator, item.denominator));
    return { pieces: leaves.map(({ clauses, body }) => ({ clauses, body: scaled(body) })), denominator };
  }
  const [numerators, denominator] = overOne(leaves.map(({ body }) => body));
  return { pieces: leaves.map(({ clauses }, position) => ({ clauses, body: numerators[position] })), denominator };
}

function guardsOf(values: readonly Scalar[]): Term {
  return and(values.map(({ guard }) => guard));
}

export function add(values: readonly Scalar[], signs?: readonly number[]): Scalar {
  const [numerators, denominator] = overOne(values);
  return lowest(sum(numerators, signs), guardsOf(values), denominator);
}

export function multiply(left: Scalar, right: Scalar): Scalar {
  return lowest(times(left.term, right.term), guardsOf([left, right]), times(left.denominator, right.denominator));
}

export function ratio(left: Scalar, right: Scalar, place: Place): Scalar {
  const guard = guarded(guardsOf([left, right]), place.doubts(compare("!=", right.term, ZERO)));
  if (is(right.term, 0)) return scalar(ZERO, guard);
  const [term, denominator] = [times(left.term, right.denominator), times(left.denominator, right.term)];
  const isWhole = isFixed(term) && place.always(compare("==", divide("%", term, denominator), ZERO));
  return isWhole ? scalar(divide("/", term, denominator), guard) : lowest(term, guard, denominator);
}

export function wholeDivision(kind: "div" | "%", left: Scalar, right: Scalar, place: Place): Scalar {
  const guard = guarded(guardsOf([left, right]), place.doubts(compare("!=", right.term, ZERO)));
  const [[dividend, divisor], denominator] = overOne([left, right]);
  const term = divide(kind, dividend, constantOf(divisor) === 0 ? ZERO : divisor);
  return kind === "%" ? lowest(term, guard, denominator) : scalar(term, guard);
}

export function raise(base: Scalar, exponent: Scalar, place: Place): Scalar {
  const guard = guarded(guardsOf([base, exponent]), place.doubts(compare(">=", exponent.term, ZERO)));
  const raised = (part: Term): Term => {
    if (is(part, 1) || is(exponent.term, 0)) return ONE;
    const term = is(exponent.term, 2) ? times(part, part) : helper("power", part, exponent.term);
    const value = part.kind === "number" && exponent.term.kind === "number" ? constantOf(term) : undefined;
    return value === undefined ? term : number(value);
  };
  return scalar(raised(base.term), guard, raised(base.denominator));
}

/** Over the product of the denominators, or their least common multiple if they are constants, each item is whole. */
export function total(leaves: readonly Piece<Scalar>[]): Scalar {
  const parts = leaves.map(({ clauses, body }) => {
    const pieces = [{ clauses, body }];
    const { denominator } = body;
    if (clauses.length === 0 || denominator.kind === "number")
      return scalar(
        foldOf("sum", pieces, ({ term }) => term),
        guardOf(pieces),
        denominator,
      );
    const least = constantOf(foldOf("lcm", pieces, () => denominator));
    const common = least ? number(least) : foldOf("product", pieces, () => denominator);
    const term = foldOf("sum", pieces, (item) => times(item.term, divide("/", common, denominator)));
    return scalar(term, guardOf(pieces), common);
  });
  return add(parts);
}

export function comparison(kind: Comparison, left: Scalar, right: Scalar, place: Place): Term {
  const [[one, other], denominator] = overOne([left, right]);
  const asWritten = compare(kind, one, other);
  const isPositive = kind === "==" || kind === "!=" ? ONE : place.doubts(compare(">", denominator, ZERO));
  // Multiplying by a negative number turns an inequality round.
  return guarded(guardsOf([left, right]), choose(isPositive, asWritten, compare(mirrored(kind), one, other)));
}

/** Single values, or arrays of one shape. Neither `==` nor `!=` holds where an item has no value. */
export function compareValues(kind: Comparison, left: Value, right: Value, place: Place): Term {
  if (left.kind === "scalar") {
    const same =
      right.kind === "scalar" &&
      left.options?.find(({ names }) => right.options?.some((option) => option.names === names));
    const names = same ? same.names : (left.options ? right : left).names;
    return comparison(kind, scalarOf(settled(left, names)), scalarOf(settled(right, names)), place);
  }
  if (kind === "!=")
    return guarded(guardOf(leavesOf([left, right], place)), not(compareValues("==", left, right, place)));
  const other = sequenceOf(right);
  const written = left.items ?? other.items;
  const positions = written
    ? listOf(written.map((_, position) => scalar(number(position))))
    : rangeOf(ZERO, minus(left.last, left.first));
  const pairs = each(positions, place, (position) => {
    const [one, another] = [left, other].map((side) => side.at(plus(side.first, scalarOf(position).term)));
    return only(compareValues(kind, one, another, place));
  });
  return fold("all", pairs);
}

export function membership(value: Scalar, set: Sequence, isNegated: boolean, place: Place): Term {
  const { term, denominator } = value;
  const bare = scalar(term, ONE, denominator);
  const { range } = set;
  const leaves = range ? [] : leavesOf([set], place);
  const isAmong = range
    ? and([
        compare("==", divide("%", term, denominator), ZERO),
        comparison(">=", bare, scalar(range.first), place),
        is(range.last, Number.MAX_SAFE_INTEGER) ? ONE : comparison("<=", bare, scalar(range.last), place),
      ])
    : foldOf("any", leaves, (option) => comparison("==", bare, { ...option, guard: ONE }, place));
  return guarded(value.guard, range?.guard ?? guardOf(leaves), isNegated ? not(isAmong) : isAmong);
}
