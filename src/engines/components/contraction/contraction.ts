import { Random } from "../../../model/random.js";
import type { Steps } from "../../../model/steps.js";
import type { Tables } from "../pairs/tables.js";
import type { Meter, Star } from "./axis.js";
import { BITS_PER_PRIME, evaluate, WORK_PER_TERM } from "./evaluate.js";
import { linkTables, type Values } from "./links.js";
import { anneal, join, largestTable, roomFor, type Tree, totalCost } from "./tree.js";

/** Trees are walked by recursion, and can be as deep as they have links. */
export const MOST_LINKS = 1500;
/** Annealing does not save enough on a first tree with a table this large. */
const HOPELESS_SIZE = 1e15;
/** A plan for more work than this is not carried out. */
const MOST_WORK = 1e12;
/** Planning goes on until it has had this share of the work that the best plan needs, but no more than a limit. */
const PLANNING = { share: 0.2, mostWork: 3e8, firstSweeps: 25, mostSweeps: Number(process.env.MS ?? 800) };

/**
 * Counts a problem of constraints on pairs as a tensor network. Each link is a table of counts, and tables are joined two
 * at a time until one number is left. This is variable elimination in small steps, in which a variable takes up only as
 * many positions as can be told apart at that step. Its cost is known beforehand, so the order can be improved first.
 */
export class Contraction implements Meter {
  work = 0;
  /** The work at which it expects to end, once it has a plan. */
  forecast = Infinity;
  /** They end with the count, or with undefined if that would take too long. */
  readonly steps: Steps<bigint | undefined>;
  private readonly tables: Tables;
  private readonly ranks: Int32Array;
  private readonly mostEntries: number;
  private readonly random: Random = new Random(0);

  /** No variable is without values. Its tables take at most `bytes`. */
  constructor(tables: Tables, values: Values, ranks: Int32Array, bytes: number) {
    this.tables = tables;
    this.ranks = ranks;
    this.mostEntries = bytes / Float64Array.BYTES_PER_ELEMENT;
    this.steps = this.count(values);
  }

  private *count(whole: Values): Steps<bigint | undefined> {
    let total = 0n;
    const cases = [whole];
    for (let values = cases.pop(); values; values = cases.pop()) {
      const { links, stars } = yield* linkTables(this.tables, values, this);
      const sizes = values.map(({ length }) => BigInt(length));
      const bound = stars.reduce((product, { variable }) => product * sizes[variable], 1n);
      const workPerTerm = WORK_PER_TERM * Math.ceil(bound.toString(2).length / BITS_PER_PRIME);
      const first = yield* this.eliminate(links, stars);
      const tree = first && (yield* this.improve(first, workPerTerm));
      const work = tree ? workPerTerm * totalCost(tree) : Infinity;
      if (!tree || work > MOST_WORK) return undefined;
      if (values === whole) this.forecast = this.work + work;
      if (roomFor(tree) <= this.mostEntries) {
        const unlinked = sizes.reduce((product, size) => product * size, 1n) / bound;
        total += unlinked * (yield* evaluate(tree, bound, this));
        continue;
      }
      // The tables do not fit, so the longest axis of the largest is cut in two, and each half is planned anew.
      const [axis] = largestTable(tree).axes.toSorted((one, other) => other.length - one.length);
      if (!(axis?.length > 1)) return undefined;
      const { variable } = axis.star;
      for (const half of [0, 1]) {
        cases.push(
          values.with(
            variable,
            values[variable].filter((_, value) => axis.positions[value] % 2 === half),
          ),
        );
      }
    }
    return total;
  }

  /** The tree that joins all tables of one variable after another, from the lowest rank up. */
  private *eliminate(links: Tree[], stars: Star[]): Steps<Tree | undefined> {
    const joinAll = (tables: Tree[]): Tree => tables.reduce((left, right) => join(left, right, this));
    let tables = [...links, { axes: [], size: 1, cost: 0, children: [], entries: [1] }];
    for (const star of stars.sort((one, other) => this.ranks[one.variable] - this.ranks[other.variable])) {
      const bucket = tables.filter(({ axes }) => axes.some((axis) => axis.star === star));
      this.work += 10 * tables.length;
      if (bucket.length === 0) continue;
      const joined = joinAll(bucket);
      if (joined.size > HOPELESS_SIZE) return undefined;
      tables = [...tables.filter((table) => !bucket.includes(table)), joined];
      yield;
    }
    return joinAll(tables);
  }

  /** Anneals the best tree so far, ever more slowly, for as long as that may pay. */
  private *improve(first: Tree, workPerTerm: number): Steps<Tree> {
    const start = this.work;
    let best = first;
    for (let sweeps = PLANNING.firstSweeps; ; sweeps = Math.min(2 * sweeps, PLANNING.mostSweeps)) {
      const cost = totalCost(best);
      if (this.work - start >= Math.min(PLANNING.share * workPerTerm * cost, PLANNING.mostWork)) return best;
      const tree = yield* anneal(best, sweeps, this.random, this);
      if (totalCost(tree) < cost) best = tree;
    }
  }
}
