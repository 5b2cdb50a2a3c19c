// When a global is already broken by the operands that have values, as a person sees it: by looking at those alone, and
// never by working out what the others could still be.
import { graphOf, neighboursOf, piecesOf } from "../../constraints/connected/graph.js";
import { peakLoad } from "../../constraints/cumulative/tasks.js";
import type { ArgumentsOf } from "../../constraints/definition.js";
import { sharedArea } from "../../constraints/no-overlap-2d/shared-area.js";
import type { GlobalKind } from "../../model/problem.js";

type Numbers = readonly number[];
/** A global's arguments, with NaN for each operand that has no value yet. */
type Placed<Name extends GlobalKind> = ArgumentsOf<Name, number>;

/** True only if no values of the open operands make the global hold. `least` has the least that each operand can be. */
export type Breach<Name extends GlobalKind> = (placed: Placed<Name>, least: Placed<Name>) => boolean;

function isKnown(value: number): boolean {
  return !Number.isNaN(value);
}

function hasRepeat(values: Numbers): boolean {
  const known = values.filter(isKnown);
  return new Set(known).size < known.length;
}

/** Whether some indices, which count from `base`, point past the ends of an array as long as theirs, or two point alike. */
function areBadIndices(indices: Numbers, base: number): boolean {
  return hasRepeat(indices) || indices.some((index) => index < base || index >= base + indices.length);
}

/** The lengths of the loops that are closed. No two places may have one successor, so no path runs into a loop. */
function closedLoops({ next, base }: Placed<"circuit">): number[] {
  const isSeen = new Uint8Array(next.length);
  return next.flatMap((_, first) => {
    let [place, length] = [first, 0];
    for (; isSeen[place] === 0; place = next[place] - base, length++) isSeen[place] = 1;
    return place === first && length > 0 ? length : [];
  });
}

function isNoWayBack(there: Numbers, ownBase: number, back: Numbers, base: number): boolean {
  const isContradicted = (value: number, index: number): boolean => Math.abs(back[value - base] - ownBase - index) > 0;
  return areBadIndices(there, base) || there.some(isContradicted);
}

function isGreater({ a, b }: Placed<"lexLess">): boolean {
  const position = a.findIndex((value, index) => value !== b[index]);
  return a[position] > b[position];
}

/** Counts only the tasks of which all is known, unless one of the others could yet lower the load. */
function isOverloaded({ starts, durations, demands, capacity }: Placed<"cumulative">, leastDemands: Numbers): boolean {
  const isPlaced = (task: number): boolean => isKnown(starts[task] + durations[task] + demands[task]);
  if (leastDemands.some((demand, task) => demand < 0 && !isPlaced(task))) return false;
  const lengths = durations.map((length, task) => (isPlaced(task) ? length : 0));
  return peakLoad(starts, lengths, demands) > capacity;
}

function isOverlapping({ starts, durations }: Placed<"noOverlap">): boolean {
  return isOverloaded({ starts, durations, demands: starts.map(() => 1), capacity: 1 }, []);
}

/** A task that is absent takes no time. */
function ofPresent<Tasks extends Placed<"optionalNoOverlap">>(tasks: Tasks): Tasks {
  return { ...tasks, durations: tasks.durations.map((length, task) => length * tasks.present[task]) };
}

/** Whether two chosen nodes are kept apart by nodes that are known not to be chosen. */
function isSplit(graph: Placed<"connected">): boolean {
  const { labels } = piecesOf(neighboursOf(graph), (node) => graph.chosen[node] !== 0);
  return new Set(labels.filter((_, node) => graph.chosen[node] === 1)).size > 1;
}

/** Listing a grid's edges costs far more than looking at it. `least` is one object for all looks at one grid. */
const gridGraphs: WeakMap<Placed<"connectedGrid">, Placed<"connected">> = new WeakMap();

function isGridSplit({ grid }: Placed<"connectedGrid">, least: Placed<"connectedGrid">): boolean {
  const graph = gridGraphs.get(least) ?? graphOf(least);
  gridGraphs.set(least, graph);
  return isSplit({ ...graph, chosen: ([] as number[]).concat(...grid) });
}

/** Lays the runs from left to right, keeping every cell at which the rest of the row may begin. */
function haveNoRoom({ row, lengths }: Placed<"runs">): boolean {
  let beginnings = new Set([0]);
  for (const length of lengths.filter(Boolean)) {
    // A set's iterator also visits what is added, so this passes over any number of cells that may be empty.
    for (const cell of beginnings) if (cell < row.length && row[cell] !== 1) beginnings.add(cell + 1);
    const fits = (cell: number): boolean =>
      cell + length <= row.length && !row.slice(cell, cell + length).includes(0) && row[cell + length] !== 1;
    beginnings = new Set([...beginnings].filter(fits).map((cell) => cell + length + 1));
  }
  return [...beginnings].every((cell) => row.includes(1, cell));
}

/** A kind that is not here is tested once all of its operands have values. Backtracking itself pairs off `allDifferent`. */
export const BREACHES: { readonly [Name in GlobalKind]?: Breach<Name> } = {
  allDifferentExcept: ({ array, value }) => hasRepeat(array.filter((item) => item !== value)),
  circuit: (tour) =>
    areBadIndices(tour.next, tour.base) || closedLoops(tour).some((length) => length < tour.next.length),
  subcircuit(tour) {
    const visited = tour.next.filter((after, place) => isKnown(after) && after - tour.base !== place).length;
    return areBadIndices(tour.next, tour.base) || closedLoops(tour).some((length) => length > 1 && length < visited);
  },
  inverse: ({ f, firstOfF, g, firstOfG }) =>
    isNoWayBack(f, firstOfF, g, firstOfG) || isNoWayBack(g, firstOfG, f, firstOfF),
  table: ({ array, rows }) => !rows.some((row) => array.every((item, at) => !isKnown(item) || item === row[at])),
  lexLess: isGreater,
  lexAtMost: isGreater,
  noOverlap: isOverlapping,
  optionalNoOverlap: (tasks) => isOverlapping(ofPresent(tasks)),
  cumulative: (tasks, least) => isOverloaded(tasks, least.demands),
  optionalCumulative: (tasks, least) => isOverloaded(ofPresent(tasks), least.demands),
  noOverlap2d({ xs, ys, widths, heights }) {
    const placed = (values: Numbers): Numbers =>
      values.filter((_, at) => isKnown(xs[at] + ys[at] + widths[at] + heights[at]));
    return sharedArea(placed(xs), placed(ys), placed(widths), placed(heights)) > 0;
  },
  automaton({ items, moves, start, accepting }) {
    let states = new Set([start]);
    for (const item of items) {
      const taken = moves.filter(([from, value]) => states.has(from) && (!isKnown(item) || item === value));
      states = new Set(taken.map(([, , to]) => to));
    }
    return !accepting.some((state) => states.has(state));
  },
  runs: haveNoRoom,
  connected: isSplit,
  connectedGrid: isGridSplit,
};
