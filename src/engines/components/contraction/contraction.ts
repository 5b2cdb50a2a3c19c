// Counts a problem of constraints on pairs as a tensor network. Each link is a table of counts, and tables are joined two
// at a time until one number is left. This is variable elimination in small steps, in which a variable takes up only as
// many positions as can be told apart at that step. Its cost is known beforehand, so the order can be improved first.
import { Random } from "../../../model/numbers/random.js";
import type { Steps } from "../../../model/steps.js";
import type { Tables } from "../pairs/tables.js";
import type { Meter, Star } from "./axis.js";
import { BITS_PER_PRIME, evaluate, WORK_PER_TABLE, WORK_PER_TERM } from "./evaluate.js";
import { linkTables, type Values } from "./links.js";
import { anneal, join, largestTable, roomFor, type Tree, totalCost } from "./tree.js";

/** Trees are walked by recursion, and can be as deep as they have links. */
const MOST_LINKS = 1500;
/** Each new axis of a variable costs a look at all of its links. */
const MOST_LINKS_OF_ONE = 64;
/** Annealing does not save enough on a first tree with a table this large. */
const HOPELESS_SIZE = 1e15;
/** A plan for more work than this is not carried out. */
const MOST_WORK = 1e12;
/** Planning goes on until it has had this share of the work that the best plan needs, or else the most that it may. */
const PLANNING_SHARE = 0.2;
const MOST_PLANNING = 2e8;
const FIRST_SWEEPS = 25;
const WORK_PER_TABLE_SCANNED = 10;

export interface Progress extends Meter {
  /** The work at which the contraction expects to end. Infinite while it has no plan. */
  forecast: number;
}

/** The tree that joins all tables of one variable after another. */
function* eliminate(links: Tree[], stars: Star[], meter: Meter): Steps<Tree | undefined> {
  const joinAll = (tables: Tree[]): Tree => tables.reduce((left, right) => join(left, right, meter));
  let tables = links;
  for (const star of stars) {
    const bucket = tables.filter(({ axes }) => axes.some((axis) => axis.star === star));
    meter.work += WORK_PER_TABLE_SCANNED * tables.length;
    if (bucket.length === 0) continue;
    const joined = joinAll(bucket);
    if (joined.size > HOPELESS_SIZE) return undefined;
    tables = [...tables.filter((table) => !bucket.includes(table)), joined];
    yield;
  }
  return joinAll([...tables, { axes: [], size: 1, cost: 0, children: [], entries: [1] }]);
}

/** Anneals the best tree so far, ever more slowly, for as long as that may pay. */
function* improve(first: Tree, workPerTerm: number, meter: Meter): Steps<Tree> {
  const random = new Random(0);
  const start = meter.work;
  let best = first;
  for (let sweeps = FIRST_SWEEPS; ; sweeps *= 2) {
    if (meter.work - start >= Math.min(PLANNING_SHARE * workPerTerm * totalCost(best), MOST_PLANNING)) return best;
    const tree = yield* anneal(best, sweeps, random, meter);
    if (totalCost(tree) < totalCost(best)) best = tree;
  }
}

/**
 * The number of ways to choose one of each variable's values, of which each has some; undefined if that would take too
 * long. The first plan eliminates the lowest ranks first. The tables take at most `bytes`.
 */
export function* contract(
  tables: Tables,
  values: Values,
  ranks: Int32Array,
  bytes: number,
  progress: Progress,
): Steps<bigint | undefined> {
  const { targets, firstArcs } = tables;
  const hasHub = firstArcs.some((first, variable) => firstArcs[variable + 1] - first > MOST_LINKS_OF_ONE);
  if (hasHub || targets.length > 2 * MOST_LINKS) return undefined;
  const [links, stars] = yield* linkTables(tables, values, progress);
  const productOf = (lists: Values): bigint => lists.reduce((product, { length }) => product * BigInt(length), 1n);
  const bound = productOf(stars.map(({ variable }) => values[variable]));
  const primes = Math.ceil(bound.toString(2).length / BITS_PER_PRIME);
  stars.sort((one, other) => ranks[one.variable] - ranks[other.variable]);
  const first = yield* eliminate(links, stars, progress);
  if (!first) return undefined;
  const tree = yield* improve(first, primes * WORK_PER_TERM, progress);
  const work = primes * (WORK_PER_TERM * totalCost(tree) + WORK_PER_TABLE * links.length);
  if (work > MOST_WORK) return undefined;
  progress.forecast = progress.work + work;
  // Variables without links are a factor.
  if (Float64Array.BYTES_PER_ELEMENT * roomFor(tree) <= bytes)
    return (productOf(values) / bound) * (yield* evaluate(tree, bound, progress));
  // The tables do not fit, so the longest axis of the largest is cut in two, and each half is planned anew.
  const [axis] = largestTable(tree).axes.toSorted((one, other) => other.length - one.length);
  if (!(axis?.length > 1)) return undefined;
  const { variable } = axis.star;
  let total = 0n;
  for (const half of [0, 1]) {
    const kept = values[variable].filter((_, value) => axis.positions[value] % 2 === half);
    const count = yield* contract(tables, values.with(variable, kept), ranks, bytes, progress);
    if (count === undefined) return undefined;
    total += count;
  }
  return total;
}
