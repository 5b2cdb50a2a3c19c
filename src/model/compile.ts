import { describeValue, ModelError } from "./errors.js";
import type { Expression } from "./expression.js";
import { Model } from "./model.js";
import {
  type Constraint,
  type Node,
  type NodeId,
  nodeOf,
  type Problem,
  VARIABLE_NODE,
  type Variable,
} from "./problem.js";
import { type Assembler, type Shown, takeApart } from "./shown.js";
import { isPausePoint, type Steps } from "./steps.js";

export interface Compiled {
  readonly problem: Problem;
  /** Builds a solution from the values of `problem.shown`, in that order. */
  readonly assemble: Assembler;
}

/** What a solution of `model` holds. */
export function shownBy(model: Model, show: Shown | undefined): Shown {
  if (!(model instanceof Model)) throw new ModelError(`expected a Model, but got ${describeValue(model)}`);
  return show ?? Object.fromEntries(model.shown);
}

/** A model as it stood at some moment. Unknowns and requirements are only ever added, so their numbers say which. */
interface Moment {
  readonly unknownCount: number;
  readonly requirementCount: number;
  readonly goal: Model["objective"];
}

/**
 * Writes a model out as a table, as it stands at this call: what is added between the steps is left out. An expression
 * that is used in several places gets one node.
 */
export function compile(model: Model, show?: Shown): Steps<Compiled> {
  const leaves: Expression[] = [];
  const assemble = takeApart(shownBy(model, show), leaves);
  const { unknowns, requirements, objective: goal } = model;
  return tabulate(
    model,
    { unknownCount: unknowns.size, requirementCount: requirements.length, goal },
    leaves,
    assemble,
  );
}

function* tabulate(model: Model, moment: Moment, leaves: readonly Expression[], assemble: Assembler): Steps<Compiled> {
  const { goal } = moment;
  const variables: Variable[] = [];
  const nodes: Node[] = [];
  const ids = new Map<Expression, NodeId>();
  const idOf = (expression: Expression): NodeId => ids.get(expression) as NodeId;
  for (const [unknown, variable] of model.unknowns) {
    if (variables.length === moment.unknownCount) break;
    if (isPausePoint(variables.length)) yield;
    variables.push(variable);
    ids.set(unknown, nodes.push(VARIABLE_NODE) - 1);
  }

  // The stack is explicit, because a chain of method calls can be deeper than the call stack.
  const requirements = model.requirements.slice(0, moment.requirementCount);
  const pending = requirements.map((requirement): Expression => requirement.condition).concat(leaves);
  if (goal) pending.push(goal.expression);
  pending.reverse();
  for (let step = 0; pending.length > 0; step++) {
    if (isPausePoint(step)) yield;
    const expression = pending[pending.length - 1];
    const height = pending.length;
    if (!ids.has(expression)) {
      const { operation, operands } = expression;
      if (operation.kind === "variable") throw new ModelError("an expression uses an unknown of another model");
      for (let index = operands.length - 1; index >= 0; index--) {
        if (!ids.has(operands[index])) pending.push(operands[index]);
      }
      if (pending.length > height) continue;
      ids.set(expression, nodes.push(nodeOf(operation, operands.map(idOf))) - 1);
    }
    pending.pop();
  }

  const constraints: Constraint[] = [];
  for (const { condition, name, place } of requirements) {
    if (isPausePoint(constraints.push({ node: idOf(condition), name, place }))) yield;
  }
  const shown: NodeId[] = [];
  for (const leaf of leaves) if (isPausePoint(shown.push(idOf(leaf)))) yield;
  const objective = goal && { node: idOf(goal.expression), sense: goal.sense };
  return { problem: { variables, nodes, constraints, shown, objective }, assemble };
}
