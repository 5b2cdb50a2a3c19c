import { named } from "../../constraints/registry.js";
import type { GlobalKind, GlobalNode, NodeId, Problem } from "../../model/problem.js";
import { finish } from "../../model/steps.js";
import { type Ranges, rangesOf } from "../../presolve/bounds/ranges.js";
import type { Goal } from "../search.js";
import { Backtracker, conditionsOf } from "./backtrack.js";
import { BREACHES, type Breach } from "./breaches.js";

/** What looking at one operand or constant row of a global costs, in units of work. */
const WORK_PER_ITEM = 20;

interface Watch {
  readonly condition: NodeId;
  readonly operands: readonly NodeId[];
  readonly work: number;
  /** It is given a value for each operand, and NaN for those that have none. */
  isBroken(values: readonly number[]): boolean;
}

/**
 * Backtracking as a person does it, for lessons: a global is looked at whenever one more of its operands is known. The
 * engine itself waits for them all, so that it rests on nothing but the evaluator.
 */
export class WatchfulBacktracker extends Backtracker {
  /** For each depth, the globals with an operand that is then known. */
  private readonly toWatch: Watch[][];

  constructor(problem: Problem, goal: Goal) {
    super(problem, goal, "backtrack");
    this.toWatch = Array.from({ length: problem.variables.length + 1 }, () => []);
    // With an empty range there is nothing to search, and nothing has a least value.
    if (problem.variables.some(({ domain }) => domain.length === 0)) return;
    let ranges: Ranges | undefined;
    for (const condition of conditionsOf(problem)) {
      const node = problem.nodes[condition] as GlobalNode;
      const breach = BREACHES[node.kind] as Breach<GlobalKind> | undefined;
      if (!breach) continue;
      const { operands } = node;
      ranges ??= finish(rangesOf(problem));
      const { min } = ranges;
      const least = named(
        node,
        operands.map((id) => min[id]),
      );
      const items = Object.values(least).reduce<number>(
        (total, part) => total + (Array.isArray(part) ? part.length : 0),
        0,
      );
      const isBroken = (values: readonly number[]): boolean => breach(named(node, values), least);
      const watch = { condition, operands, work: WORK_PER_ITEM * Math.max(items, operands.length), isBroken };
      for (const depth of new Set(operands.map((id) => this.depthOf[id]))) this.toWatch[depth].push(watch);
    }
  }

  protected override passesInPart(depth: number): boolean {
    if (!super.passesInPart(depth)) return false;
    for (const watch of this.toWatch[depth]) {
      this.work += watch.work;
      const values = watch.operands.map((id) => (this.depthOf[id] <= depth ? this.values[id] : NaN));
      if (!watch.isBroken(values)) continue;
      this.observer?.failed(depth, watch.condition, culpritsOf(watch, values));
      return false;
    }
    return true;
  }
}

/** Operands that break the global together, and of which none can be left out. */
function culpritsOf({ operands, isBroken }: Watch, values: number[]): NodeId[] {
  return operands.filter((_, position) => {
    const value = values[position];
    values[position] = NaN;
    if (Number.isNaN(value) || isBroken(values)) return false;
    values[position] = value;
    return true;
  });
}
