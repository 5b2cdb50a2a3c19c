import { highest, lowest } from "../../model/domain.js";
import { Condition, type Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import type { Integer } from "./values.js";

export type Bounds = readonly [min: number, max: number];

const MOST_DEPTH = 50;

/** Cheap bounds on terms, from the declared ranges alone. They hold wherever the term is defined. */
export class BoundsFinder {
  private readonly known: Map<Expression, Bounds | undefined> = new Map();

  constructor(private readonly model: Model) {}

  /** Undefined where no rule gives any. */
  of(term: Integer, depth = 0): Bounds | undefined {
    if (typeof term === "number") return [term, term];
    if (term instanceof Condition) return [0, 1];
    if (depth > MOST_DEPTH) return undefined;
    if (!this.known.has(term)) {
      const bounds = this.find(term, depth);
      // Finite bounds past the limit may have been rounded.
      const isExact = bounds?.every((end) => Number.isSafeInteger(end) || Math.abs(end) === Infinity);
      this.known.set(term, isExact ? bounds : undefined);
    }
    return this.known.get(term);
  }

  private find(expression: Expression, depth: number): Bounds | undefined {
    const { operation } = expression;
    const operands = expression.operands.map((operand) => this.of(operand, depth + 1));
    if (!operands.every((bounds) => bounds !== undefined)) return undefined;
    const [first, second] = operands;
    switch (operation.kind) {
      case "variable": {
        const domain = this.model.unknowns.get(expression)?.domain ?? [];
        return domain.length === 0 ? undefined : [lowest(domain), highest(domain)];
      }
      case "constant":
        return [operation.value, operation.value];
      case "sum":
        return sumBounds(operands, operation.weights, operation.offset);
      case "multiply":
        return spanOf(first.flatMap((end) => [end * second[0], end * second[1]]));
      case "divide":
        return second[0] > 0 ? spanOf(first.flatMap((end) => second.map((by) => Math.trunc(end / by)))) : undefined;
      case "remainder":
        return first[0] >= 0 && second[0] > 0 ? [0, Math.min(first[1], second[1] - 1)] : undefined;
      case "abs":
        return [Math.max(0, first[0], -first[1]), Math.max(-first[0], first[1])];
      case "element":
        return operands.length > 1 ? spanOf(operands.slice(1).flat()) : undefined;
      default:
        return undefined;
    }
  }
}

function sumBounds(operands: readonly Bounds[], weights: readonly number[], offset: number): Bounds | undefined {
  let [min, max] = [offset, offset];
  for (const [index, bounds] of operands.entries()) {
    const [least, greatest] = spanOf(bounds.map((end) => end * weights[index]));
    min += least;
    max += greatest;
    if ([least, greatest, min, max].some((end) => Number.isFinite(end) && !Number.isSafeInteger(end))) return undefined;
  }
  return [min, max];
}

function spanOf(values: readonly number[]): Bounds {
  return [values.reduce((least, next) => Math.min(least, next)), values.reduce((most, next) => Math.max(most, next))];
}
