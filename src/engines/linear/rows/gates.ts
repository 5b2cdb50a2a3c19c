import type { Row, Rows } from "../../../encoding/rows.js";
import { times, type View } from "../../../propagation/literals.js";

/**
 * A truth value that uses up all of a row's room is a gate, as in "the load is at most the capacity if it is open". The
 * row lets a little load through a gate that is barely open; a row for each item does not.
 */
export function splitAtGate({ columns, weights, min, max }: Row, rows: Rows): void {
  const { encoder } = rows;
  if (columns.length < 3) return;
  rows.work += columns.length >> 1;
  for (const sign of [1, -1]) {
    let room = sign > 0 ? max : -min;
    const rises = columns.map((column, term): View => {
      const signed = 2 * column + Number(sign * weights[term] < 0);
      room -= Math.abs(weights[term]) * encoder.trail.lower[signed];
      return { signed, offset: 0 - encoder.trail.lower[signed] };
    });
    const gate = rises.find((rise, term) => Math.abs(weights[term]) === room && encoder.max(rise) === 1);
    if (!gate || room === 1) continue;
    for (const [term, rise] of rises.entries()) {
      const most = encoder.max(rise);
      if (most * Math.abs(weights[term]) < room) rows.atMost([times(1, rise), times(most, gate)], most);
    }
  }
}
