// Globals as small conditions: for a global inside another condition, and for an engine with no better way.
import { interval } from "../model/domain.js";
import { ModelError } from "../model/errors.js";
import { columnsOf, type Node, type NodeId, type NodeOf } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import type { Builder } from "./builder.js";
import { rewrite } from "./rewrite.js";

const MOST_PARTS = 1_000_000;

/** About how many small conditions a global becomes. */
export function sizeWhenDecomposed(node: Node): number {
  const { length } = node.operands;
  if (node.kind === "table") return length * node.rows.length;
  return node.kind === "lexLess" ? length : (length * length) / 2;
}

/** A condition without globals that means the same as `node`, whose operands are nodes of `builder`. */
export function* decompose(node: Node, builder: Builder): Steps<NodeId> {
  if (sizeWhenDecomposed(node) > MOST_PARTS) {
    throw new ModelError(
      `this ${node.kind} is too large to stand inside another condition: the limit is 1,000,000 pairs or entries`,
    );
  }
  const parts: NodeId[] = [];
  for (const part of partsOf(node, builder)) if (parts.push(part) % 64 === 0) yield;
  return builder.junction(node.kind === "table" || node.kind === "lexLess" ? "or" : "and", parts);
}

function partsOf(node: Node, builder: Builder): Iterable<NodeId> {
  switch (node.kind) {
    case "allDifferent":
      return differentPairs(node.operands, builder);
    case "table":
      return matchingRows(node, builder);
    case "lexLess":
      return firstDifferences(node.operands, builder);
    case "circuit":
      return tourSteps(node, builder);
    case "noOverlap":
      return separatePairs(node.operands, builder);
    case "cumulative":
      return boundedLoads(node.operands, builder);
    default:
      throw new Error(`${node.kind} is not a global`);
  }
}

function* differentPairs(items: readonly NodeId[], builder: Builder): Iterable<NodeId> {
  for (const [index, item] of items.entries()) {
    for (const earlier of items.slice(0, index)) yield builder.compare("notEqual", earlier, item);
  }
}

function* matchingRows({ operands, rows }: NodeOf<"table">, builder: Builder): Iterable<NodeId> {
  for (const row of rows) {
    const matches = row.map((value, column) => builder.compare("equal", operands[column], builder.constant(value)));
    yield builder.junction("and", matches);
  }
}

function* firstDifferences(operands: readonly NodeId[], builder: Builder): Iterable<NodeId> {
  const [left, right] = columnsOf(operands, 2);
  // Where some earlier item is less, the condition holds anyway, so earlier items need only be no greater.
  let isTiedSoFar = builder.constant(1);
  for (let index = 0; index < left.length; index++) {
    yield builder.add({ operands: [isTiedSoFar, builder.compare("less", left[index], right[index])], kind: "and" });
    isTiedSoFar = builder.add({
      operands: [isTiedSoFar, builder.compare("lessEqual", left[index], right[index])],
      kind: "and",
    });
  }
}

function* tourSteps({ operands, base }: NodeOf<"circuit">, builder: Builder): Iterable<NodeId> {
  const first = builder.constant(base);
  const last = builder.constant(base + operands.length - 1);
  for (const next of operands) yield builder.member(next, interval(base, base + operands.length - 1));
  let place = first;
  for (let step = 1; step <= operands.length; step++) {
    const capped = rewrite({ operands: [place, last], kind: "min" }, builder);
    const index = rewrite({ operands: [capped, first], kind: "max" }, builder);
    place = rewrite({ operands: [index, ...operands], kind: "element", base }, builder);
    yield builder.compare(step === operands.length ? "equal" : "notEqual", place, first);
  }
}

function endsOf(starts: readonly NodeId[], durations: readonly NodeId[], builder: Builder): NodeId[] {
  return starts.map((start, task) => builder.weightedSum([start, durations[task]], [1, 1], 0));
}

function* separatePairs(operands: readonly NodeId[], builder: Builder): Iterable<NodeId> {
  const [starts, durations] = columnsOf(operands, 2);
  const ends = endsOf(starts, durations, builder);
  const isEmpty = durations.map((duration) => builder.compare("lessEqual", duration, builder.constant(0)));
  const precedes = (first: number, second: number): NodeId => builder.compare("lessEqual", ends[first], starts[second]);
  for (let task = 1; task < starts.length; task++) {
    for (let other = 0; other < task; other++) {
      yield builder.junction("or", [isEmpty[task], isEmpty[other], precedes(other, task), precedes(task, other)]);
    }
  }
}

/** The load only rises where a task starts, or where one with a negative demand ends. */
function* boundedLoads(operands: readonly NodeId[], builder: Builder): Iterable<NodeId> {
  const [starts, durations, demands] = columnsOf(operands, 3);
  const capacity = operands[operands.length - 1];
  const ends = endsOf(starts, durations, builder);
  yield builder.compare("lessEqual", builder.constant(0), capacity);
  for (const time of starts.concat(ends.filter((_, task) => builder.min[demands[task]] < 0))) {
    const loads = demands.map((demand, task) => {
      const bounds = [builder.compare("lessEqual", starts[task], time), builder.compare("less", time, ends[task])];
      return rewrite({ operands: [demand, builder.junction("and", bounds)], kind: "multiply" }, builder);
    });
    yield builder.compare("lessEqual", builder.weightedSum(loads, Array(loads.length).fill(1), 0), capacity);
  }
}
