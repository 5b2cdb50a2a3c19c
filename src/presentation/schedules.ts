// Who uses each resource when: what a Gantt chart draws.
import { evaluate } from "../evaluation/evaluate.js";
import { NodeWriter, nodesOf } from "../model/compile.js";
import type { Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";
import { finish } from "../model/steps.js";
import type { Outline } from "./outline.js";
import { type Required, requiredOf } from "./required.js";

/** The tasks of one `noOverlap` or `cumulative` that take part and take time, earliest first. */
export interface ScheduleSection {
  readonly kind: "schedule";
  /** The name of the requirement. */
  readonly name: string;
  /** Undefined for a `noOverlap`. */
  readonly capacity: number | undefined;
  /** A task is named after the unknown that is its start, and runs until just before its end. */
  readonly tasks: readonly {
    readonly name: string;
    readonly start: number;
    readonly end: number;
    readonly demand: number;
  }[];
}

const KINDS = ["noOverlap", "optionalNoOverlap", "cumulative", "optionalCumulative"];

/** @internal A schedule for each resource of which the shown values tell everything. */
export function schedulesOf({ model, leaves }: Outline, values: ArrayLike<number>): ScheduleSection[] {
  const resources = requiredOf(model, KINDS);
  if (!model || resources.length === 0) return [];
  const valuesOf = evaluatorOf(model, leaves, values);
  return resources.flatMap((resource) => {
    const operands = valuesOf(resource.condition.operands);
    return operands.some(Number.isNaN) ? [] : scheduleOf(resource, operands, model);
  });
}

/** The operands are the starts and the durations; then any demands and capacity; then any conditions of presence. */
function scheduleOf({ condition, name }: Required, operands: readonly number[], model: Model): ScheduleSection {
  const { kind } = condition.operation;
  const isShared = kind === "cumulative" || kind === "optionalCumulative";
  const isOptional = kind === "optionalNoOverlap" || kind === "optionalCumulative";
  const count = (operands.length - Number(isShared)) / (2 + Number(isShared) + Number(isOptional));
  const inUnitOf = (operand: number, result: number): number => condition.operands[operand].valueAt(result);
  const tasks = operands
    .slice(0, count)
    .map((start, task) => ({
      name: model.unknowns.get(unscaled(condition.operands[task]))?.name ?? `task ${task}`,
      start: inUnitOf(task, start),
      end: inUnitOf(task, start + operands[count + task]),
      demand: isShared ? inUnitOf(2 * count + task, operands[2 * count + task]) : 1,
    }))
    .filter(({ start, end, demand }, task) => end > start && demand !== 0 && (!isOptional || operands.at(task - count)))
    .sort((left, right) => left.start - right.start);
  const capacity = isShared ? inUnitOf(3 * count, operands[3 * count]) : undefined;
  return { kind: "schedule", name: name ?? (isShared ? "cumulative" : "noOverlap"), capacity, tasks };
}

/** A start as it was before it was put over the denominator that it shares with fractional durations. */
function unscaled(start: Expression): Expression {
  if (start.denominator === 1) return start;
  const [numerator = start] = start.operands;
  const { operation, operands } = numerator;
  const isScaled = operation.kind === "sum" && operands.length === 1 && operation.offset === 0;
  return isScaled && operation.weights[0] === start.denominator ? operands[0] : start;
}

/** Computes expressions from the shown values. One that needs an unknown that is not shown is NaN. */
function evaluatorOf(
  model: Model,
  leaves: readonly Expression[],
  shownValues: ArrayLike<number>,
): (expressions: readonly Expression[]) => number[] {
  const table = new NodeWriter(model.totalPenalty);
  const hidden = [model.totalPenalty, ...model.unknowns.keys()];
  // The later of two nodes for an expression is the one that is used.
  for (const expression of hidden.concat(leaves)) table.addUnknown(expression);
  const values = hidden.map(() => Number.NaN).concat(Array.from(shownValues));
  const isKnown = values.map((_, id) => id >= hidden.length);
  return (expressions) => {
    const ids = finish(nodesOf(expressions, table));
    for (const node of table.nodes.slice(values.length)) {
      // A comparison with NaN is false, where it should be unknown.
      isKnown.push(node.operands.every((operand) => isKnown[operand]));
      values.push(isKnown.at(-1) ? evaluate(node, values) : Number.NaN);
    }
    return ids.map((id) => values[id]);
  };
}
