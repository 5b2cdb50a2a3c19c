// Where a congruence fixes the remainder of a division, the quotient is linear in the dividend. An equation with such
// quotients can then be eliminated like any other: `n % 9 == 1` turns `m == 8 * (n div 9)` into `9*m == 8*n - 8`.
import type { Facts } from "../planning/facts.js";
import { atomRow, type Congruence, cancel, combineRows, congruence, isComputable } from "../planning/rows.js";

/** A congruence with the same solutions, given the others among the facts. */
export function withoutQuotients(form: Congruence, facts: Facts): Congruence {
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
    if (!known) continue;
    const remainder = (((row.offset - known.form.offset) % modulus) + modulus) % modulus;
    const definition = combineRows(1n, { ...row, offset: row.offset - remainder }, -modulus, atomRow(atom));
    const opened = congruence(cancel(result, definition, atom), 0n);
    if (isComputable(opened, facts.rangeOf)) result = opened;
  }
  return result;
}
