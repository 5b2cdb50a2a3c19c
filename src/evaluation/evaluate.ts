// The evaluator is the specification: every engine is tested against what this file, and the definition of each
// global, say a node means.
import { definitionOf, named } from "../constraints/registry.js";
import { contains } from "../model/domain.js";
import { isPrime, isSquare, power } from "../model/numbers/arithmetic.js";
import { numberFunction } from "../model/numbers/number-theory.js";
import { isGlobal, type Node, type NodeId } from "../model/problem.js";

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
    case "distinctCount": {
      const found = new Set(operands.map((operand) => values[operand]));
      return found.has(UNDEFINED) ? UNDEFINED : found.size;
    }
    case "element": {
      const position = first - node.base + 1;
      return position >= 1 && position < operands.length ? values[operands[position]] : UNDEFINED;
    }
    case "choose":
      return first === 1 ? second : values[operands[2]];
    case "gcd":
    case "lcm":
    case "natural":
    case "factorial":
    case "digitSum":
    case "reverseDigits":
    case "divisorCount":
    case "divisorSum":
      return numberFunction(
        node,
        operands.map((operand) => values[operand]),
      );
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
    default: {
      const items = node.operands.map((operand) => values[operand]);
      if (node.kind === "satisfies") return Boolean(node.test(...items));
      if (!isGlobal(node)) throw new Error(`a ${node.kind} node has no value of its own`);
      return definitionOf(node.kind).holds(named(node, items));
    }
  }
}
