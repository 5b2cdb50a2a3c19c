// Local rules that put one node into normal form, given operands that already are.
import { definitionOf, named } from "../../constraints/registry.js";
import type { NodeBuilder } from "../../model/node-builder.js";
import { isGlobal, isNumberFunction, type Node, type NodeId, type NodeOf } from "../../model/problem.js";
import { countDistinct } from "./distinct-count.js";
import { dividedBy } from "./linear.js";
import { rewriteNumberFunction } from "./number-functions.js";

/** The simplest node that means the same as `node`, whose operands are nodes of `builder`. */
export function rewrite(node: Node, builder: NodeBuilder): NodeId {
  const first = node.operands[0];
  const second = node.operands[1];
  switch (node.kind) {
    case "constant":
      return builder.constant(node.value);
    case "sum":
      return builder.weightedSum(node.operands, node.weights, node.offset);
    case "multiply":
      return multiply(first, second, builder);
    case "divide":
      return exactQuotient(first, second, builder) ?? builder.add(node);
    case "power":
      return builder.isFixed(second) && builder.min[second] === 1 ? first : builder.add(node);
    case "remainder":
      return builder.min[first] >= 0 && builder.max[first] < builder.min[second] ? first : builder.add(node);
    case "abs":
      if (builder.min[first] >= 0) return first;
      return builder.max[first] <= 0 ? builder.weightedSum([first], [-1], 0) : builder.add(node);
    case "min":
    case "max":
      return extreme(node.kind, node.operands, builder);
    case "distinctCount":
      return countDistinct(node.operands, builder);
    case "element":
      return element(node, builder);
    case "choose":
      if (builder.isFixed(first)) return builder.min[first] === 1 ? second : node.operands[2];
      return second === node.operands[2] ? second : builder.add(node);
    case "equal":
    case "notEqual":
    case "less":
    case "lessEqual":
      return builder.compare(node.kind, first, second);
    case "member":
      return builder.member(first, node.set);
    case "not":
      return builder.not(first);
    case "and":
    case "or":
      return builder.junction(node.kind, node.operands);
    default: {
      if (isNumberFunction(node)) return rewriteNumberFunction(node, builder);
      const simpler = isGlobal(node)
        ? definitionOf(node.kind).simplify?.(named(node, node.operands), builder)
        : undefined;
      return simpler ?? builder.add(node);
    }
  }
}

/** Constant factors move outside, and equal factors become a power, which has a root. */
function multiply(left: NodeId, right: NodeId, builder: NodeBuilder): NodeId {
  if (builder.isFixed(left)) return builder.weightedSum([right], [builder.min[left]], 0);
  if (builder.isFixed(right)) return builder.weightedSum([left], [builder.min[right]], 0);
  const [leftWeight, leftCore] = splitWeight(left, builder);
  const [rightWeight, rightCore] = splitWeight(right, builder);
  const weight = leftWeight * rightWeight;
  if (!Number.isSafeInteger(weight)) return builder.add({ operands: [left, right], kind: "multiply" });
  const [leftBase, leftExponent] = splitExponent(leftCore, builder);
  const [rightBase, rightExponent] = splitExponent(rightCore, builder);
  const core: Node =
    leftBase === rightBase
      ? { operands: [leftBase, builder.constant(leftExponent + rightExponent)], kind: "power" }
      : { operands: [Math.min(leftCore, rightCore), Math.max(leftCore, rightCore)], kind: "multiply" };
  return builder.weightedSum([builder.add(core)], [weight], 0);
}

/** A quotient by 1, or of a sum by a constant that divides all of its numbers. */
function exactQuotient(dividend: NodeId, divisor: NodeId, builder: NodeBuilder): NodeId | undefined {
  const node = builder.nodes[dividend];
  const size = builder.isFixed(divisor) ? builder.min[divisor] : 0;
  if (size === 1) return dividend;
  if (node.kind !== "sum" || ![node.offset, ...node.weights].every((value) => value % size === 0)) return undefined;
  return builder.weightedSum(node.operands, dividedBy(node.weights, size), node.offset / size);
}

function splitWeight(id: NodeId, builder: NodeBuilder): [weight: number, core: NodeId] {
  const node = builder.nodes[id];
  const isScaled = node.kind === "sum" && node.operands.length === 1 && node.offset === 0;
  return isScaled ? [node.weights[0], node.operands[0]] : [1, id];
}

function splitExponent(id: NodeId, builder: NodeBuilder): [base: NodeId, exponent: number] {
  const { kind, operands } = builder.nodes[id];
  const isSmallPower = kind === "power" && builder.isFixed(operands[1]) && builder.min[operands[1]] < 64;
  return isSmallPower ? [operands[0], builder.min[operands[1]]] : [id, 1];
}

/** Drops the items that another always beats. */
function extreme(kind: "min" | "max", items: readonly NodeId[], builder: NodeBuilder): NodeId {
  const worst = (id: NodeId): number => (kind === "max" ? builder.min[id] : -builder.max[id]);
  const best = (id: NodeId): number => (kind === "max" ? builder.max[id] : -builder.min[id]);
  const surest = items.reduce((leader, id) => (worst(id) > worst(leader) ? id : leader));
  const operands = [...new Set(items)].filter((id) => id === surest || best(id) > worst(surest));
  return operands.length === 1 ? surest : builder.add({ operands, kind });
}

/** Keeps only the items that the index can reach. */
function element({ operands, base }: NodeOf<"element">, builder: NodeBuilder): NodeId {
  const index = operands[0];
  const least = Math.max(builder.min[index], base);
  const items = operands.slice(least - base + 1, builder.max[index] - base + 2);
  if (items.every((item) => item === items[0])) return items[0];
  return builder.add({ operands: [index, ...items], kind: "element", base: least });
}
