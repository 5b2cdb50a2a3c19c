import { describeValue, ModelError } from "./errors.js";
import type { Expression } from "./expression.js";
import { Model, type StatedObjective } from "./model.js";
import { totalOf } from "./preferences.js";
import {
  type Constraint,
  definednessOf,
  isPartial,
  type Node,
  type NodeId,
  nodeOf,
  nodesBelow,
  type Objective,
  type Problem,
  VARIABLE_NODE,
  type Variable,
} from "./problem.js";
import { type Assembler, type Shown, takeApart } from "./shown.js";
import { isPausePoint, type Steps } from "./steps.js";

/** Values to start from, by node. */
export type HintedValues = ReadonlyMap<NodeId, number>;

/** A problem, and what a question needs beside it. Engines see only the problem, whose objective is the foremost. */
export interface Compiled {
  readonly problem: Problem;
  /** Builds a solution from the values of `problem.shown`, in that order. */
  readonly assemble: Assembler;
  /** The further objectives, in order. The problem's constraints see that they are defined. */
  readonly tieBreakers?: readonly Objective[];
  /** The objectives as they were stated, foremost first. The nodes of those that are fractions are only numerators. */
  readonly ranking?: readonly StatedObjective[];
  readonly preferences?: readonly Constraint[] | undefined;
  readonly hint?: HintedValues | undefined;
}

/** `values` are those of `problem.shown`, in that order, with NaN for each that is left out. */
export function hinted(compiled: Compiled, values: readonly number[]): Compiled {
  const hint = new Map<NodeId, number>();
  for (const [index, value] of values.entries())
    if (!Number.isNaN(value)) hint.set(compiled.problem.shown[index], value);
  return { ...compiled, hint };
}

/** What a solution of `model` holds. */
export function shownBy(model: Model, show: Shown | undefined): Shown {
  if (!(model instanceof Model)) throw new ModelError(`expected a Model, but got ${describeValue(model)}`);
  return show ?? Object.fromEntries(model.shown);
}

/** A model as it stood at some moment. Its parts are only ever added to, so their numbers say which it had. */
interface Moment {
  readonly unknownCount: number;
  readonly requirementCount: number;
  readonly preferenceCount: number;
  readonly hasPreferences: boolean;
  readonly ranking: readonly StatedObjective[];
  readonly penalty: Expression;
}

/**
 * Writes a model out as a table, as it stands at this call: what is added between the steps is left out. An expression
 * that is used in several places gets one node.
 */
export function compile(model: Model, show?: Shown): Steps<Compiled> {
  const leaves: Expression[] = [];
  const assemble = takeApart(shownBy(model, show), leaves);
  const moment = {
    unknownCount: model.unknowns.size,
    requirementCount: model.requirements.length,
    preferenceCount: model.preferences.length,
    hasPreferences: model.hasPreferences,
    ranking: model.ranking(),
    penalty: model.totalPenalty,
  };
  return writeProblem(model, moment, leaves, assemble);
}

/** Writes a table of nodes, operands first. Its stack is explicit: a chain of method calls can be deeper than the call stack. */
export class NodeWriter {
  readonly nodes: Node[];
  private readonly known: ReadonlyMap<Expression, NodeId> | undefined;
  private readonly ids: Map<Expression, NodeId> = new Map();
  /** The expressions that are being written, and for each, where the nodes of its operands begin in `written`. */
  private readonly open: Expression[] = [];
  private readonly starts: number[] = [];
  private readonly written: NodeId[] = [];
  private readonly penalty: Expression;
  /** What is written in place of the penalty. It is set once the preferences are written, so that none can use it. */
  total: Expression | undefined;

  /** To go on from an earlier table, it is given that one's `nodes`, and the ids of the expressions that are `known`. */
  constructor(penalty: Expression, nodes: Node[] = [], known?: ReadonlyMap<Expression, NodeId>) {
    this.nodes = nodes;
    this.known = known;
    this.penalty = penalty;
  }

  get isBusy(): boolean {
    return this.open.length > 0;
  }

  addUnknown(unknown: Expression): void {
    this.ids.set(unknown, this.nodes.push(VARIABLE_NODE) - 1);
  }

  /** Once it is no longer busy, `take` gives this expression's node. */
  begin(expression: Expression): void {
    const id = this.known?.get(expression) ?? this.ids.get(expression);
    if (id !== undefined) this.written.push(id);
    else if (expression === this.penalty) {
      if (!this.total) throw new ModelError("a preference cannot use penalty(), of which it is a part");
      this.begin(this.total);
    } else if (expression.operation.kind === "variable")
      throw new ModelError("an expression uses an unknown of another model");
    else {
      this.open.push(expression);
      this.starts.push(this.written.length);
    }
  }

  /** Begins the next operand of the innermost open expression, or writes that one if it has no more. */
  advance(): void {
    const { open, starts, written } = this;
    const expression = open[open.length - 1];
    const start = starts[starts.length - 1];
    if (written.length - start < expression.operands.length) {
      this.begin(expression.operands[written.length - start]);
      return;
    }
    const id = this.nodes.push(nodeOf(expression.operation, written.splice(start))) - 1;
    this.ids.set(expression, id);
    written.push(id);
    open.pop();
    starts.pop();
  }

  /** The nodes of the expressions that were begun since the last call. */
  take(): NodeId[] {
    return this.written.splice(0);
  }
}

/** Writes the expressions, and gives their nodes. */
export function* nodesOf(expressions: readonly Expression[], writer: NodeWriter): Steps<NodeId[]> {
  for (let step = 0, next = 0; writer.isBusy || next < expressions.length; step++) {
    if (isPausePoint(step)) yield;
    if (writer.isBusy) writer.advance();
    else writer.begin(expressions[next++]);
  }
  return writer.take();
}

function* writeProblem(
  model: Model,
  moment: Moment,
  leaves: readonly Expression[],
  assemble: Assembler,
): Steps<Compiled> {
  const { ranking, hasPreferences, penalty } = moment;
  const writer = new NodeWriter(penalty);
  const variables: Variable[] = [];
  for (const entry of model.unknowns) {
    if (variables.length === moment.unknownCount) break;
    if (isPausePoint(variables.length)) yield;
    writer.addUnknown(entry[0]);
    variables.push(entry[1]);
  }
  const stated = model.preferences.slice(0, moment.preferenceCount);
  const wished = yield* nodesOf(hasPreferences ? stated.map(({ condition }) => condition) : [], writer);
  const preferences = hasPreferences ? stated.map(({ name }, index) => ({ node: wished[index], name })) : undefined;
  writer.total = totalOf(stated, penalty);
  const requirements = model.requirements.slice(0, moment.requirementCount);
  const required = yield* nodesOf(
    requirements.map((requirement) => requirement.condition),
    writer,
  );
  const constraints = requirements.map(
    ({ name, place }, index): Constraint => ({ node: required[index], name, place }),
  );
  const shown = yield* nodesOf(leaves, writer);
  const aimed = yield* nodesOf(
    ranking.map(({ expression }) => expression),
    writer,
  );
  const [objective, ...tieBreakers] = ranking.map(({ sense }, rank) => ({ node: aimed[rank], sense }));
  const { nodes } = writer;
  for (const [index, { node }] of tieBreakers.entries()) {
    if (!nodesBelow(nodes, [node]).some((id) => isPartial(nodes[id].kind))) continue;
    const name = `objective ${index + 2} is defined`;
    constraints.push({ node: nodes.push(definednessOf(node)) - 1, name });
  }
  return { problem: { variables, nodes, constraints, shown, objective }, assemble, tieBreakers, ranking, preferences };
}
