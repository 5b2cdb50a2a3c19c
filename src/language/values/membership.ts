import { contains, type Domain, domainOf, interval } from "../../model/domain.js";
import { Condition } from "../../model/expression.js";
import type { Context } from "../context.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { compareTerms } from "./comparison.js";
import type { Rational } from "./fractions.js";
import { allOf, anyOf, isDefined, not } from "./logic.js";
import { quotient, remainder } from "./terms.js";
import {
  Fraction,
  flatten,
  type Integer,
  Interval,
  type List,
  type Logical,
  toInteger,
  toSequence,
  type Value,
} from "./values.js";

/** Many conditions often test one large array. */
const domains: WeakMap<List, Domain> = new WeakMap();

/** `value in set`, or `value not in set` if `isNegated`. Neither holds where anything in it is undefined. */
export function membership(value: Rational, set: Value, isNegated: boolean, offset: number, context: Context): Logical {
  const isFraction = value instanceof Fraction;
  const term = isFraction ? quotient(value.numerator, value.denominator, offset) : value;
  const isWhole = !isFraction || compareTerms("==", remainder(value.numerator, value.denominator, offset), 0);
  const options = optionsIn(set, offset, context);
  const holds = allOf([isWhole, isAmong(term, options)]);
  const defined = options.unknown.map(isDefined);
  return allOf(isNegated ? [isDefined(term), ...defined, not(holds)] : [...defined, holds]);
}

interface Options {
  readonly constant: Domain;
  readonly unknown: readonly Integer[];
}

function optionsIn(set: Value, offset: number, context: Context): Options {
  const sequence = set instanceof Interval ? set : toSequence(set, offset);
  if (sequence instanceof Interval) return { constant: interval(sequence.min, sequence.max), unknown: [] };
  const known = domains.get(sequence);
  if (known) return { constant: known, unknown: [] };
  const terms = flatten(sequence, offset, context.budget).map((item) => toInteger(item, offset));
  const constant = domainOf(terms.filter((term) => typeof term === "number"));
  const unknown = terms.filter((term) => typeof term !== "number");
  context.budget.grow(unknown.length * PARTS_PER_OPERATION, offset);
  if (unknown.length === 0) domains.set(sequence, constant);
  return { constant, unknown };
}

function isAmong(term: Integer, { constant, unknown }: Options): Logical {
  const isConstant =
    typeof term === "number"
      ? contains(constant, term)
      : constant.length > 0 && new Condition({ kind: "member", set: constant }, [term]);
  return anyOf([isConstant, ...unknown.map((option) => compareTerms("==", term, option))]);
}
