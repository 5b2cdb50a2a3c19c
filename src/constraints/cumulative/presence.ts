// Optional tasks, and tasks whose duration or demand is multiplied by a condition, are two ways to say the same.
import type { NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";
import type { Resource } from "../definition.js";

/** The durations, with 0 for a task that is absent. */
export function lengthsOf({ durations, present }: Resource<NodeId>, builder: NodeBuilder): NodeId[] {
  return durations.map((duration, task) =>
    present ? builder.rewrite({ operands: [duration, present[task]], kind: "multiply" }) : duration,
  );
}

/** An amount as what it is unless it is switched off, and the switch. */
function switched(id: NodeId, builder: NodeBuilder): [amount: NodeId, toggle?: NodeId] {
  const isToggle = (operand: NodeId): boolean => builder.min[operand] === 0 && builder.max[operand] === 1;
  const { kind, operands } = builder.nodes[id];
  if (builder.min[id] !== 0) return [id];
  if (isToggle(id)) return [builder.constant(1), id];
  const position = operands.findIndex(isToggle);
  if (position < 0) return [id];
  if (kind === "multiply") return [operands[1 - position], operands[position]];
  const node = builder.nodes[id];
  const isScaled = node.kind === "sum" && operands.length === 1 && node.offset === 0;
  return isScaled ? [builder.constant(node.weights[0]), operands[0]] : [id];
}

/**
 * Takes the switches out of some columns of amounts, since the filters can then reason about a task before it is known to take
 * part. Returns the columns in a row, and each task's presence; none, if there was no switch.
 */
export function withPresence(columns: readonly (readonly NodeId[])[], builder: NodeBuilder): [NodeId[], NodeId[]] {
  const parts = columns.map((column) => column.map((id) => switched(id, builder)));
  const toggles = columns[0].map((_, task) => parts.flatMap((column) => column[task][1] ?? []));
  const isOn = (toggle: NodeId): NodeId => builder.compare("less", builder.constant(0), toggle);
  return [
    parts.flat().map(([amount]) => amount),
    toggles.flat().length > 0 ? toggles.map((own) => builder.junction("and", own.map(isOn))) : [],
  ];
}
