import { type Compiled, compile, NodeWriter, nodesOf } from "../../model/compile.js";
import { type Expression, type Truth, toCondition } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { totalOf } from "../../model/preferences.js";
import type { Constraint, NodeId } from "../../model/problem.js";
import { type Shown, takeApart } from "../../model/shown.js";
import { finish } from "../../model/steps.js";

/** A question, as a problem. */
export interface Posed {
  /** The model with the assumptions as its last constraints, showing what the question shows. */
  readonly whole: Compiled;
  readonly assumptions: readonly Constraint[];
}

/** A model as it stood at one moment, compiled once. A question only compiles what it adds. */
export class Snapshot {
  /** It shows nothing, since what is shown must be defined, and that is a condition of one question only. */
  readonly compiled: Compiled;
  /** What a solution holds when the question does not say. */
  readonly shown: Shown;
  private readonly unknowns: ReadonlyMap<Expression, NodeId>;
  private readonly penalty: Expression;
  private readonly total: Expression;

  constructor(model: Model) {
    this.compiled = finish(compile(model, []));
    this.shown = Object.fromEntries(model.shown);
    this.unknowns = new Map(Array.from(model.unknowns.keys(), (unknown, id) => [unknown, id]));
    this.penalty = model.totalPenalty;
    this.total = totalOf(model.preferences, this.penalty);
  }

  pose(show: Shown | undefined, assume: readonly Truth[] = []): Posed {
    const { compiled } = this;
    const writer = new NodeWriter(this.penalty, compiled.problem.nodes.slice(), this.unknowns);
    writer.total = this.total;
    const roots: Expression[] = [];
    const assemble = takeApart(show ?? this.shown, roots);
    const shownCount = roots.length;
    for (const truth of assume) roots.push(toCondition(truth, "the option assume"));
    const shown = finish(nodesOf(roots, writer));
    const assumptions = shown
      .splice(shownCount)
      .map((node, index) => ({ node, name: assume[index] === false ? "false" : undefined }));
    const constraints = compiled.problem.constraints.concat(assumptions);
    const problem = { ...compiled.problem, nodes: writer.nodes, constraints, shown };
    return { whole: { ...compiled, problem, assemble }, assumptions };
  }
}
