// What a node's range says about its operands. Each rule only ever removes values that no solution has.

import { definitionOf, named } from "../../constraints/registry.js";
import { complement, domainOf, interval } from "../../model/domain.js";
import type { Narrowing } from "../../model/node-builder.js";
import { ceilingRoot, floorRoot, power } from "../../model/numbers/arithmetic.js";
import { factorialOf } from "../../model/numbers/number-theory.js";
import { isCondition, isGlobal, type Node, type NodeId, type NodeOf } from "../../model/problem.js";
import {
  absoluteRange,
  greatestTerm,
  leastTerm,
  magnitudeOf,
  quotientsOf,
  type Range,
  rangeAt,
  roundDown,
  roundUp,
  times,
} from "./ranges.js";

export function narrowOperands(node: Node, range: Range, state: Narrowing): void {
  const min = range[0];
  const max = range[1];
  const { operands } = node;
  const first = operands[0];
  const second = operands[1];
  switch (node.kind) {
    case "sum":
      narrowTerms(node, range, state);
      break;
    case "multiply":
      narrowFactor(first, second, range, state);
      narrowFactor(second, first, range, state);
      break;
    case "divide":
      narrowDividend(first, second, range, state);
      break;
    case "remainder":
      state.narrow(first, min > 0 ? min : -Infinity, max < 0 ? max : Infinity);
      break;
    case "power":
      narrowPower(first, second, range, state);
      break;
    case "abs":
      narrowMagnitude(first, min, max, state);
      break;
    case "min":
      for (const operand of operands) state.narrow(operand, min, Infinity);
      break;
    case "max":
      for (const operand of operands) state.narrow(operand, -Infinity, max);
      break;
    case "element":
      narrowIndex(node, range, state);
      break;
    case "choose":
      if (state.min[first] === state.max[first]) state.narrow(operands[2 - state.min[first]], min, max);
      break;
    case "lcm":
      if (min > 0) for (const operand of operands) narrowMagnitude(operand, 1, max, state);
      break;
    case "divisorSum":
      state.narrow(first, -Infinity, max);
      break;
    case "factorial": {
      let most = 1;
      while (max < Infinity && factorialOf(most + 1) <= max) most++;
      if (max < Infinity) state.narrow(first, -Infinity, most);
      break;
    }
    default:
      if (min === max && isCondition(node.kind)) enforce(node, min === 1, state);
  }
}

function narrowTerms({ operands, weights, offset }: NodeOf<"sum">, range: Range, state: Narrowing): void {
  // What the later terms can add is totalled apart from the earlier ones, since an infinite bound cannot be subtracted.
  const laterLeast = new Array<number>(operands.length + 1).fill(offset);
  const laterGreatest = new Array<number>(operands.length + 1).fill(offset);
  for (let index = operands.length - 1; index >= 0; index--) {
    laterLeast[index] = roundDown(laterLeast[index + 1] + leastTerm(weights[index], operands[index], state));
    laterGreatest[index] = roundUp(laterGreatest[index + 1] + greatestTerm(weights[index], operands[index], state));
  }
  let leftMin = range[0];
  let leftMax = range[1];
  for (let index = 0; index < operands.length; index++) {
    const weight = weights[index];
    const low = roundDown(leftMin - laterGreatest[index + 1]) / weight;
    const high = roundUp(leftMax - laterLeast[index + 1]) / weight;
    if (weight > 0) state.narrow(operands[index], Math.ceil(low), Math.floor(high));
    else if (weight < 0) state.narrow(operands[index], Math.ceil(high), Math.floor(low));
    leftMin = roundDown(leftMin - greatestTerm(weight, operands[index], state));
    leftMax = roundUp(leftMax - leastTerm(weight, operands[index], state));
  }
}

function narrowFactor(factor: NodeId, other: NodeId, product: Range, state: Narrowing): void {
  const canBeZero = product[0] <= 0 && product[1] >= 0;
  if (!canBeZero) state.restrict(factor, complement([0, 0]));
  if (canBeZero && state.allows(other, 0)) return;
  const quotients = quotientsOf(product, rangeAt(state, other));
  state.narrow(factor, Math.ceil(Math.min(...quotients)), Math.floor(Math.max(...quotients)));
}

function narrowDividend(dividend: NodeId, divisor: NodeId, [min, max]: Range, state: Narrowing): void {
  const [least, greatest] = rangeAt(state, divisor);
  if (least <= 0) return;
  const low = min > 0 ? min * least : roundDown(times(min - 1, greatest)) + 1;
  const high = max < 0 ? max * least : roundUp(times(max + 1, greatest)) - 1;
  state.narrow(dividend, roundDown(low), roundUp(high));
}

function narrowMagnitude(id: NodeId, least: number, greatest: number, state: Narrowing): void {
  state.narrow(id, -greatest, greatest);
  if (least > 0) state.restrict(id, complement(interval(1 - least, least - 1)));
}

function narrowPower(base: NodeId, exponent: NodeId, range: Range, state: Narrowing): void {
  const [least, greatest] = rangeAt(state, exponent);
  const largest = magnitudeOf(range);
  const smallestBase = absoluteRange(rangeAt(state, base))[0];
  if (smallestBase >= 2 && largest < Infinity) {
    let most = 0;
    while (power(smallestBase, most + 1) <= largest) most++;
    state.narrow(exponent, -Infinity, most);
  }
  if (least < 1) return;
  const smallest = least === greatest ? ceilingRoot(absoluteRange(range)[0], least) : 0;
  if (least === greatest && least % 2 === 1)
    state.narrow(base, range[0] >= 0 ? 0 : -Infinity, range[1] <= 0 ? 0 : Infinity);
  narrowMagnitude(base, smallest, floorRoot(largest, least), state);
}

function narrowIndex({ operands, base }: NodeOf<"element">, [min, max]: Range, state: Narrowing): void {
  const index = operands[0];
  const fitting: number[] = [];
  for (let position = 1; position < operands.length; position++) {
    const item = operands[position];
    if (state.min[item] <= max && state.max[item] >= min) fitting.push(base + position - 1);
  }
  state.restrict(index, domainOf(fitting));
  if (fitting.length > 0 && state.min[index] === state.max[index]) {
    state.narrow(operands[state.min[index] - base + 1], min, max);
  }
}

/** Keeps `left + gap <= right`. */
function keepBelow(left: NodeId, gap: number, right: NodeId, state: Narrowing): void {
  state.narrow(left, -Infinity, roundUp(state.max[right] - gap));
  state.narrow(right, roundDown(state.min[left] + gap), Infinity);
}

function keepApart(fixed: NodeId, other: NodeId, state: Narrowing): void {
  const value = state.min[fixed];
  if (value === state.max[fixed] && state.min[other] < state.max[other])
    state.restrict(other, complement([value, value]));
}

/** Some condition must have the value `truth`; if only one still can, it does. */
function requireOne(conditions: readonly NodeId[], truth: number, state: Narrowing): void {
  let able: NodeId | undefined;
  for (let index = 0; index < conditions.length; index++) {
    if (!state.allows(conditions[index], truth)) continue;
    if (able !== undefined) return;
    able = conditions[index];
  }
  if (able !== undefined) state.narrow(able, truth, truth);
}

function enforce(node: Node, holds: boolean, state: Narrowing): void {
  const { operands } = node;
  const first = operands[0];
  const second = operands[1];
  const truth = Number(holds);
  switch (node.kind) {
    case "equal":
    case "notEqual":
      if (holds === (node.kind === "equal")) {
        keepBelow(first, 0, second, state);
        keepBelow(second, 0, first, state);
      } else {
        keepApart(first, second, state);
        keepApart(second, first, state);
      }
      break;
    case "less":
    case "lessEqual": {
      const gap = node.kind === "less" ? 1 : 0;
      if (holds) keepBelow(first, gap, second, state);
      else keepBelow(second, 1 - gap, first, state);
      break;
    }
    case "not":
      state.narrow(first, 1 - truth, 1 - truth);
      break;
    case "and":
    case "or":
      if (holds === (node.kind === "and"))
        for (let index = 0; index < operands.length; index++) state.narrow(operands[index], truth, truth);
      else requireOne(operands, truth, state);
      break;
    case "member":
      state.restrict(first, holds ? node.set : complement(node.set));
      break;
    // The failure of these says nothing useful about any one operand.
    case "isPrime":
    case "isSquare":
      if (holds) state.narrow(first, node.kind === "isPrime" ? 2 : 0, Infinity);
      break;
    default:
      if (holds && isGlobal(node)) definitionOf(node.kind).narrow?.(named(node, operands), state);
  }
}
