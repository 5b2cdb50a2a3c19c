import type { Steps } from "../../../model/steps.js";
import type { Signed } from "../../../propagation/literals.js";
import type { Trail } from "../../../propagation/trail.js";
import type { Program } from "../program.js";
import { PseudoCosts } from "./pseudo-costs.js";

const PIVOTS_PER_PROBE = 12;
const MOST_PROBED = 5;
/** The first decisions matter most, so this many more are probed there. */
const EXTRA_PROBED_AT_ROOT = 12;
/** Setting a truth value settles more than clearing it, so a fraction this great is first rounded up. */
const LEAST_ROUNDED_UP = 0.3;
/** The gain that stands for none, so that a product still tells the other side's. */
const LEAST_GAIN = 1e-3;

/** A column that is not whole, and what the objective is thought to gain on either side of its value. */
interface Split {
  readonly column: number;
  readonly fraction: number;
  up: number;
  down: number;
}

function scoreOf({ up, down }: Split): number {
  return Math.max(up, LEAST_GAIN) * Math.max(down, LEAST_GAIN);
}

/** Chooses among fractional columns. A choice is the signed variable to raise past its value. */
export class Splits {
  readonly pseudoCosts: PseudoCosts;
  private readonly program: Program;
  private readonly trail: Trail;

  constructor(program: Program, trail: Trail) {
    this.program = program;
    this.trail = trail;
    this.pseudoCosts = new PseudoCosts(program.tableau.width);
  }

  /** The least move, where a truth value is rounded up, and any other column to the nearest. */
  nearest(columns: readonly number[]): Signed {
    const { trail } = this;
    let [best, least] = [0, Infinity];
    for (const column of columns) {
      const fraction = this.fractionOf(column);
      const isUp = fraction >= 0.5 || trail.upper(2 * column) - trail.lower[2 * column] === 1;
      const distance = isUp ? 1 - fraction : fraction;
      if (distance < least) [best, least] = [2 * column + Number(!isUp), distance];
    }
    return best;
  }

  /**
   * The cheaper side of the column that gains most on both. Its pseudo-costs are trusted once it has been probed a few
   * times, by some pivots on each side (reliability branching). A side that is seen to fail is taken, to be refuted.
   */
  *strongest(columns: readonly number[], mayProbe: boolean): Steps<Signed> {
    const { pseudoCosts } = this;
    // Once the columns that have a cost are whole, what is left is only to make them fit.
    const priced = columns.filter((column) => Math.abs(this.program.tableau.costs[column]) > 0.5);
    const splits = (priced.length > 0 ? priced : columns).map((column): Split => {
      const fraction = this.fractionOf(column);
      const up = pseudoCosts.estimate(2 * column, 1 - fraction);
      return { column, fraction, up, down: pseudoCosts.estimate(2 * column + 1, fraction) };
    });
    splits.sort((left, right) => scoreOf(right) - scoreOf(left));
    this.program.steps += 100 * splits.length;
    const tried = splits.slice(0, MOST_PROBED + Math.floor(EXTRA_PROBED_AT_ROOT / (1 + this.trail.level) ** 2));
    for (const split of mayProbe && splits.length > 1 ? tried : []) {
      if (pseudoCosts.isReliable(split.column)) continue;
      split.up = this.probe(2 * split.column, 1 - split.fraction);
      if (split.up === Infinity) return 2 * split.column;
      yield;
      split.down = this.probe(2 * split.column + 1, split.fraction);
      if (split.down === Infinity) return 2 * split.column + 1;
      yield;
    }
    const { column, fraction, up, down } = tried.reduce((best, split) =>
      scoreOf(split) > scoreOf(best) ? split : best,
    );
    return 2 * column + Number(Math.abs(down - up) < LEAST_GAIN ? fraction < LEAST_ROUNDED_UP : down < up);
  }

  /** The gain of one side; Infinity if it seems to fail. */
  private probe(signed: Signed, distance: number): number {
    const { tableau, simplex, cutoff } = this.program;
    const column = signed >> 1;
    const floor = Math.floor(tableau.values[column]);
    const [min, max] = signed & 1 ? [tableau.lower[column], floor] : [floor + 1, tableau.upper[column]];
    const reached = simplex.probe(column, min, max, cutoff, PIVOTS_PER_PROBE);
    this.pseudoCosts.record(signed, distance, Math.min(reached, cutoff) - tableau.objective);
    return reached > cutoff ? Infinity : reached - tableau.objective;
  }

  private fractionOf(column: number): number {
    const value = this.program.tableau.values[column];
    return value - Math.floor(value);
  }
}
