// An `allDifferent` as masks of the values taken, without those that no later item could take.
import { contains, type Domain } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import { possibleValues } from "../../../presolve/bounds/truth.js";
import { type Formulas, isConstant } from "../../loops/formulas.js";
import type { Formula } from "../../loops/plan.js";
import { spanOf } from "./conditions.js";
import type { Workspace } from "./workspace.js";

/** Masks stay positive, so that they are numbers with a range like any other. */
const VALUES_PER_MASK = 30;

function bitOf(value: number, base: number): number {
  return value >= base && value < base + VALUES_PER_MASK ? 1 << (value - base) : 0;
}

function maskOf(domain: Domain, base: number): number {
  let mask = 0;
  for (let bit = 0; bit < VALUES_PER_MASK; bit++) if (contains(domain, base + bit)) mask |= 1 << bit;
  return mask;
}

function intersection(left: Formula, right: Formula, formulas: Formulas): Formula {
  if (isConstant(left) && isConstant(right)) return formulas.constant(left.value & right.value, "bits");
  return formulas.make("bitAnd", "bits", [left, right], [0, Math.min(left.max, right.max)]);
}

/** No bit outside `possible` is in either. */
function union(left: Formula, right: Formula, possible: number, formulas: Formulas): Formula {
  if (isConstant(left, 0)) return right;
  if (isConstant(left) && isConstant(right)) return formulas.constant(left.value | right.value, "bits");
  return formulas.make("bitOr", "bits", [left, right], [0, possible]);
}

export function requireDifferent(id: NodeId, workspace: Workspace, formulaOf: (id: NodeId) => Formula): void {
  const { formulas, predecessors } = workspace;
  const { nodes, table } = workspace.conditions;
  const { operands } = nodes[id];
  const items = predecessors ? operands : workspace.inOrder(operands).map((position) => operands[position]);
  const [min, max] = spanOf(items, table);
  const isEveryValueTaken = max - min + 1 === items.length;
  const bits = (mask: number): Formula => formulas.constant(mask, "bits");
  const requireCommon = (left: Formula, right: Formula, common: Formula): void =>
    workspace.check(formulas.apply("equal", intersection(left, right, formulas), common));
  const maskFor = (item: NodeId, maskOfValue: (value: number) => number): Formula => {
    const [least, greatest] = [table.min[item], table.max[item]];
    const masks = Array.from({ length: greatest - least + 1 }, (_, index) => maskOfValue(least + index));
    return formulas.lookup(masks, formulas.plus(formulaOf(item), -least), "bits");
  };

  for (let base = min; base <= max; base += VALUES_PER_MASK) {
    const masks = items.map((item) => maskOf(possibleValues(item, table, table.domains), base));
    const wantedAfter = masks.map(() => 0);
    for (let step = items.length - 1; step > 0; step--) wantedAfter[step - 1] = wantedAfter[step] | masks[step];
    const earlier = predecessors?.map((values) => values.reduce((mask, value) => mask | bitOf(value, base), 0));
    let taken = bits(0);
    let possible = 0;
    let forgotten = 0;
    for (const [step, item] of items.entries()) {
      if (earlier) {
        // In a permutation, a value is only forgotten once it has been taken.
        const needed = maskFor(item, (value) => earlier[value] & ~forgotten);
        requireCommon(taken, needed, needed);
      }
      if (masks[step] === 0) continue;
      const bit = maskFor(item, (value) => bitOf(value, base) & masks[step]);
      requireCommon(taken, bit, bits(0));
      possible |= masks[step];
      taken = union(taken, bit, possible, formulas);
      const unwanted = possible & ~wantedAfter[step];
      possible &= ~unwanted;
      forgotten |= unwanted;
      if (unwanted !== 0 && isEveryValueTaken) requireCommon(taken, bits(unwanted), bits(unwanted));
      if (unwanted !== 0) taken = intersection(taken, bits(possible), formulas);
      workspace.describe(taken, "taken", id);
    }
  }
}
