// Which values are out of reach by their remainder alone: a total of prices in whole tens is a multiple of ten.

import type { Domain } from "../../model/domain.js";
import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import type { Node, NodeId } from "../../model/problem.js";
import { isPausePoint, type Steps } from "../../model/steps.js";
import { differenceOf, type Linear } from "../normal-form/linear.js";
import type { Presolved } from "../presolve.js";

/** Every value is `anchor` plus a multiple of `step`. A constant has the step 0. */
export interface Stride {
  readonly anchor: number;
  readonly step: number;
}

const ANY: Stride = { anchor: 0, step: 1 };

function constant(value: number): Stride {
  return { anchor: value, step: 0 };
}

/** For a value that is one or the other. */
function either(one: Stride, other: Stride): Stride {
  const distance = Math.abs(one.anchor - other.anchor);
  if (!Number.isSafeInteger(distance)) return ANY;
  return { anchor: one.anchor, step: greatestCommonDivisor(greatestCommonDivisor(one.step, other.step), distance) };
}

function ofDomain(domain: Domain): Stride {
  const hasRun = domain.some((value, index) => index % 2 === 1 && value > domain[index - 1]);
  return hasRun ? ANY : domain.map(constant).reduce(either);
}

function ofSum({ operands, weights, offset }: Linear, strides: readonly Stride[], except?: NodeId): Stride {
  let [anchor, step] = [offset, 0];
  for (const [index, operand] of operands.entries()) {
    if (operand === except) continue;
    const [shift, ownStep] = [weights[index] * strides[operand].anchor, weights[index] * strides[operand].step];
    anchor += shift;
    if (![shift, ownStep, anchor].every(Number.isSafeInteger)) return ANY;
    step = greatestCommonDivisor(step, Math.abs(ownStep));
  }
  return { anchor, step };
}

function ofNode(node: Node, strides: readonly Stride[]): Stride {
  if (node.kind === "constant") return constant(node.value);
  if (node.kind === "sum") return ofSum(node, strides);
  const isSelection = node.kind === "element" || node.kind === "choose";
  if (!isSelection && node.kind !== "min" && node.kind !== "max") return ANY;
  return node.operands
    .slice(Number(isSelection))
    .map((operand) => strides[operand])
    .reduce(either);
}

/** By node. A variable that an equation makes a total of coarser terms has the stride of that total. */
export function* stridesOf({ problem, ranges }: Presolved): Steps<Stride[]> {
  const { variables, nodes, constraints } = problem;
  const strides: Stride[] = [];
  for (const [id, node] of nodes.entries()) {
    if (isPausePoint(id)) yield;
    strides.push(id < variables.length ? ofDomain(variables[id].domain) : ofNode(node, strides));
  }
  for (const [position, { node }] of constraints.entries()) {
    if (isPausePoint(position)) yield;
    const linear = nodes[node].kind === "equal" ? differenceOf(nodes[node], nodes, ranges) : undefined;
    const finest = linear?.operands.findIndex((id, index) => Math.abs(linear.weights[index]) * strides[id].step === 1);
    if (!linear || finest === undefined || finest < 0) continue;
    const { anchor, step } = ofSum(linear, strides, linear.operands[finest]);
    strides[linear.operands[finest]] = { anchor: 0 - linear.weights[finest] * anchor, step };
  }
  return strides;
}

/** The least value from `value` on that a stride allows; with a `direction` of -1, the greatest up to it. */
export function roundToStride(value: number, { anchor, step }: Stride, direction: 1 | -1): number {
  if (step <= 1 || step > 2 ** 50) return value;
  return value + direction * ((((direction * ((anchor % step) - (value % step))) % step) + step) % step);
}
