// A fold in which only the divisors of a number count, as in `sum(d for d in 1..n-1 if n % d == 0)`. The usual ones are
// functions of number theory. Any other goes through the divisors in pairs, up to the root.

import { Condition, Expression } from "../../../model/expression.js";
import { floorRoot, LIMIT } from "../../../model/numbers/arithmetic.js";
import { isPartial } from "../../../model/problem.js";
import type { Context } from "../../context.js";
import { compareTerms } from "../../values/comparison.js";
import { allOf, hasValue, not } from "../../values/logic.js";
import { expressionOf } from "../../values/nodes.js";
import { CHOOSE } from "../../values/selection.js";
import { addTerms } from "../../values/terms.js";
import { type Integer, isLogical, type Logical } from "../../values/values.js";
import type { WalkedRange } from "../comprehension.js";
import { Algebra, constantOf } from "./algebra.js";
import type { Sample } from "./sample.js";

/** A condition, which must hold or must fail. */
type Literal = readonly [condition: Expression, holds: boolean];

/** Which divisors pass a test: all, all but 1, all but the number itself, at least those, or those up to its root. */
type Passing = "all" | "notOne" | "notSelf" | "toHalf" | "toRoot";

function conjunctsOf(condition: Expression, holds: boolean): Literal[] {
  const [failing, holding] = [new Set<Expression>(), new Set<Expression>()];
  const open = (part: Expression, isHeld: boolean): Literal[] => {
    const { operation, operands } = part;
    const seen = isHeld ? holding : failing;
    if (seen.has(part)) return [];
    seen.add(part);
    if (operation.kind === "not") return open(operands[0], !isHeld);
    const isConjunction = operation.kind === (isHeld ? "and" : "or");
    return isConjunction ? operands.flatMap((operand) => open(operand, isHeld)) : [[part, isHeld]];
  };
  return open(condition, holds);
}

function isZero({ operation }: Expression): boolean {
  return operation.kind === "constant" && operation.value === 0;
}

/** `n`, if the literal says `n % index == 0`. */
function multipleIn([{ operation, operands }, holds]: Literal, { index, dependent }: Sample): Expression | undefined {
  if (operation.kind !== (holds ? "equal" : "notEqual") || !operands.some(isZero)) return undefined;
  const remainder = operands[isZero(operands[0]) ? 1 : 0];
  const [dividend, divisor] = remainder.operands;
  return remainder.operation.kind === "remainder" && divisor === index && !dependent.has(dividend)
    ? dividend
    : undefined;
}

/** What an item must meet to make a difference to the fold `name`, and what it then adds to a sum or a count. */
function effectOf(name: string, { item, guard }: Sample): { tests: Literal[]; addend: Integer } {
  const tests = guard instanceof Condition ? conjunctsOf(guard, true) : [];
  if (name === "product" || typeof item !== "object") return { tests, addend: typeof item === "number" ? item : 1 };
  if (item instanceof Condition) return { tests: [...tests, ...conjunctsOf(item, name !== "all")], addend: 1 };
  const [condition, ifSo, ifNot] = item.operands;
  if (item.operation.kind !== "choose" || !isZero(ifNot)) return { tests, addend: item };
  return { tests: [...tests, ...conjunctsOf(condition, true)], addend: ifSo };
}

export class DivisorFold {
  private readonly algebra: Algebra = new Algebra();
  private readonly addend: Integer;
  /** What the index must divide, and its other tests. */
  private readonly multiples: Expression[] = [];
  private readonly tests: Literal[] = [];

  constructor(
    private readonly name: string,
    private readonly range: WalkedRange,
    private readonly sample: Sample,
    private readonly context: Context,
  ) {
    const { tests, addend } = effectOf(name, sample);
    this.addend = addend;
    for (const test of tests) {
      const multiple = multipleIn(test, sample);
      if (multiple) this.multiples.push(multiple);
      else this.tests.push(test);
    }
  }

  /** Whether an `if` asks that the index divide an unknown number. */
  get isFilteredByUnknown(): boolean {
    const { sample } = this;
    const tests = sample.guard instanceof Condition ? conjunctsOf(sample.guard, true) : [];
    return tests.some((test) => (multipleIn(test, sample)?.operation.kind ?? "constant") !== "constant");
  }

  /** Whether the index is positive, and must divide numbers that are so too wherever the range has an item. */
  get applies(): boolean {
    const { range, algebra, multiples } = this;
    const isPositive = (number: Expression): boolean => hasValue(number) === true && this.boundsOf(number)[0] > 0;
    const endsWithin = (number: Expression): boolean => {
      // With no atom but those of the range's end, the number has a value wherever that has.
      const own = new Algebra();
      own.of(range.last);
      const { length } = own.atoms;
      own.of(number);
      const isAtMost = (limit: Integer): boolean => (constantOf(algebra.sum([range.last, limit], [1, -1])) ?? 1) <= 0;
      return own.atoms.length === length && [number, number.div(2)].some(isAtMost);
    };
    return (
      range.least > 0 && multiples.length > 0 && multiples.every((number) => isPositive(number) || endsWithin(number))
    );
  }

  /** The fold's value by `divisorSum`, `divisorCount`, `gcd` and `isPrime`, if they can say it. */
  closed(): Integer | Logical | undefined {
    const { name, range, sample, multiples, algebra } = this;
    const { index, item } = sample;
    const isNumeric = name === "sum" || name === "count";
    const isUsual = name === "sum" ? item !== false : isLogical(item) && item !== (name === "all");
    if (name === "product" || !isUsual) return undefined;
    const end = expressionOf(range.last);
    const lasts = end.operation.kind === "min" ? end.operands : [end];
    const limits = [expressionOf(range.first).atMost(index), ...lasts.map((last) => index.atMost(last))];
    for (const term of [index, end, ...multiples]) algebra.of(term);
    const { length } = algebra.atoms;
    const coefficients = algebra.coefficientsOf(this.addend, index);
    const literals = [...limits.map((limit): Literal => [limit, true]), ...this.tests];
    for (const [{ operands }] of literals) for (const operand of operands) algebra.of(operand);
    if (!algebra.atoms.slice(length).every((atom) => hasValue(atom) === true)) return undefined;
    const passing = new Set(literals.map((literal) => this.passing(literal)));
    if (!coefficients || coefficients.length > 2 || passing.has(undefined)) return undefined;
    if ((isNumeric && passing.has("toRoot")) || (passing.has("toHalf") && !passing.has("notSelf"))) return undefined;

    const number = multiples.length > 1 ? new Expression({ kind: "gcd" }, multiples) : multiples[0];
    const isPositive = allOf(multiples.map((multiple) => compareTerms(">=", multiple, 1))) as Condition;
    const hasOne = !passing.has("notOne");
    // A number with any divisor besides 1 and itself has one up to its root.
    const hasSelf = !passing.has("notSelf") && (hasOne || !passing.has("toRoot"));
    if (!isNumeric) {
      const isComposite = hasOne || hasSelf || not(new Condition({ kind: "isPrime" }, [number]));
      const hasAny = allOf([isPositive, (hasOne && hasSelf) || compareTerms(">", number, 1), isComposite]);
      return name === "all" ? not(hasAny) : hasAny;
    }
    const [each = 0, slope = 0] = coefficients;
    const parts: [weight: number, term: Integer][] = [
      [slope, new Expression({ kind: "divisorSum" }, [number])],
      [each, new Expression({ kind: "divisorCount" }, [number])],
      // The divisor 1 of the number 1 is left out once at most.
      [hasOne ? 0 : -slope - each, hasSelf ? 1 : number.notEquals(1)],
      [hasSelf ? 0 : -slope, number],
      [hasSelf ? 0 : -each, 1],
    ];
    const used = parts.filter(([weight]) => weight !== 0);
    const total = addTerms(
      used.map(([, term]) => term),
      used.map(([weight]) => weight),
      range.offset,
    );
    return new Expression(CHOOSE, [isPositive, total, 0].map(expressionOf));
  }

  /** Gives the comprehension each divisor up to the root, with its cofactor. False if that would not pay. */
  visitPairs(): boolean {
    const { first, last, least, greatest, visit, offset } = this.range;
    const [number] = this.multiples;
    const [, most] = this.boundsOf(number);
    const root = floorRoot(Math.max(most, 0), 2);
    if (this.needsConstantIndex || !(4 * root < greatest - least)) return false;
    this.context.budget.step(2 * root, offset);
    const reachesAll = constantOf(this.algebra.sum([last, number], [1, -1])) === 0;
    const isWithin = (term: Integer): Logical[] => [
      first === 1 || compareTerms("<=", first, term),
      reachesAll || compareTerms("<=", term, last),
    ];
    for (let divisor = 1; divisor <= root; divisor++) {
      const divides = number.mod(divisor).equals(0);
      const cofactor = number.div(divisor);
      // The item's range must not grow by cofactors that are never reached.
      const capped =
        most / divisor > greatest ? new Expression({ kind: "min" }, [cofactor, expressionOf(greatest)]) : cofactor;
      if (divisor >= least) visit(divisor, allOf([divides, number.atLeast(divisor ** 2), ...isWithin(divisor)]));
      visit(capped, allOf([divides, number.greaterThan(divisor ** 2), ...isWithin(cofactor)]));
    }
    return true;
  }

  /**
   * For each cofactor, a lookup would list its whole array. And a constant with no value, as `6 div (d - 3)` is for one
   * index, leaves the whole fold without one, which a cofactor in its place would not.
   */
  private get needsConstantIndex(): boolean {
    const { dependent, divisors } = this.sample;
    const terms = [...dependent];
    if (terms.some(({ operation }) => operation.kind === "element")) return true;
    const partial = terms.filter(({ operation: { kind } }) => isPartial(kind) && kind !== "power");
    return [...partial.map(({ operands }) => operands[operands.length - 1]), ...divisors].some(
      (subject) => typeof subject !== "number" && dependent.has(subject) && this.mayBeUnfitConstant(subject),
    );
  }

  /** Whether, for a constant index, a divisor or an argument may be a constant that is not positive. */
  private mayBeUnfitConstant(subject: Expression): boolean {
    const { index } = this.sample;
    const coefficients = this.algebra.coefficientsOf(subject, index);
    if (coefficients) return coefficients.length === 0 || coefficients.some((coefficient) => coefficient < 0);
    const parts = new Set([subject]);
    for (const part of parts)
      if (part.operation.kind !== "choose") for (const operand of part.operands) parts.add(operand);
    return ![...parts].some((part) => part.operation.kind === "variable" && part !== index);
  }

  private boundsOf(term: Integer): readonly number[] {
    return this.context.ranges.of(term) ?? [-Infinity, Infinity];
  }

  /** Undefined if the test is none of the usual ones. */
  private passing([{ operation, operands }, holds]: Literal): Passing | undefined {
    const { algebra, multiples } = this;
    const { index } = this.sample;
    const [number] = multiples;
    const ifAlone = (passing: Passing): Passing | undefined => (multiples.length === 1 ? passing : undefined);
    /** By how much the left side less the right, times `sign`, passes `greater - lesser`; NaN if that is no constant. */
    const excess = (sign: number, greater: Integer, lesser: Integer): number =>
      constantOf(algebra.sum([...operands, greater, lesser], [sign, -sign, -1, 1])) ?? Number.NaN;
    if (operation.kind === (holds ? "notEqual" : "equal")) {
      const excludes = (value: Integer): boolean => excess(1, index, value) === 0 || excess(-1, index, value) === 0;
      return excludes(1) ? "notOne" : excludes(number) ? ifAlone("notSelf") : undefined;
    }
    if (operation.kind !== "less" && operation.kind !== "lessEqual") return undefined;
    /** The test says `lesser + gap <= greater`. */
    const gap = (lesser: Integer, greater: Integer): number =>
      excess(holds ? 1 : -1, lesser, greater) + Number(holds === (operation.kind === "less"));
    if (gap(0, index) <= 2) return gap(0, index) === 2 ? "notOne" : "all";
    if (multiples.some((multiple) => gap(index, multiple) <= 0)) return "all";
    const most = Math.min(...multiples.map((multiple) => this.boundsOf(multiple)[1]));
    if (gap(index, Math.floor(Math.min(most, LIMIT) / 2)) <= 0) return gap(index, 0) + most <= 0 ? "all" : "toHalf";
    if (gap(index, number) === 1 || gap(index, number.div(2)) === 0 || gap(index.times(2), number) === 0)
      return ifAlone("notSelf");
    return gap(index.times(index), number) === 0 ? ifAlone("toRoot") : undefined;
  }
}
