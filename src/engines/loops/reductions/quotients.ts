// Where a congruence fixes the remainder of a division, the quotient is linear in the dividend. An equation with such
// quotients can then be eliminated like any other: `n % 9 == 1` turns `m == 8 * (n div 9)` into `9*m == 8*n - 8`.
// Nor need a congruence be stated where a polynomial is always a multiple, as `n * (n + 1)` is of 2.
import type { NodeId } from "../../../model/problem.js";
import type { Range } from "../../../presolve/bounds/ranges.js";
import type { Builder } from "../../../presolve/normal-form/builder.js";
import { polynomialOf } from "../../../presolve/refuting/residues.js";
import { atomRow, type Congruence, cancel, combineRows, congruence, isComputable, type Row } from "../planning/rows.js";

/** The part of a problem's `Facts` that this needs. */
interface Known {
  readonly table: Builder;
  readonly congruences: readonly { readonly form: Congruence }[];
  rowOf(id: NodeId): Row | undefined;
  rangeOf(id: NodeId): Range;
}

/** A congruence with the same solutions, given the others among the facts. */
export function withoutQuotients(form: Congruence, facts: Known): Congruence {
  const { nodes, min } = facts.table;
  let result = form;
  for (const atom of form.terms.keys()) {
    const [dividend, divisor] = nodes[atom].operands;
    if (form.modulus > 0n || nodes[atom].kind !== "divide" || min[dividend] < 0) continue;
    if (min[divisor] < 2 || !facts.table.isFixed(divisor)) continue;
    const [row, modulus] = [facts.rowOf(dividend), BigInt(min[divisor])];
    const known =
      row &&
      facts.congruences.find(
        ({ form: other }) =>
          other.modulus === modulus && congruence(combineRows(1n, row, -1n, other), modulus).terms.size === 0,
      );
    const isMultiple = polynomialOf(dividend, min[divisor], nodes, facts.table)?.some((own) => own !== 0) === false;
    if (!row || !(known || isMultiple)) continue;
    const remainder = known ? (((row.offset - known.form.offset) % modulus) + modulus) % modulus : 0n;
    const definition = combineRows(1n, { ...row, offset: row.offset - remainder }, -modulus, atomRow(atom));
    const opened = congruence(cancel(result, definition, atom), 0n);
    if (isComputable(opened, facts.rangeOf)) result = opened;
  }
  return result;
}
