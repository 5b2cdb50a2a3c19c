import { type Compiled, compile } from "../../model/compile.js";
import { type Condition, type Truth, toCondition } from "../../model/expression.js";
import { Model } from "../../model/model.js";
import { type NodeId, nodeOf, type Problem } from "../../model/problem.js";
import type { Shown } from "../../model/shown.js";
import { finish } from "../../model/steps.js";

/** A question, as a problem. */
export interface Posed {
  /** The model with the assumptions as its last constraints, showing what the question shows. */
  readonly whole: Compiled;
  /** Only the assumptions and what is shown, over the same variables. */
  readonly added: Problem;
}

/** A model as it stood at one moment, compiled once. A question only compiles what it adds. */
export class Snapshot {
  /** It shows nothing, since what is shown must be defined, and that is a condition of one question only. */
  readonly compiled: Compiled;
  /** What a solution holds when the question does not say. */
  readonly shown: Shown;
  /** What the expressions of a question may refer to. */
  private readonly terms: Pick<Model, "unknowns" | "preferences" | "totalPenalty">;

  constructor(model: Model) {
    this.compiled = finish(compile(model, []));
    this.shown = Object.fromEntries(model.shown);
    const { unknowns, preferences, totalPenalty } = model;
    this.terms = { unknowns: new Map(unknowns), preferences: preferences.slice(), totalPenalty };
  }

  pose(show: Shown | undefined, assume: readonly Truth[] = []): Posed {
    const conditions = Array.from(assume, (truth): Condition => toCondition(truth, "the option assume"));
    const bare = Object.assign(new Model(), this.terms);
    for (const condition of conditions) bare.require(condition);
    const { problem: added, assemble } = finish(compile(bare, show ?? this.shown));
    return { whole: { ...this.compiled, problem: joined(this.compiled.problem, added), assemble }, added };
  }
}

/** The constraints of two problems over the same variables, showing what the second shows. */
function joined(base: Problem, added: Problem): Problem {
  const { length } = base.variables;
  const move = (id: NodeId): NodeId => (id < length ? id : id - length + base.nodes.length);
  return {
    ...base,
    nodes: base.nodes.concat(added.nodes.slice(length).map((node) => nodeOf(node, node.operands.map(move)))),
    constraints: base.constraints.concat(added.constraints.map(({ node }) => ({ node: move(node) }))),
    shown: added.shown.map(move),
  };
}
