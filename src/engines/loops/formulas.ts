import { evaluate } from "../../evaluation/evaluate.js";
import { floorRoot, LIMIT } from "../../model/numbers/arithmetic.js";
import type { Node } from "../../model/problem.js";
import { hull, type Range, rangeOf } from "../../presolve/bounds/ranges.js";
import { totalRangeOf } from "../../presolve/bounds/truth.js";
import type { Formula, Operator, ValueType } from "./plan.js";

export type Addend = readonly [weight: number, formula: Formula];

/** The operators that mean what the problem's nodes of the same name do. */
type Arithmetic =
  "multiply" | "divide" | "remainder" | "power" | "abs" | "min" | "max" | "choose" | "divisorCount" | "divisorSum";
type Test = "equal" | "notEqual" | "lessEqual" | "not" | "isPrime" | "isSquare";
type Extras = Partial<Pick<Formula, "value" | "weights" | "table" | "test" | "stage">>;

export const WORD: Range = [-(2 ** 31), 2 ** 31 - 1];

export function fitsWord(formula: Formula): boolean {
  return formula.min >= WORD[0] && formula.max <= WORD[1];
}

export function isConstant(formula: Formula, value: number = formula.value): boolean {
  return formula.operator === "constant" && formula.value === value;
}

/** Makes formulas, folding what is constant and sharing what is equal. */
export class Formulas {
  count = 0;
  /** How many formulas were asked for, new or not. */
  requests = 0;
  private readonly known: Map<string, Formula> = new Map();
  private readonly tables: Map<string, readonly number[]> = new Map();
  private readonly tableIds: Map<unknown, number> = new Map();

  make(operator: Operator, type: ValueType, operands: readonly Formula[], range: Range, extras: Extras = {}): Formula {
    this.requests++;
    const min = range[0];
    const max = range[1];
    const { value = 0, weights, test } = extras;
    const table = extras.table && this.shared(extras.table, type);
    const isExact = min >= -LIMIT && max <= LIMIT && operands.every((operand) => operand.isExact);
    if (min === max && isExact && operands.length > 0) return this.constant(min, type);
    const data = table ?? test;
    if (data && !this.tableIds.has(data)) this.tableIds.set(data, this.tableIds.size);
    let key = `${operator} ${type} ${value}`;
    for (let index = 0; index < operands.length; index++) key += ` ${operands[index].id}`;
    if (weights) for (let index = 0; index < weights.length; index++) key += `*${weights[index]}`;
    if (data) key += `#${this.tableIds.get(data)}`;
    if (extras.stage !== undefined) key += `@${extras.stage} ${min} ${max}`;
    let formula = this.known.get(key);
    if (!formula) {
      const stage = operands.reduce((latest, operand) => Math.max(latest, operand.stage), extras.stage ?? 0);
      formula = {
        id: this.count++,
        operator,
        type,
        operands,
        stage,
        min,
        max,
        isExact,
        value,
        weights,
        table,
        test,
        name: undefined,
      };
      this.known.set(key, formula);
    }
    return formula;
  }

  private shared(table: readonly number[], type: ValueType): readonly number[] {
    const key = `${type} ${table}`;
    if (!this.tables.has(key)) this.tables.set(key, table);
    return this.tables.get(key) as readonly number[];
  }

  constant(value: number, type: ValueType = "number"): Formula {
    return this.make("constant", type, [], [value, value], { value: value + 0 });
  }

  /** An operator with the meaning, and so the range, of a problem's node. */
  apply(operator: Arithmetic | Test, ...operands: Formula[]): Formula {
    const node: Node = { kind: operator, operands: operands.map((_, index) => index) };
    const ranges = { min: operands.map((operand) => operand.min), max: operands.map((operand) => operand.max) };
    let range = totalRangeOf(node, ranges, []);
    const isFixed = operands.every((operand) => isConstant(operand)) && Number.isFinite(range[1] - range[0]);
    if (isFixed) range = hull([evaluate(node, ranges.min) || 0]);
    if (operator === "choose" && isConstant(operands[0])) return operands[2 - operands[0].value];
    if (operator === "divide" && isConstant(operands[1], 1)) return operands[0];
    return this.make(operator, TESTS.has(operator) ? "truth" : "number", operands, range);
  }

  /**
   * A weighted sum. Terms that are known earlier are added first, as a formula of their own: that is a running total,
   * which the loops further in only add to.
   */
  sum(terms: readonly Addend[], offset = 0): Formula {
    const fixed = terms.filter(([, formula]) => isConstant(formula));
    const constant = this.sumInOrder(fixed, offset);
    if (!constant.isExact) return this.sumInOrder(terms, offset);
    const open = terms.filter(([weight, formula]) => weight !== 0 && !isConstant(formula));
    open.sort((left, right) => left[1].stage - right[1].stage);
    let group: Addend[] = [];
    let rest = constant.value;
    for (const term of open) {
      const isPlain = group.length === 1 && Math.abs(group[0][0]) === 1;
      if (group.length > 0 && !isPlain && term[1].stage > group[group.length - 1][1].stage) {
        group = [[1, this.sumInOrder(group, rest)]];
        rest = 0;
      }
      group.push(term);
    }
    return this.sumInOrder(group, rest);
  }

  /** A weighted sum, added from left to right. */
  sumInOrder(terms: readonly Addend[], offset: number): Formula {
    if (terms.length === 0) return this.constant(offset);
    if (terms.length === 1 && terms[0][0] === 1 && offset === 0) return terms[0][1];
    const operands = terms.map(([, formula]) => formula);
    const weights = terms.map(([weight]) => weight);
    const ranges = { min: operands.map((operand) => operand.min), max: operands.map((operand) => operand.max) };
    const range = totalRangeOf({ kind: "sum", operands: [...operands.keys()], weights, offset }, ranges, []);
    return this.make("sum", "number", operands, range, { weights, value: offset });
  }

  plus(formula: Formula, offset: number): Formula {
    if (offset === 0) return formula;
    const { operator, operands, weights = [], value } = formula;
    if (operator !== "sum" || operands.length > 1 || !Number.isSafeInteger(value + offset))
      return this.sumInOrder([[1, formula]], offset);
    return this.sumInOrder([[weights[0], operands[0]]], value + offset);
  }

  negated(formula: Formula): Formula {
    const { operator, operands, weights = [], value } = formula;
    if (operator !== "sum" || operands.length > 1) return this.sumInOrder([[-1, formula]], 0);
    return this.sumInOrder([[-weights[0], operands[0]]], 0 - value);
  }

  /** The divisor is positive. */
  floorDivide(dividend: Formula, divisor: number): Formula {
    if (divisor === 1 || dividend.min >= 0) return this.apply("divide", dividend, this.constant(divisor));
    const range = hull([Math.floor(dividend.min / divisor), Math.floor(dividend.max / divisor)]);
    return this.make("floorDivide", "number", [dividend, this.constant(divisor)], range);
  }

  /** The modulus is positive. */
  modulo(dividend: Formula, modulus: number): Formula {
    if (dividend.min >= 0) return this.apply("remainder", dividend, this.constant(modulus));
    const remainder = dividend.value % modulus;
    if (isConstant(dividend)) return this.constant(remainder < 0 ? remainder + modulus : remainder);
    return this.make("modulo", "number", [dividend, this.constant(modulus)], [0, modulus - 1]);
  }

  /** The whole part of a root; 0 for a negative number. */
  root(radicand: Formula, degree: number): Formula {
    const value = this.extreme("max", [radicand, this.constant(0)]);
    const range: Range = [floorRoot(value.min, degree), floorRoot(value.max, degree)];
    return this.make("root", "number", [value, this.constant(degree)], range);
  }

  /** The least or greatest item. Items that another always beats are left out, and earlier ones are compared first. */
  extreme(operator: "min" | "max", items: readonly Formula[]): Formula {
    const worst = (item: Formula): number => (operator === "max" ? item.min : -item.max);
    const best = (item: Formula): number => (operator === "max" ? item.max : -item.min);
    const surest = items.reduce((leader, item) =>
      worst(item) > worst(leader) || (worst(item) === worst(leader) && best(item) > best(leader)) ? item : leader,
    );
    return [...new Set(items)]
      .filter((item) => item === surest || best(item) > worst(surest))
      .sort((left, right) => left.stage - right.stage)
      .reduce((result, item) => this.apply(operator, result, item));
  }

  /** A greatest common divisor or a least common multiple, a pair at a time. Earlier items are taken first. */
  common(operator: "gcd" | "lcm", items: readonly Formula[]): Formula {
    const sorted = items.toSorted((left, right) => left.stage - right.stage);
    const ranges = { min: sorted.map((item) => item.min), max: sorted.map((item) => item.max) };
    return sorted.reduce((result, item, index) => {
      const range = rangeOf({ kind: operator, operands: [...sorted.keys()].slice(0, index + 1) }, ranges);
      return this.make(operator, "number", [result, item], range);
    });
  }

  junction(operator: "and" | "or", items: readonly Formula[]): Formula {
    const neutral = operator === "and" ? 1 : 0;
    if (items.some((item) => isConstant(item, 1 - neutral))) return this.constant(1 - neutral, "truth");
    const open = items.filter((item) => !isConstant(item));
    if (open.length <= 1) return open[0] ?? this.constant(neutral, "truth");
    return this.make(operator, "truth", open, [0, 1]);
  }

  /** `min <= formula <= max` */
  between(min: number, formula: Formula, max: number): Formula {
    const bounds = [
      this.apply("lessEqual", this.constant(min), formula),
      this.apply("lessEqual", formula, this.constant(max)),
    ];
    return this.junction("and", bounds);
  }

  /** The index must lie within the table. */
  lookup(table: readonly number[], index: Formula, type: ValueType = "number"): Formula {
    const reachable = table.slice(Math.max(index.min, 0), index.max + 1);
    const min = reachable.reduce((least, value) => Math.min(least, value), Infinity);
    const max = reachable.reduce((greatest, value) => Math.max(greatest, value), -Infinity);
    return this.make("lookup", type, [index], [min, max], { table });
  }

  rank(table: readonly number[], value: Formula): Formula {
    return this.make("rank", "number", [value], [0, table.length], { table });
  }

  /** `items[index]`, as a balanced tree of choices. The index must lie within the items. */
  select(items: readonly Formula[], index: Formula, from = 0, to: number = items.length - 1): Formula {
    if (from === to) return items[from];
    const middle = (from + to) >> 1;
    const isLow = this.apply("lessEqual", index, this.constant(middle));
    return this.apply(
      "choose",
      isLow,
      this.select(items, index, from, middle),
      this.select(items, index, middle + 1, to),
    );
  }
}

const TESTS: ReadonlySet<Operator> = new Set<Test>(["equal", "notEqual", "lessEqual", "not", "isPrime", "isSquare"]);
