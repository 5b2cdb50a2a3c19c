import { describeValue, ModelError } from "./errors.js";
import type { Expression } from "./expression.js";
import { Model } from "./model.js";
import { type Constraint, type Node, type NodeId, nodeOf, type Problem, VARIABLE_NODE } from "./problem.js";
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

/** Writes a model out as a table. An expression that is used in several places gets one node. */
export function* compile(model: Model, show?: Shown): Steps<Compiled> {
  const leaves: Expression[] = [];
  const assemble = takeApart(shownBy(model, show), leaves);
  const variables = [...model.unknowns.values()];
  const requirements = model.requirements.slice();
  const goal = model.objective;
  const nodes: Node[] = [];
  const ids = new Map<Expression, NodeId>();
  for (const unknown of model.unknowns.keys()) ids.set(unknown, nodes.push(VARIABLE_NODE) - 1);
  const idOf = (expression: Expression): NodeId => ids.get(expression) as NodeId;

  // The stack is explicit, because a chain of method calls can be deeper than the call stack.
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

  const constraints = requirements.map(
    ({ condition, name, place }): Constraint => ({ node: idOf(condition), name, place }),
  );
  const objective = goal && { node: idOf(goal.expression), sense: goal.sense };
  return { problem: { variables, nodes, constraints, shown: leaves.map(idOf), objective }, assemble };
}
