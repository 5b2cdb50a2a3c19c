// The tables from which a contraction starts: one for each pair of variables that can still clash.
import type { Steps } from "../../../model/steps.js";
import type { Tables } from "../pairs/tables.js";
import { type Axis, type Meter, type Star, starOf } from "./axis.js";
import type { Tree } from "./tree.js";

const WORK_PER_PAIR = 15;

/** By variable: its values, as their positions in the tables. */
export type Values = readonly (readonly number[])[];

/** Whether a value adds to its position. Where that holds the count of each of its values, the first speaks for all. */
function isCounted({ isSummed, positions }: Axis, value: number): boolean {
  return isSummed[value] || positions.indexOf(positions[value]) === value;
}

/** `clashes` has a row for each value of the second axis. */
function tableOf(first: Axis, second: Axis, clashes: readonly (readonly number[])[]): Tree {
  const entries: number[] = Array(first.length * second.length).fill(0);
  for (const [other, row] of clashes.entries()) {
    for (const [one, clash] of row.entries()) {
      if (clash === 0 && isCounted(first, one) && isCounted(second, other))
        entries[first.positions[one] + first.length * second.positions[other]]++;
    }
  }
  const axes = [first, second].filter(({ isComplete }) => !isComplete);
  return { axes, size: entries.length, cost: 0, children: [], entries };
}

/** The tables, and the variables that they link. Links with no clash among the given values are left out. */
export function* linkTables(tables: Tables, values: Values, meter: Meter): Steps<[Tree[], Star[]]> {
  const { width, firstArcs, targets, firstRows } = tables;
  const links: Tree[] = [];
  const stars: Star[] = [];
  /** By variable, and then by neighbour: its axis in their link. */
  const ends: Axis[][] = values.map(() => []);
  for (const [variable, own] of values.entries()) {
    const arcs: [target: number, clashes: number[][]][] = [];
    for (let arc = firstArcs[variable]; arc < firstArcs[variable + 1]; arc++) {
      const target = targets[arc];
      const clashes = own.map((one) =>
        values[target].map((other) => (tables.clashes[firstRows[arc] + one * width + (other >> 5)] >>> other) & 1),
      );
      if (clashes.some((row) => row.includes(1))) arcs.push([target, clashes]);
      meter.work += WORK_PER_PAIR * own.length * values[target].length;
      yield;
    }
    if (arcs.length === 0) continue;
    const star = starOf(
      variable,
      arcs.map(([, clashes]) => clashes.map(String)),
      meter,
    );
    stars.push(star);
    for (const [link, [target, clashes]] of arcs.entries()) {
      ends[variable][target] = star.axisOf(1n << BigInt(link));
      if (target < variable) links.push(tableOf(ends[target][variable], ends[variable][target], clashes));
      yield;
    }
  }
  return [links, stars];
}
