// The evaluator is the specification: every engine is tested against what this file says a node means.
import { isPrime, isSquare, power } from "./arithmetic.js";
import { contains } from "./domain.js";
import { columnsOf, type Node, type NodeId } from "./problem.js";

/** The value of an undefined operation. Arithmetic passes it upwards, and the nearest condition turns it into false. */
const UNDEFINED = Number.NaN;

/** Fills in the `values` of the nodes `order`, which lists operands before their users. Variables keep theirs. */
export function evaluateNodes(nodes: readonly Node[], order: readonly NodeId[], values: Float64Array): void {
  for (const id of order) {
    const node = nodes[id];
    if (node.kind !== "variable") values[id] = evaluate(node, values);
  }
}

/** The value of a node, given the values of its operands by node; NaN where it is undefined. */
export function evaluate(node: Node, values: ArrayLike<number>): number {
  const { operands } = node;
  const first = operands.length > 0 ? values[operands[0]] : UNDEFINED;
  const second = operands.length > 1 ? values[operands[1]] : UNDEFINED;
  // Adding 0 turns a negative zero into zero.
  switch (node.kind) {
    case "constant":
      return node.value;
    case "sum": {
      let total = 0;
      for (let index = 0; index < operands.length; index++) total += node.weights[index] * values[operands[index]];
      return total + node.offset;
    }
    case "multiply":
      return first * second + 0;
    case "divide":
      return second === 0 ? UNDEFINED : Math.trunc(first / second) + 0;
    case "remainder":
      return (first % second) + 0;
    case "power":
      return second >= 0 && !Number.isNaN(first) ? power(first, second) + 0 : UNDEFINED;
    case "abs":
      return Math.abs(first);
    case "min":
      return operands.reduce((least, operand) => Math.min(least, values[operand]), Infinity);
    case "max":
      return operands.reduce((greatest, operand) => Math.max(greatest, values[operand]), -Infinity);
    case "element": {
      const position = first - node.base + 1;
      return position >= 1 && position < operands.length ? values[operands[position]] : UNDEFINED;
    }
    case "choose":
      return first === 1 ? second : values[operands[2]];
    default:
      for (const operand of operands) if (Number.isNaN(values[operand])) return 0;
      return holds(node, first, second, values) ? 1 : 0;
  }
}

/** Whether a condition holds, given that all of its operands are defined. */
function holds(node: Node, first: number, second: number, values: ArrayLike<number>): boolean {
  switch (node.kind) {
    case "equal":
      return first === second;
    case "notEqual":
      return first !== second;
    case "less":
      return first < second;
    case "lessEqual":
      return first <= second;
    case "not":
      return first === 0;
    case "and":
      return node.operands.every((operand) => values[operand] === 1);
    case "or":
      return node.operands.some((operand) => values[operand] === 1);
    case "member":
      return contains(node.set, first);
    case "isPrime":
      return isPrime(first);
    case "isSquare":
      return isSquare(first);
    default:
      return holdsOfArray(
        node,
        node.operands.map((operand) => values[operand]),
      );
  }
}

function holdsOfArray(node: Node, items: number[]): boolean {
  switch (node.kind) {
    case "satisfies":
      return Boolean(node.test(...items));
    case "allDifferent":
      return new Set(items).size === items.length;
    case "table":
      return node.rows.some((row) => row.every((value, column) => value === items[column]));
    case "lexLess": {
      const [left, right] = columnsOf(items, 2);
      const position = left.findIndex((value, index) => value !== right[index]);
      return position >= 0 && left[position] < right[position];
    }
    case "circuit":
      return isOneTour(items.map((next) => next - node.base));
    case "noOverlap": {
      const [starts, durations] = columnsOf(items, 2);
      return staysWithin(starts, durations, Array(starts.length).fill(1), 1);
    }
    case "cumulative": {
      const [starts, durations, demands] = columnsOf(items, 3);
      return staysWithin(starts, durations, demands, items[items.length - 1]);
    }
    default:
      throw new Error(`a ${node.kind} node has no value of its own`);
  }
}

function isOneTour(next: readonly number[]): boolean {
  let place = 0;
  for (let step = 1; step <= next.length; step++) {
    place = next[place];
    if (place < 0 || place >= next.length || (place === 0) !== (step === next.length)) return false;
  }
  return true;
}

/** Whether the load is within the capacity at every time, those with no task included. */
function staysWithin(starts: number[], durations: number[], demands: number[], capacity: number): boolean {
  const ends = starts.map((start, task) => start + durations[task]);
  const loadAt = (time: number): number =>
    demands.reduce((load, demand, task) => (starts[task] <= time && time < ends[task] ? load + demand : load), 0);
  return capacity >= 0 && starts.concat(ends).every((time) => loadAt(time) <= capacity);
}
