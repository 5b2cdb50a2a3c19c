// Incremental evaluation: a change to a cell reaches only the cells that it affects, and can be taken back.
import type { Cells, Measure } from "../../constraints/local.js";
import { evaluate } from "../../evaluation/evaluate.js";
import type { Node } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import {
  ABS,
  type Blueprint,
  type Cell,
  DEMAND,
  DISTANCE,
  ELEMENT,
  EXTREME,
  FLAG,
  FOLLOWER,
  GIVEN,
  MEASURED,
  OUTSIDE,
  PRODUCT,
  SOFT_ANY,
  SOFT_EXTREME,
  SUM,
  WITHIN,
} from "./blueprint.js";
import { Edges } from "./edges.js";
import { Journal } from "./journal.js";

const NONE = -1;
const IDLE = -2;
const WORK_PER_CHANGE = 4;
const WORK_PER_ADDITION = 2;
const WORK_PER_EVALUATION = 12;
/** How much of its value a soft cell may give away. */
const SOFTNESS = 0.7;

function isExtreme(operation: number): boolean {
  return operation === EXTREME || operation === SOFT_EXTREME;
}

export class Graph implements Cells {
  readonly cells: readonly Cell[];
  readonly values: Float64Array;
  /** Those of the linear cells. */
  readonly totals: Float64Array;
  readonly operations: Uint8Array;
  readonly min: Float64Array;
  readonly max: Float64Array;
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly journal: Journal;
  /** From each cell to its inputs, with their weights. The tag is a rule's divisor. */
  readonly inputs: Edges;
  /** From each cell to its linear users, with its weight there. */
  readonly additions: Edges;
  /** From each cell to its other users. One is woken only while the cell in the edge's tag has the edge's number as its value. */
  readonly wakings: Edges;
  /** From each cell to the users that take the greatest of their inputs (with the number 1) or the least (-1). */
  private readonly challenges: Edges;
  readonly measures: Map<number, Measure> = new Map();
  work = 0;
  /** By cell: the measures that want to hear of its changes. */
  private readonly listeners: (Measure[] | undefined)[];
  private hasListeners = false;
  /** The flag for a cell's value is at `flagStarts[cell] + value - min[cell]`. */
  private readonly flagStarts: Int32Array;
  private flags: Int32Array = new Int32Array(0);
  /** A cell's level is above its inputs'. Cells that wait to be computed are in one linked list for each level. */
  private readonly levels: Int32Array;
  private readonly links: Int32Array;
  private heads: Int32Array = new Int32Array(0);
  private tails: Int32Array = new Int32Array(0);
  private level = 0;
  private waiting = 0;

  private constructor({ cells }: Blueprint) {
    const size = cells.length;
    this.cells = cells;
    this.values = new Float64Array(size);
    this.totals = new Float64Array(size);
    this.operations = new Uint8Array(size);
    this.min = new Float64Array(size);
    this.max = new Float64Array(size);
    this.low = new Float64Array(size);
    this.high = new Float64Array(size);
    this.journal = new Journal(this.values, this.totals);
    this.inputs = new Edges(size);
    this.additions = new Edges(size);
    this.wakings = new Edges(size);
    this.challenges = new Edges(size);
    this.listeners = new Array(size).fill(undefined);
    this.flagStarts = new Int32Array(size).fill(NONE);
    this.levels = new Int32Array(size);
    this.links = new Int32Array(size).fill(IDLE);
  }

  /** Each variable begins at its least value, and each other cell waits to be computed. */
  static *build(blueprint: Blueprint): Steps<Graph> {
    const always = blueprint.constant(1);
    const graph = new Graph(blueprint);
    const { cells, values, levels } = graph;
    for (const [id, cell] of cells.entries()) {
      if (isPausePoint(id)) yield;
      graph.connect(id, cell, always);
    }
    for (const edges of [graph.inputs, graph.additions, graph.wakings, graph.challenges]) yield* edges.close();
    graph.indexFlags(blueprint);
    graph.heads = new Int32Array(levels.reduce((most, level) => Math.max(most, level), 0) + 1).fill(NONE);
    graph.tails = graph.heads.slice();
    for (const [id, { operation, inputs, weights, offset, measure }] of cells.entries()) {
      if (isPausePoint(id)) yield;
      if (operation <= DISTANCE)
        graph.totals[id] = inputs.reduce((total, input, index) => total + weights[index] * values[input], offset);
      if (measure) graph.listen(id, measure(graph));
      if (operation !== GIVEN && operation !== FLAG) graph.wake(id);
    }
    return graph;
  }

  /** The flag for a value in a cell's range, or -1. */
  flagOf(cell: number, value: number): number {
    const start = this.flagStarts[cell];
    return start === NONE ? NONE : this.flags[start + ((value - this.min[cell]) | 0)];
  }

  /** Changes a cell. Its users follow in `propagate`. */
  set(cell: number, value: number): void {
    const old = this.values[cell];
    if (old === value) return;
    this.spread(cell, value);
    if (this.flagStarts[cell] === NONE) return;
    const lowered = this.flagOf(cell, old);
    const raised = this.flagOf(cell, value);
    if (lowered !== NONE) this.spread(lowered, 0);
    if (raised !== NONE) this.spread(raised, 1);
  }

  /** Computes the cells that wait. Followers may chase each other, so it gives up past some work, and must be undone. */
  propagate(allowance: number): boolean {
    const { heads, links, operations } = this;
    const end = this.work + allowance;
    let isSettled = true;
    while (this.waiting > 0) {
      while (heads[this.level] === NONE) this.level++;
      const cell = heads[this.level];
      heads[this.level] = links[cell];
      links[cell] = IDLE;
      this.waiting--;
      if (operations[cell] === FOLLOWER && this.work > end) isSettled = false;
      if (isSettled) this.set(cell, this.compute(cell));
    }
    return isSettled;
  }

  /** Takes back the changes since the journal had this length. */
  undo(length: number): void {
    const { journal } = this;
    for (let entry = journal.length - 1; this.hasListeners && entry >= length; entry--) {
      this.announce(journal.cells[entry], journal.oldValues[entry]);
      journal.restore(entry);
    }
    journal.restore(length);
  }

  /** Changes the upper end of a `DISTANCE` cell's range. */
  setHigh(cell: number, high: number): void {
    this.high[cell] = high;
    this.wake(cell);
  }

  /** What the rule at a position among the inputs demands of a `DEMAND` cell. */
  demandAt(cell: number, position: number): number {
    const { targets, numbers } = this.inputs;
    if (this.values[targets[position]] === 0) return this.low[cell];
    const divisor = this.inputs.tags[position];
    return Math.ceil((numbers[position] + numbers[position + 1] * this.values[targets[position + 1]]) / divisor);
  }

  private connect(id: number, cell: Cell, always: number): void {
    const { operation, inputs, weights, low } = cell;
    const { cells, levels } = this;
    this.operations[id] = operation;
    this.values[id] = this.min[id] = cell.min;
    this.max[id] = cell.max;
    this.low[id] = low;
    this.high[id] = cell.high;
    for (const [index, input] of inputs.entries()) {
      this.inputs.add(id, input, weights[index] ?? 1, cell.divisors?.[index >> 1]);
      if (operation !== FOLLOWER) levels[id] = Math.max(levels[id], levels[input] + (operation === FLAG ? 0 : 1));
      if (operation === FLAG || (cells[input].operation === GIVEN && cells[input].min === cells[input].max)) continue;
      if (operation <= DISTANCE) this.additions.add(input, id, weights[index]);
      else if (isExtreme(operation)) this.challenges.add(input, id, low);
      else if (operation === ELEMENT && index > 0) this.wakings.add(input, id, low + index - 1, inputs[0]);
      else this.wakings.add(input, id, 1, operation === DEMAND && index % 2 === 1 ? inputs[index - 1] : always);
    }
  }

  private indexFlags({ flags }: Blueprint): void {
    const { min, max } = this;
    let size = 0;
    for (const subject of flags.keys()) {
      this.flagStarts[subject] = size;
      size += max[subject] - min[subject] + 1;
    }
    this.flags = new Int32Array(size).fill(NONE);
    for (const [subject, byValue] of flags) {
      for (const [value, flag] of byValue) {
        this.flags[this.flagStarts[subject] + (value - min[subject])] = flag;
        this.values[flag] = Number(value === min[subject]);
      }
    }
  }

  private listen(id: number, measure: Measure): void {
    this.measures.set(id, measure);
    if (!measure.onChange) return;
    this.hasListeners = true;
    for (const input of this.cells[id].inputs) this.listeners[input] = [...(this.listeners[input] ?? []), measure];
  }

  private announce(cell: number, value: number): void {
    const listeners = this.listeners[cell];
    if (!listeners) return;
    for (let index = 0; index < listeners.length; index++) listeners[index].onChange?.(this.values[cell], value);
    this.work += 4 * listeners.length;
  }

  private spread(cell: number, value: number): void {
    const { values, totals, operations, low, high, journal, additions, wakings } = this;
    const old = values[cell];
    const difference = value - old;
    if (this.hasListeners) this.announce(cell, value);
    journal.note(cell);
    values[cell] = value;
    const first = additions.starts[cell];
    const end = additions.starts[cell + 1];
    for (let edge = first; edge < end; edge++) {
      const user = additions.targets[edge];
      journal.note(user);
      const total = totals[user] + additions.numbers[edge] * difference;
      totals[user] = total;
      const operation = operations[user];
      if (operation === SUM) this.wake(user);
      else if (operation === DISTANCE) {
        if (values[user] > 0 || total < low[user] || total > high[user]) this.wake(user);
      } else if ((total >= low[user] && total <= high[user]) !== ((values[user] === 1) === (operation === WITHIN)))
        this.wake(user);
    }
    const firstWaking = wakings.starts[cell];
    const wakingsEnd = wakings.starts[cell + 1];
    for (let edge = firstWaking; edge < wakingsEnd; edge++)
      if (values[wakings.tags[edge]] === wakings.numbers[edge]) this.wake(wakings.targets[edge]);
    if (this.challenges.targets.length > 0) this.challenge(cell, old, value);
    this.work += WORK_PER_CHANGE + WORK_PER_ADDITION * (end - first) + ((wakingsEnd - firstWaking) >> 2);
  }

  /** Wakes each least or greatest that a cell attained, or now reaches. */
  private challenge(cell: number, old: number, value: number): void {
    const { starts, targets, numbers } = this.challenges;
    for (let edge = starts[cell]; edge < starts[cell + 1]; edge++) {
      const sign = numbers[edge];
      const extreme = sign * this.values[targets[edge]];
      if (sign * old >= extreme || sign * value >= extreme) this.wake(targets[edge]);
    }
    this.work += starts[cell + 1] - starts[cell];
  }

  private wake(cell: number): void {
    const { links, heads, tails } = this;
    if (links[cell] !== IDLE) return;
    const level = this.levels[cell];
    links[cell] = NONE;
    if (heads[level] === NONE) heads[level] = cell;
    else links[tails[level]] = cell;
    tails[level] = cell;
    if (level < this.level) this.level = level;
    this.waiting++;
    this.work += 2;
  }

  private compute(cell: number): number {
    const { values } = this;
    const operation = this.operations[cell];
    if (operation <= DISTANCE) {
      const total = this.totals[cell];
      if (operation === SUM) return total;
      const low = this.low[cell];
      const high = this.high[cell];
      const distance = total < low ? low - total : total > high ? total - high : 0;
      return operation === DISTANCE ? distance : distance > 0 === (operation === OUTSIDE) ? 1 : 0;
    }
    const { starts, targets, numbers } = this.inputs;
    const start = starts[cell];
    const first = values[targets[start]];
    switch (operation) {
      case ELEMENT:
        return values[targets[start + 1 + ((first - this.low[cell]) | 0)]];
      case PRODUCT:
        return first * values[targets[start + 1]];
      case ABS:
        return Math.abs(first);
      case FOLLOWER:
        return Math.min(Math.max(numbers[start] * first, this.min[cell]), this.max[cell]);
      case SOFT_ANY:
        return first === 0 ? 0 : 1 - SOFTNESS + SOFTNESS * Math.sqrt(Math.min(first / this.high[cell], 1));
      default:
        return this.computeFromAll(cell, start, starts[cell + 1]);
    }
  }

  private computeFromAll(cell: number, start: number, end: number): number {
    const { values } = this;
    const { targets } = this.inputs;
    const operation = this.operations[cell];
    if (operation === DEMAND) {
      let demand = this.low[cell];
      for (let position = start; position < end; position += 2)
        if (values[targets[position]] !== 0) demand = Math.max(demand, this.demandAt(cell, position));
      this.work += 2 + ((end - start) >> 3);
      return demand;
    }
    if (isExtreme(operation)) {
      const sign = this.low[cell];
      let extreme = -Infinity;
      let ties = 0;
      for (let position = start; position < end; position++) {
        const value = sign * values[targets[position]];
        if (value > extreme) {
          extreme = value;
          ties = 1;
        } else if (value === extreme) ties++;
      }
      this.work += (end - start) >> 1;
      return sign * (operation === SOFT_EXTREME ? extreme - SOFTNESS * (1 - Math.sqrt(ties / (end - start))) : extreme);
    }
    if (operation === MEASURED) {
      const measure = this.measures.get(cell) as Measure;
      const violation = measure.violation();
      this.work += 3 + measure.work;
      return violation;
    }
    this.work += WORK_PER_EVALUATION + end - start;
    return evaluate(this.cells[cell].node as Node, values);
  }
}
