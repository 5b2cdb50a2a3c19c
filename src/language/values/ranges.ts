// Presolve's range analysis, applied to expressions while a model is built.

import { highest, lowest } from "../../model/domain.js";
import { Condition, type Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { LIMIT } from "../../model/numbers/arithmetic.js";
import { nodeOf, type Operation } from "../../model/problem.js";
import { type Range, rangeOf } from "../../presolve/bounds/ranges.js";
import type { Integer } from "./values.js";

type Rule = (operation: Operation, operands: readonly Range[]) => Range | undefined;

const MOST_DEPTH = 50;
const ANY: Range = [-Infinity, Infinity];

/** Ranges of terms, from the declared ones alone. They hold wherever the term is defined. */
export class RangeFinder {
  private readonly known: Map<Expression, Range | undefined> = new Map();

  constructor(
    private readonly model: Model,
    private readonly rule: Rule,
  ) {}

  /** Undefined where the rule gives none. */
  of(term: Integer, depth = 0): Range | undefined {
    if (typeof term === "number") return [term, term];
    if (term instanceof Condition) return [0, 1];
    if (depth > MOST_DEPTH) return undefined;
    if (!this.known.has(term)) this.known.set(term, this.find(term, depth));
    return this.known.get(term);
  }

  private find(expression: Expression, depth: number): Range | undefined {
    const operands = expression.operands.map((operand) => this.of(operand, depth + 1));
    if (!operands.every((range) => range !== undefined)) return undefined;
    if (expression.operation.kind !== "variable") return this.rule(expression.operation, operands);
    const domain = this.model.unknowns.get(expression)?.domain ?? [];
    return domain.length === 0 ? undefined : [lowest(domain), highest(domain)];
  }
}

export function fullRange(operation: Operation, operands: readonly Range[]): Range {
  const node = nodeOf(operation, [...operands.keys()]);
  return rangeOf(node, { min: operands.map(([min]) => min), max: operands.map(([, max]) => max) });
}

/**
 * The part of the analysis that may decide how a model of version 0.1.0 is written as nodes: whether a denominator or a
 * column needs a guard. Its checkpoints resume only on the same nodes, so this must never know more, nor less.
 */
export function releasedRange(operation: Operation, operands: readonly Range[]): Range | undefined {
  const [first, second] = operands;
  const isOpen = (range: Range): boolean => !range.every(Number.isFinite);
  const unlessOverflowing = (): Range | undefined => {
    const range = fullRange(operation, operands);
    const isRounded = range.some((end) => Math.abs(end) === LIMIT) || (isOpen(range) && !operands.some(isOpen));
    return isRounded ? undefined : range;
  };
  switch (operation.kind) {
    case "constant":
    case "abs":
      return fullRange(operation, operands);
    case "sum":
      return operands.some((range, index) => isOpen(range) && operation.weights[index] === 0)
        ? undefined
        : unlessOverflowing();
    case "multiply":
      return (isOpen(first) && second.includes(0)) || (isOpen(second) && first.includes(0))
        ? undefined
        : unlessOverflowing();
    case "divide":
      return second[0] > 0 && !operands.every(isOpen) ? fullRange(operation, operands) : undefined;
    case "remainder":
      return first[0] >= 0 && second[0] > 0 ? [0, fullRange(operation, operands)[1]] : undefined;
    case "element":
      return operands.length > 1 ? fullRange(operation, operands.with(0, ANY)) : undefined;
    default:
      return undefined;
  }
}
