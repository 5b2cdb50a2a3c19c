// Remember: dynamic programming, found from the problem. Variables get their values one stage at a time. What is left to
// count after a stage depends only on its state, the few formulas that later stages read, so equal states are merged.

import type { Domain } from "../../model/domain.js";
import type { Node, NodeId } from "../../model/problem.js";
import type { Formulas } from "../loops/formulas.js";
import type { Formula } from "../loops/plan.js";
import type { Recoding } from "./recodings/recoding.js";

/** A formula that is part of the state, from its own stage until `lastUse`. */
export interface Live {
  readonly formula: Formula;
  readonly lastUse: number;
  /** Its range once its stage's checks have passed. */
  readonly min: number;
  readonly max: number;
  /** What it keeps track of, if it sums up several earlier values. */
  readonly summary: Summary | undefined;
}

export interface Summary {
  readonly kind: "total" | "remainder" | "taken" | "state";
  readonly node: NodeId;
}

/** The step that gives one variable each of its values. Its formulas read only the state and that value. */
export interface Stage {
  readonly variable: NodeId;
  readonly domain: Domain;
  readonly value: Formula;
  /** The ends of the loop, which do not depend on `value`. */
  readonly first: Formula;
  readonly last: Formula;
  /** Tested in order. A formula may assume that the checks before its first use have passed. */
  readonly checks: readonly Formula[];
  readonly isShown: boolean;
  /** The parts of the state that it reads, and those that it adds. */
  readonly read: readonly Live[];
  readonly added: readonly Live[];
}

export interface Plan extends Recoding {
  /** The nodes that summaries refer to. */
  readonly nodes: readonly Node[];
  /** What made the formulas, and can make more from them. */
  readonly formulas: Formulas;
  /** Stage `n` is at index `n - 1`. */
  readonly stages: readonly Stage[];
  /** The shown variables that no condition mentions, which have no stage. */
  readonly free: readonly NodeId[];
  /** What each way through the stages counts for: the ways to set the free variables, or 0 if a condition is false. */
  readonly factor: bigint;
  /** The logarithm of the steps that it was guessed to take. It only serves to compare plans. */
  readonly estimate: number;
  /** Whether two ways through the stages can show the same solution. */
  readonly mayRepeat: boolean;
}

/** Adds to `seen`, and lists in the order of computing, what `root` needs of its own stage and is not yet seen. */
export function unseenParts(root: Formula, stage: number, seen: Set<Formula>): Formula[] {
  const parts: Formula[] = [];
  const visit = (formula: Formula): void => {
    if (formula.stage === stage && !seen.has(formula) && seen.add(formula)) parts.push(formula);
  };
  visit(root);
  for (let index = 0; index < parts.length; index++) parts[index].operands.forEach(visit);
  return parts.sort((left, right) => left.id - right.id);
}
