import { LIMIT } from "../../../model/numbers/arithmetic.js";
import type { NodeId } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import type { Facts } from "./facts.js";
import {
  absolute,
  bezout,
  type Congruence,
  cancel,
  combineRows,
  congruence,
  isComputable,
  NOTHING,
  weightIn,
  without,
} from "./rows.js";

/** What the equations and congruences ask at one stage. */
export interface Demands {
  /** An equation that gives the stage's variable. The division in it is always exact. */
  pivot?: Congruence;
  /** A congruence that fixes the variable's remainder. The variable's weight divides the modulus and the rest. */
  stride?: Congruence;
  /** Those that can only be tested here, or inverted. */
  readonly tests: Congruence[];
}

export interface Layout {
  /** Stage `n` sets the variable at index `n - 1`. */
  readonly order: readonly NodeId[];
  stageOf(atom: NodeId): number;
  rangeOf(atom: NodeId): Range;
}

/**
 * Gaussian elimination over the integers, from the last variable back to the first. Each variable keeps at most one
 * equation or congruence, and hands to earlier ones whatever must hold for that to have a whole solution. The result,
 * by stage, means exactly what the input does. A step whose numbers would grow too large is left as a test.
 */
export function triangulate(system: readonly Congruence[], layout: Layout, facts: Pick<Facts, "allows">): Demands[] {
  const waiting: Congruence[][] = Array.from({ length: layout.order.length + 1 }, () => []);
  const demands: Demands[] = waiting.map(() => ({ tests: [] }));
  const fits = (row: Congruence): boolean => row.modulus <= LIMIT && isComputable(row, layout.rangeOf);

  /** A congruence in one atom whose weight is too large is multiplied by that weight's inverse. */
  function solved(row: Congruence): Congruence {
    if (row.terms.size !== 1 || row.modulus === 0n || fits(row)) return row;
    const [divisor, inverse] = bezout([...row.terms.values()][0], row.modulus);
    return divisor === 1n ? congruence(combineRows(inverse, row), row.modulus) : row;
  }

  function post(row: Congruence): void {
    if (row.terms.size === 0 && row.offset === 0n) return;
    waiting[[...row.terms.keys()].reduce((stage, atom) => Math.max(stage, layout.stageOf(atom)), 0)].push(row);
  }

  function eliminate(variable: NodeId, pivot: Congruence, others: readonly Congruence[], here: Demands): void {
    const weight = absolute(weightIn(pivot, variable));
    const divisibility = solved(congruence(without(pivot, variable), weight));
    if (!fits(divisibility)) {
      here.tests.push(pivot, ...others);
      return;
    }
    here.pivot = pivot;
    post(divisibility);
    for (const row of others) {
      const reduced = solved(congruence(cancel(row, pivot, variable), row.modulus * weight));
      if (fits(reduced)) post(reduced);
      else here.tests.push(row);
    }
  }

  /** The Chinese remainder theorem, one congruence at a time. */
  function compose(variable: NodeId, rows: readonly Congruence[], here: Demands): void {
    let merged: Congruence = { ...NOTHING, modulus: 1n };
    for (const row of rows) {
      const modulus = (merged.modulus / bezout(merged.modulus, row.modulus)[0]) * row.modulus;
      const [left, right] = [merged, row].map((part) => combineRows(modulus / part.modulus, part));
      const [leftWeight, rightWeight] = [weightIn(left, variable), weightIn(right, variable)];
      const [weight, leftFactor, rightFactor] = bezout(leftWeight, rightWeight);
      const joined = combineRows(leftFactor, left, rightFactor, right);
      const [divisor, inverse] = bezout(weight, modulus);
      const stride = congruence(combineRows(inverse, joined), modulus);
      const consequences = [
        congruence(combineRows(rightWeight / weight, left, -leftWeight / weight, right), modulus),
        congruence(without(joined, variable), divisor),
      ];
      if (fits(stride) && consequences.every(fits)) {
        merged = stride;
        consequences.forEach(post);
      } else here.tests.push(row);
    }
    if (merged.terms.has(variable)) here.stride = merged;
  }

  for (const row of system) post(row);
  for (let stage = layout.order.length; stage > 0; stage--) {
    const variable = layout.order[stage - 1];
    const isLinear = (row: Congruence): boolean =>
      facts.allows(row.modulus === 0n ? "eliminate" : "stride") &&
      [...row.terms.keys()].every((atom) => atom === variable || layout.stageOf(atom) < stage);
    const linear = waiting[stage].filter(isLinear);
    demands[stage].tests.push(...waiting[stage].filter((row) => !isLinear(row)));
    const size = (row: Congruence): number => Number(absolute(weightIn(row, variable))) * 1000 + row.terms.size;
    const [pivot] = linear.filter((row) => row.modulus === 0n).sort((left, right) => size(left) - size(right));
    if (pivot)
      eliminate(
        variable,
        pivot,
        linear.filter((row) => row !== pivot),
        demands[stage],
      );
    else if (linear.length > 0) compose(variable, linear, demands[stage]);
  }
  demands[0].tests.push(...waiting[0]);
  return demands;
}
