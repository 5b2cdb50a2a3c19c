import { LIMIT } from "../../../model/numbers/arithmetic.js";
import { isConstant } from "../formulas.js";
import type { Formula, ValueType } from "../plan.js";
import { underlying } from "./schedule.js";

/** Code, and how tightly it binds. JavaScript and C agree on these levels. */
export type Code = readonly [text: string, binding: number];

export const BINDING = {
  choice: 0,
  or: 1,
  and: 2,
  bitOr: 3,
  bitAnd: 4,
  equality: 5,
  order: 6,
  shift: 7,
  sum: 8,
  product: 9,
  prefix: 10,
  atom: 11,
} as const;

/** A power up to this is written as a product. */
const MOST_FACTORS = 6;

/** Writes formulas as code. Subclasses supply what differs between languages. No user's text passes through here. */
export abstract class Printer {
  /** The functions and tables that the code so far relies on. */
  readonly helpers: Set<string> = new Set();
  readonly tables: Map<readonly number[], { name: string; type: ValueType }> = new Map();
  /** The formulas that are referred to by name. */
  readonly names: Map<Formula, string> = new Map();

  /** A formula where a `type` is wanted, bracketed if it binds less than `needed`. */
  print(formula: Formula, type: ValueType = formula.type, needed = 0): string {
    const actual = underlying(formula);
    const name = this.names.get(actual);
    let code: Code = name === undefined ? this.compute(actual) : [name, BINDING.atom];
    if ((type === "truth") !== (actual.type === "truth")) code = this.convert(code, type);
    return bracketed(code, needed);
  }

  /** The code that computes a formula, even if it has a name. */
  definition(formula: Formula): string {
    return this.compute(formula)[0];
  }

  /** The code that holds when a check fails. */
  failure(check: Formula): string {
    const actual = underlying(check);
    const { operator, operands } = actual;
    if (!this.names.has(actual)) {
      if (operator === "not") return this.print(operands[0], "truth", BINDING.and);
      if (operator === "lessEqual") return this.comparison(false, operands)[0];
      if (operator === "equal" || operator === "notEqual") return this.equality(operator === "notEqual", operands)[0];
      if (operator === "and") return operands.map((operand) => this.failure(operand)).join(" || ");
    }
    return `!${this.print(check, "truth", BINDING.prefix)}`;
  }

  protected abstract convert(code: Code, type: ValueType): Code;
  protected abstract literal(formula: Formula): Code;
  protected abstract equalitySign(isEqual: boolean): string;

  protected compute(formula: Formula): Code {
    const { operator, operands } = formula;
    const [first, second, third] = operands;
    switch (operator) {
      case "constant":
        return this.literal(formula);
      case "target":
        return [operator, BINDING.atom];
      case "sum":
        return this.sum(formula);
      case "multiply":
        return this.infix("*", BINDING.product, operands);
      case "divide":
        return this.infix("/", BINDING.product, operands);
      case "remainder":
        return this.infix("%", BINDING.product, operands);
      case "power":
        if (!isConstant(second) || second.value > MOST_FACTORS || second.value < 2) return this.call("power", operands);
        return this.infix("*", BINDING.product, Array(second.value).fill(first));
      case "choose": {
        const [yes, no] = [second, third].map((branch) => this.print(branch, formula.type, BINDING.or));
        return [`${this.print(first, "truth", BINDING.or)} ? ${yes} : ${no}`, BINDING.choice];
      }
      case "lookup":
        return [`${this.tableName(formula, formula.type)}[${this.print(first, "number")}]`, BINDING.atom];
      case "rank":
        return this.call("rank", operands, this.tableName(formula, "number"), String(formula.table?.length));
      case "equal":
      case "notEqual":
        return this.equality(operator === "equal", operands);
      case "lessEqual":
        return this.comparison(true, operands);
      case "not":
        return [`!${this.print(first, "truth", BINDING.prefix)}`, BINDING.prefix];
      case "and":
      case "or":
        return [
          operands
            .map((operand) => this.print(operand, "truth", BINDING.bitOr))
            .join(operator === "and" ? " && " : " || "),
          BINDING[operator],
        ];
      case "bitAnd":
      case "bitOr":
        return this.bitwise(operator === "bitAnd" ? "&" : "|", BINDING[operator], operands);
      case "bitNot":
        return [`~${this.print(first, "bits", BINDING.prefix)}`, BINDING.prefix];
      case "shiftLeft":
        return this.bitwise("<<", BINDING.shift, operands);
      case "shiftRight":
        return this.bitwise(">>", BINDING.shift, operands);
      case "lowestBit":
        return [`${this.print(first)} & -${this.print(first)}`, BINDING.bitAnd];
      case "withoutLowestBit":
        return [`${this.print(first)} & (${this.print(first)} - 1)`, BINDING.bitAnd];
      default:
        return this.call(operator, operands);
    }
  }

  protected infix(symbol: string, binding: number, operands: readonly Formula[]): Code {
    return [
      operands
        .map((operand, index) => this.print(operand, "number", index === 0 ? binding : binding + 1))
        .join(` ${symbol} `),
      binding,
    ];
  }

  /** Few readers know how these bind, so their operands are always bracketed. */
  protected bitwise(symbol: string, binding: number, operands: readonly Formula[]): Code {
    return [operands.map((operand) => this.print(operand, "bits", BINDING.prefix)).join(` ${symbol} `), binding];
  }

  protected call(helper: string, operands: readonly Formula[], ...more: string[]): Code {
    if (!helper.includes(".")) this.helpers.add(helper);
    return [
      `${helper}(${[...operands.map((operand) => this.print(operand, "number")), ...more].join(", ")})`,
      BINDING.atom,
    ];
  }

  /** One term of a sum, with a weight above 1. */
  protected scaled(weight: number, operand: Formula): string {
    return `${weight} * ${this.print(operand, "number", BINDING.prefix)}`;
  }

  private sum(formula: Formula): Code {
    const { operands, weights = [], value } = formula;
    const parts = operands.map((operand, index) => ({
      isNegative: weights[index] < 0,
      text:
        Math.abs(weights[index]) === 1
          ? this.print(operand, "number", BINDING.product)
          : this.scaled(Math.abs(weights[index]), operand),
    }));
    const offset = { isNegative: value < 0, text: String(Math.abs(value)) };

    const isOffsetFirst = value > 0 && parts[0].isNegative && isAnyOrderExact(formula);
    if (value !== 0) parts.splice(isOffsetFirst ? 0 : parts.length, 0, offset);
    if (parts.length === 2 && parts[0].isNegative && !parts[1].isNegative) parts.reverse();
    const signed = parts.map(({ isNegative, text }, index) =>
      index === 0 ? `${isNegative ? "-" : ""}${text}` : ` ${isNegative ? "-" : "+"} ${text}`,
    );
    const isProduct = parts.length === 1 && weights[0] > 0;
    return [signed.join(""), isProduct ? BINDING.product : BINDING.sum];
  }

  private equality(isEqual: boolean, operands: readonly Formula[]): Code {
    const [left, right] = this.balanced(operands, 0) ?? this.sides(operands);
    return [`${left} ${this.equalitySign(isEqual)} ${right}`, BINDING.equality];
  }

  /** `left <= right`, or its negation. A constant goes on the right. */
  private comparison(holds: boolean, operands: readonly Formula[]): Code {
    const balanced = this.balanced(operands, 0);
    const strict = balanced?.[2] === -1 ? this.balanced(operands, 1) : undefined;
    if (strict) return [`${strict[0]} ${holds ? "<" : ">="} ${strict[1]}`, BINDING.order];
    const [left, right] = balanced ?? this.sides(operands);
    if (!balanced && isConstant(operands[0])) return [`${right} ${holds ? ">=" : "<"} ${left}`, BINDING.order];
    return [`${left} ${holds ? "<=" : ">"} ${right}`, BINDING.order];
  }

  private sides(operands: readonly Formula[]): string[] {
    return operands.map((operand) => this.print(operand, "number", BINDING.sum));
  }

  /**
   * The sides of a comparison between a difference and a constant, with no term subtracted: `a - b` and `2` become `a`
   * and `b + 2`. The constant that ends up on the right has `shift` added, and comes third.
   */
  protected balanced(operands: readonly Formula[], shift: number): [string, string, number] | undefined {
    const sign = isConstant(operands[0]) ? -1 : 1;
    const [sum, bound] = (sign > 0 ? operands : operands.toReversed()).map(underlying);
    const { weights = [] } = sum;
    if (sum.operator !== "sum" || this.names.has(sum) || !isConstant(bound)) return undefined;
    const constant = sign * (bound.value - sum.value) + shift;
    const side = (facing: number, value: number): Formula => ({
      ...sum,
      operands: sum.operands.filter((_, index) => facing * weights[index] > 0),
      weights: weights.map((weight) => facing * weight).filter((weight) => weight > 0),
      value,
    });
    const [left, right] = [side(sign, 0), side(-sign, constant)];
    if (![left, right].every((part) => part.operands.length > 0 && isAnyOrderExact(part))) return undefined;
    return [this.sum(left)[0], this.sum(right)[0], constant];
  }

  private tableName({ table = [] }: Formula, type: ValueType): string {
    const entry = this.tables.get(table) ?? { name: `table${this.tables.size + 1}`, type };
    this.tables.set(table, entry);
    return entry.name;
  }
}

function isAnyOrderExact({ operands, weights = [], value }: Formula): boolean {
  const largest = (operand: Formula, index: number): number =>
    Math.abs(weights[index]) * Math.max(-operand.min, operand.max);
  return operands.reduce((total, operand, index) => total + largest(operand, index), Math.abs(value)) <= LIMIT;
}

export function bracketed([text, binding]: Code, needed: number): string {
  return binding < needed ? `(${text})` : text;
}
