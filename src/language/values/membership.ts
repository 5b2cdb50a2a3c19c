import { contains, type Domain, domainOf, interval } from "../../model/domain.js";
import { Condition } from "../../model/expression.js";
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { compareTerms, compareValues, type Places } from "./comparison.js";
import { type Names, SharedMember } from "./enums.js";
import { denominatorOf, multiply, numeratorOf, type Rational, toRational } from "./fractions.js";
import { allOf, anyOf, hasValue, isDefined, not } from "./logic.js";
import { warnIfComparedAcross, within } from "./mixing.js";
import { multiplyTerms, quotient, remainder } from "./terms.js";
import {
  describe,
  Fraction,
  flatten,
  type Integer,
  Interval,
  isSequence,
  type List,
  type Logical,
  namesOf,
  sharedNames,
  toInteger,
  toSequence,
  type Value,
} from "./values.js";

/** Whole numbers to look among, and their enum if they have one. */
interface Options {
  /** They are the numerators over this. */
  readonly denominator: number;
  readonly constant: Domain;
  readonly unknown: readonly Integer[];
  readonly names: Names | undefined;
}

const FINEST_UNIT = 1_000_000;

/** Many conditions often test one large array. */
const constantOptions: WeakMap<List, Options> = new WeakMap();

/** `value in set`, or `value not in set` if `isNegated`. Neither holds where anything in it is undefined. */
export function membership(value: Value, set: Value, isNegated: boolean, places: Places, context: Context): Logical {
  if (isSequence(value)) {
    const advice = "to look for a row among constant rows, write `table([x, y], rows)`; for every item, `all(… for …)`";
    throw new Fault(places.left, `\`in\` looks for a single value, but this is ${describe(value)}; ${advice}`);
  }
  const offset = places.right;
  const options = optionsIn(set, offset, context);
  if (!options) {
    const items = flatten(set, offset, context.budget);
    context.budget.grow(items.length * PARTS_PER_OPERATION, offset);
    const isListed = anyOf(items.map((item) => compareValues("==", value, item, places, context)));
    return allOf([hasValue(value), ...items.map(hasValue), isNegated ? not(isListed) : isListed]);
  }
  warnIfComparedAcross(namesOf(value), options.names, places.operator, context);
  const sought = inUnits(toRational(within(value, options.names), places.left), options.denominator, offset);
  const isFraction = sought instanceof Fraction;
  if (isFraction && sought.slash === undefined && set instanceof Interval) {
    const advice = "to allow every value between its ends, write `a <= x <= b`";
    context.warn(places.operator, `a range holds only whole numbers, but this may be a decimal; ${advice}`);
  }
  const term = isFraction ? quotient(sought.numerator, sought.denominator, offset) : sought;
  const isWhole = !isFraction || compareTerms("==", remainder(sought.numerator, sought.denominator, offset), 0);
  const holds = allOf([isWhole, isAmong(term, options)]);
  const defined = options.unknown.map(isDefined);
  return allOf(isNegated ? [isDefined(term), ...defined, not(holds)] : [...defined, holds]);
}

/** `value * count`, which is no fraction if its denominator divides `count`. */
function inUnits(value: Rational, count: number, offset: number): Rational {
  if (count === 1) return value;
  const denominator = denominatorOf(value);
  if (typeof denominator !== "number" || count % denominator !== 0) return multiply(value, count, offset);
  return multiplyTerms(numeratorOf(value), count / denominator, offset);
}

/** Undefined if there are shared members, or fractions with no small common denominator. Those are compared one by one. */
function optionsIn(set: Value, offset: number, context: Context): Options | undefined {
  const sequence = set instanceof Interval ? set : toSequence(set, offset);
  if (sequence instanceof Interval)
    return { constant: interval(sequence.min, sequence.max), unknown: [], names: sequence.names, denominator: 1 };
  const known = constantOptions.get(sequence);
  if (known) return known;
  const items = flatten(sequence, offset, context.budget);
  let denominator = 1;
  for (const item of items) {
    const own = item instanceof Fraction ? item.denominator : 1;
    if (item instanceof SharedMember || typeof own !== "number") return undefined;
    if (own !== 1) denominator *= own / greatestCommonDivisor(own, denominator);
    if (denominator > FINEST_UNIT) return undefined;
  }
  const terms = items.map((item) =>
    item instanceof Fraction
      ? multiplyTerms(item.numerator, denominator / (item.denominator as number), offset)
      : (inUnits(toInteger(item, offset), denominator, offset) as Integer),
  );
  const constant = domainOf(terms.filter((term) => typeof term === "number"));
  const unknown = terms.filter((term) => typeof term !== "number");
  context.budget.grow(unknown.length * PARTS_PER_OPERATION, offset);
  const options = { constant, unknown, names: sharedNames(items), denominator };
  if (unknown.length === 0) constantOptions.set(sequence, options);
  return options;
}

function isAmong(term: Integer, { constant, unknown }: Options): Logical {
  const isConstant =
    typeof term === "number"
      ? contains(constant, term)
      : constant.length > 0 && new Condition({ kind: "member", set: constant }, [term]);
  return anyOf([isConstant, ...unknown.map((option) => compareTerms("==", term, option))]);
}
