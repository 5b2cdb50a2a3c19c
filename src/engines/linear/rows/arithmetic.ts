// The rows that tie the result of an operation to its operands.
import { difference, opposite } from "../../../encoding/linear.js";
import { constantTerm, type Point, type Rows, type Separator } from "../../../encoding/rows.js";
import { power } from "../../../model/numbers/arithmetic.js";
import type { Node } from "../../../model/problem.js";
import { negated, shifted, type Term, times, type View } from "../../../propagation/literals.js";

/** An item, and the truth of its being the one that is chosen. */
type Option = readonly [item: View, truth: View];

function optionsOf(node: Node, [selector, ...items]: readonly View[], rows: Rows): Option[] | undefined {
  if (node.kind === "element" && rows.isByValue(selector)) {
    const options = [...rows.valuesOf(selector)].map(([value, truth]): Option => [items[value - node.base], truth]);
    return options.filter(([item]) => item !== undefined);
  }
  if (node.kind !== "choose") return undefined;
  const truth = rows.truthOf(rows.encoder.atLeast(selector, 1));
  return [
    [items[0], truth],
    [items[1], shifted(negated(truth), 1)],
  ];
}

/** A choice among constants is linear in the truths of its options. */
export function selectionOf(node: Node, operands: readonly View[], rows: Rows): Term[] | undefined {
  const { encoder } = rows;
  const options = optionsOf(node, operands, rows);
  if (!options?.every(([item]) => encoder.span(item) === 1)) return undefined;
  return options.map(([item, truth]) => times(encoder.min(item), truth));
}

export function relaxOperation(node: Node, result: View, operands: readonly View[], rows: Rows): void {
  const { encoder } = rows;
  const [first, second] = operands;
  switch (node.kind) {
    case "max":
      relaxMaximum(result, operands, rows);
      break;
    case "min":
      relaxMaximum(negated(result), operands.map(negated), rows);
      break;
    case "abs":
      relaxMaximum(result, [first, negated(first)], rows);
      rows.atMost(opposite(new Convex(result, first, Math.abs, rows).secant()), 0);
      break;
    case "multiply":
      if (node.operands[0] === node.operands[1]) relaxPower(result, first, 2, rows);
      else relaxProduct(result, first, second, rows);
      break;
    case "power":
      if (encoder.span(second) === 1) relaxPower(result, first, encoder.min(second), rows);
      break;
    case "divide": {
      const divisor = encoder.min(second);
      const most = Math.abs(divisor) - 1;
      const remainder = [times(1, first), times(-divisor, result)];
      if (encoder.span(second) === 1 && most >= 0)
        rows.between(remainder, encoder.min(first) < 0 ? -most : 0, encoder.max(first) > 0 ? most : 0);
      break;
    }
    default: {
      const options = optionsOf(node, operands, rows);
      if (!options) break;
      relaxSelection(result, options, rows);
      const negatives = options.map(([item, truth]): Option => [negated(item), truth]);
      relaxSelection(negated(result), negatives, rows);
    }
  }
}

/** The result is at most the chosen item. */
function relaxSelection(result: View, options: readonly Option[], rows: Rows): void {
  const { encoder } = rows;
  rows.atMost([times(1, result), ...options.map(([item, truth]) => times(-encoder.max(item), truth))], 0);
  for (const [item, truth] of options)
    if (encoder.span(item) > 1) rows.atMostIf([times(1, truth)], difference(result, item), 0);
}

function relaxMaximum(result: View, items: readonly View[], rows: Rows): void {
  const { encoder } = rows;
  for (const item of items) rows.atMost(difference(item, result), 0);
  const floor = items.reduce((most, item) => Math.max(most, encoder.min(item)), -Infinity);
  const rises = items.flatMap((item) => [times(-1, item), constantTerm(encoder.min(item))]);
  rows.atMost([times(1, result), constantTerm(-floor), ...rises], 0);
}

/** McCormick's envelope: two distances from bounds have a product of at least 0. It is exact if a factor has two values. */
function relaxProduct(result: View, left: View, right: View, rows: Rows): void {
  const { encoder } = rows;
  for (const leftSign of [1, -1]) {
    for (const rightSign of [1, -1]) {
      const leftEnd = leftSign > 0 ? encoder.min(left) : encoder.max(left);
      const rightEnd = rightSign > 0 ? encoder.min(right) : encoder.max(right);
      const product = [times(1, result), times(-rightEnd, left), times(-leftEnd, right)];
      product.push(constantTerm(leftEnd * rightEnd));
      rows.atMost(leftSign === rightSign ? opposite(product) : product, 0);
    }
  }
}

function relaxPower(result: View, base: View, degree: number, rows: Rows): void {
  if (degree < 2 || (degree % 2 === 1 && rows.encoder.min(base) < 0)) return;
  const curve = new Convex(result, base, (value) => power(value, degree), rows);
  rows.atMost(opposite(curve.secant()), 0);
  rows.separators.push(curve);
}

/** The result is a convex function of a whole number, so it is on or above the line through any two neighbouring values. */
class Convex implements Separator {
  readonly work = 10;
  private readonly result: View;
  private readonly operand: View;
  private readonly compute: (value: number) => number;
  private readonly min: number;
  private readonly max: number;

  constructor(result: View, operand: View, compute: (value: number) => number, { encoder }: Rows) {
    this.result = result;
    this.operand = operand;
    this.compute = compute;
    this.min = encoder.min(operand);
    this.max = encoder.max(operand);
  }

  /** The height above the result of the line through both ends. */
  secant(): Term[] {
    return this.line(this.min, this.max);
  }

  separate(point: Point, cut: (terms: readonly Term[]) => void): void {
    const value = point(this.operand);
    const from = Math.max(Math.min(Math.floor(value), this.max - 1), this.min);
    const height = this.compute(from) + (value - from) * (this.compute(from + 1) - this.compute(from));
    if (from < this.max && height > point(this.result) + 1e-3) cut(this.line(from, from + 1));
  }

  /** The height of the line through two values above the result, times the distance between them. */
  private line(from: number, to: number): Term[] {
    const [start, end] = [this.compute(from), this.compute(to)];
    const along = [times(end - start, this.operand), constantTerm((start - end) * from)];
    return [...along, constantTerm(start * (to - from)), times(from - to, this.result)];
  }
}
