import { Condition } from "../../model/expression.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { SharedMember } from "./enums.js";
import { denominatorOf, leastCommonMultiple, numeratorOf, type Rational, toRational } from "./fractions.js";
import { allOf, anyOf, hasValue, not } from "./logic.js";
import { settled, warnIfComparedAcross } from "./mixing.js";
import { expressionOf } from "./nodes.js";
import type { RangeFinder } from "./ranges.js";
import { multiplyTerms } from "./terms.js";
import {
  describe,
  Fraction,
  type Integer,
  isSequence,
  itemsOf,
  List,
  type Logical,
  namesOf,
  type Value,
} from "./values.js";

const EQUAL = { kind: "equal" } as const;
const NOT_EQUAL = { kind: "notEqual" } as const;
const LESS = { kind: "less" } as const;
const LESS_EQUAL = { kind: "lessEqual" } as const;

/** Where a comparison's operator and its two sides are written. */
export interface Places {
  readonly left: number;
  readonly operator: number;
  readonly right: number;
}

/** Compares any two values: numbers, members, or arrays of one shape. */
export function compareValues(symbol: string, left: Value, right: Value, places: Places, context: Context): Logical {
  if (typeof left === "number" && typeof right === "number") return compareNumbers(symbol, left, right);
  if (isSequence(left) && isSequence(right)) return compareArrays(symbol, left, right, places, context);
  if (left instanceof SharedMember || right instanceof SharedMember) {
    const isEquality = symbol === "==" || symbol === "!=";
    if (isEquality && left instanceof SharedMember && right instanceof SharedMember) {
      return (left.text.normalize() === right.text.normalize()) === (symbol === "==");
    }
    [left, right] = settled([left, right]);
  }
  warnIfComparedAcross(namesOf(left), namesOf(right), places.operator, context);
  const [first, second] = [toRational(left, places.left), toRational(right, places.right)];
  return compare(symbol, first, second, places.operator, context.releasedRanges);
}

/** As between numbers, neither `==` nor `!=` holds where an item has no value. */
function compareArrays(symbol: string, left: Value, right: Value, places: Places, context: Context): Logical {
  const { operator } = places;
  if (symbol !== "==" && symbol !== "!=") {
    const advice = "for dictionary order, write `lexLess(a, b)` or `lexAtMost(a, b)`; for every item, `all(… for …)`";
    throw new Fault(operator, `arrays are compared only by \`==\` and \`!=\`; ${advice}`);
  }
  if (left instanceof List) context.budget.foresee(left.size, operator);
  const same: Logical[] = [];
  const defined: Logical[] = [];
  const visit = (first: Value, second: Value): void => {
    if (!isSequence(first) && !isSequence(second)) {
      same.push(compareValues("==", first, second, places, context));
      if (typeof same.at(-1) !== "boolean") context.budget.grow(PARTS_PER_OPERATION, operator);
      if (symbol === "!=") defined.push(hasValue(first), hasValue(second));
      return;
    }
    const [items, others] = [first, second].map((side) =>
      isSequence(side) ? itemsOf(side, operator, context.budget) : undefined,
    );
    if (!items || !others || items.length !== others.length) {
      const [one, other] = [first, second].map((side) =>
        isSequence(side) ? `an array of length ${side.length}` : describe(side),
      );
      throw new Fault(operator, `only arrays of one shape can be compared, but this sets ${one} against ${other}`);
    }
    if (first instanceof List && second instanceof List) {
      warnIfComparedAcross(first.indices?.names, second.indices?.names, operator, context);
    }
    for (const [position, item] of items.entries()) visit(item, others[position]);
  };
  visit(left, right);
  return symbol === "==" ? allOf(same) : allOf([...defined, not(allOf(same))]);
}

/** `symbol` is one of `== != < <= > >=`. */
export function compareTerms(symbol: string, left: Integer, right: Integer): Logical {
  if (typeof left === "number" && typeof right === "number") return compareNumbers(symbol, left, right);
  const operands = [expressionOf(left), expressionOf(right)];
  if (symbol === "==" || symbol === "!=") return new Condition(symbol === "==" ? EQUAL : NOT_EQUAL, operands);
  if (symbol === ">" || symbol === ">=") operands.reverse();
  return new Condition(symbol === "<" || symbol === ">" ? LESS : LESS_EQUAL, operands);
}

function compareNumbers(symbol: string, left: number, right: number): boolean {
  if (left === right) return symbol === "==" || symbol === "<=" || symbol === ">=";
  return symbol === "!=" || (left < right ? symbol === "<" || symbol === "<=" : symbol === ">" || symbol === ">=");
}

/** Compares as mathematics does, by multiplying both sides by their denominators. */
export function compare(symbol: string, left: Rational, right: Rational, offset: number, ranges: RangeFinder): Logical {
  if (!(left instanceof Fraction || right instanceof Fraction)) return compareTerms(symbol, left, right);
  const denominators = [denominatorOf(left), denominatorOf(right)];
  const [leftFactor, rightFactor] = clearingFactors(denominators[0], denominators[1], offset);
  const scaledLeft = multiplyTerms(numeratorOf(left), leftFactor, offset);
  const scaledRight = multiplyTerms(numeratorOf(right), rightFactor, offset);
  const asWritten = compareTerms(symbol, scaledLeft, scaledRight);

  const doubtful = denominators.filter((denominator) => (ranges.of(denominator)?.[0] ?? 0) <= 0);
  const guards = doubtful.map((denominator) => compareTerms("!=", denominator, 0));
  if (doubtful.length === 0 || symbol === "==" || symbol === "!=") return allOf([...guards, asWritten]);
  // Multiplying by a negative number turns an inequality round.
  const sign = doubtful.reduce((product, denominator) => multiplyTerms(product, denominator, offset));
  return anyOf([
    allOf([compareTerms(">", sign, 0), asWritten]),
    allOf([compareTerms("<", sign, 0), compareTerms(symbol, scaledRight, scaledLeft)]),
  ]);
}

/** What each numerator is multiplied by to put both over one denominator. */
function clearingFactors(left: Integer, right: Integer, offset: number): [Integer, Integer] {
  if (typeof left !== "number" || typeof right !== "number") return [right, left];
  const common = leastCommonMultiple(left, right, offset);
  return [common / left, common / right];
}
