// The cells of a graph, as they are added. A cell holds one number: a variable, or a function of other cells.
import type { Cells, Measure } from "../../constraints/local.js";
import type { Node } from "../../model/problem.js";

/** The first four are linear: they keep a total of their weighted inputs, which follows each change by its difference. */
export const SUM = 0;
/** Whether the total is from `low` to `high`; whether it is not; and how far outside it is. */
export const WITHIN = 1;
export const OUTSIDE = 2;
export const DISTANCE = 3;
/** A constant, or a variable that moves change. */
export const GIVEN = 4;
/** Whether its input equals `low`. The input finds it by value, so a change costs the same however many there are. */
export const FLAG = 5;
/** Inputs: an index that counts from `low`, then the items. */
export const ELEMENT = 6;
/** The greatest input if `low` is 1, and the least if it is -1. The soft one gives way as fewer inputs attain it. */
export const EXTREME = 7;
export const SOFT_EXTREME = 8;
export const PRODUCT = 9;
export const ABS = 10;
/** The greatest of `low` and of what its rules demand. Each rule is two inputs: a guard and a source. */
export const DEMAND = 11;
/** A variable that takes its weighted input, as far as its range allows. Only these may close a cycle. */
export const FOLLOWER = 12;
export const MEASURED = 13;
export const EVALUATED = 14;
/** 0 for an input of 0, and from there a concave rise to 1 at `high`. */
export const SOFT_ANY = 15;

/** While magnitudes add up to no more than this, totals and their differences are exact in any order. */
export const LARGEST_TOTAL = 2 ** 51;
const MOST_FLAGS_PER_CELL = 2048;
const MOST_FLAGS = 4_000_000;

/** Weighted cells plus a constant. */
export interface Form {
  readonly inputs: readonly number[];
  readonly weights: readonly number[];
  readonly offset: number;
}

export interface Cell extends Form {
  readonly operation: number;
  /** The range of its value. */
  readonly min: number;
  readonly max: number;
  readonly low: number;
  readonly high: number;
  /** For `EVALUATED`: a node whose operands are cells. */
  readonly node: Node | undefined;
  readonly measure: ((state: Cells) => Measure) | undefined;
  /** For `DEMAND`: rule `i` demands `(weights[2i] + weights[2i + 1] * source) / divisors[i]`, rounded up. */
  readonly divisors: readonly number[] | undefined;
}

const NONE: readonly number[] = [];

/** All cells have one shape. */
export function cellOf(operation: number, min: number, max: number, parts: Partial<Cell> = {}): Cell {
  const { inputs = NONE, weights = NONE, offset = 0, low = 0, high = 0, node, measure, divisors } = parts;
  return { operation, min, max, inputs, weights, offset, low, high, node, measure, divisors };
}

export function formOf(cell: number): Form {
  return { inputs: [cell], weights: [1], offset: 0 };
}

/** Inputs come before their users, except those of the problem's variables, which are the first cells. */
export class Blueprint {
  readonly cells: Cell[] = [];
  /** For each cell that has flags: its flag for each value. */
  readonly flags: Map<number, Map<number, number>> = new Map();
  private readonly constants: Map<number, number> = new Map();
  private flagRoom = MOST_FLAGS;

  add(cell: Cell): number {
    return this.cells.push(cell) - 1;
  }

  constant(value: number): number {
    const cell = this.constants.get(value) ?? this.add(cellOf(GIVEN, value, value));
    this.constants.set(value, cell);
    return cell;
  }

  /** A cell that says whether another has a value. */
  flag(subject: number, value: number): number {
    const { min, max } = this.cells[subject];
    if (value < min || value > max) return this.constant(0);
    if (!this.flags.has(subject) && max - min < Math.min(MOST_FLAGS_PER_CELL, this.flagRoom)) {
      this.flagRoom -= max - min + 1;
      this.flags.set(subject, new Map());
    }
    const flags = this.flags.get(subject);
    if (!flags) return this.linear(WITHIN, formOf(subject), value, value);
    const flag = flags.get(value) ?? this.add(cellOf(FLAG, 0, 1, { inputs: [subject], low: value }));
    flags.set(value, flag);
    return flag;
  }

  /** A cell with the value of a form. */
  sum(form: Form): number {
    const { inputs, weights, offset } = form;
    if (inputs.length === 0) return this.constant(offset);
    return inputs.length === 1 && weights[0] === 1 && offset === 0 ? inputs[0] : this.linear(SUM, form);
  }

  linear(operation: number, form: Form, low = 0, high = 0): number {
    const { inputs, weights, offset } = form;
    const [min, max] = operation === SUM ? this.rangeOf(form) : [0, operation === DISTANCE ? Infinity : 1];
    return this.add(cellOf(operation, min, max, { inputs, weights, offset, low, high }));
  }

  rangeOf({ inputs, weights, offset }: Form): [min: number, max: number] {
    let least = offset;
    let greatest = offset;
    for (const [index, input] of inputs.entries()) {
      const { min, max } = this.cells[input];
      least += weights[index] * (weights[index] > 0 ? min : max);
      greatest += weights[index] * (weights[index] > 0 ? max : min);
    }
    return [least, greatest];
  }
}
