import { contains, type Domain, domainOf, interval } from "../../model/domain.js";
import { Condition } from "../../model/expression.js";
import type { Context } from "../context.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { compareTerms, compareValues, type Places } from "./comparison.js";
import { type Names, SharedMember } from "./enums.js";
import { toRational } from "./fractions.js";
import { allOf, anyOf, hasValue, isDefined, not } from "./logic.js";
import { warnIfComparedAcross, within } from "./mixing.js";
import { quotient, remainder } from "./terms.js";
import {
  Fraction,
  flatten,
  type Integer,
  Interval,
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
  readonly constant: Domain;
  readonly unknown: readonly Integer[];
  readonly names: Names | undefined;
}

/** Many conditions often test one large array. */
const constantOptions: WeakMap<List, Options> = new WeakMap();

/** `value in set`, or `value not in set` if `isNegated`. Neither holds where anything in it is undefined. */
export function membership(value: Value, set: Value, isNegated: boolean, places: Places, context: Context): Logical {
  const offset = places.right;
  const options = optionsIn(set, offset, context);
  if (!options) {
    const items = flatten(set, offset, context.budget);
    context.budget.grow(items.length * PARTS_PER_OPERATION, offset);
    const isListed = anyOf(items.map((item) => compareValues("==", value, item, places, context)));
    return allOf([hasValue(value), ...items.map(hasValue), isNegated ? not(isListed) : isListed]);
  }
  warnIfComparedAcross(namesOf(value), options.names, places.operator, context);
  const sought = toRational(within(value, options.names), places.left);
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

/** Undefined if there are fractions or shared members, which have no whole number of their own. */
function optionsIn(set: Value, offset: number, context: Context): Options | undefined {
  const sequence = set instanceof Interval ? set : toSequence(set, offset);
  if (sequence instanceof Interval)
    return { constant: interval(sequence.min, sequence.max), unknown: [], names: sequence.names };
  const known = constantOptions.get(sequence);
  if (known) return known;
  const items = flatten(sequence, offset, context.budget);
  if (items.some((item) => item instanceof Fraction || item instanceof SharedMember)) return undefined;
  const terms = items.map((item) => toInteger(item, offset));
  const constant = domainOf(terms.filter((term) => typeof term === "number"));
  const unknown = terms.filter((term) => typeof term !== "number");
  context.budget.grow(unknown.length * PARTS_PER_OPERATION, offset);
  const options = { constant, unknown, names: sharedNames(items) };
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
