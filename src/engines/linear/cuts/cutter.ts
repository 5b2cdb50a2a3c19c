import type { Row, Rows } from "../../../encoding/rows.js";
import type { Steps } from "../../../model/steps.js";
import { Combination } from "../combination.js";
import { activityOf, lengthOf, violationOf } from "../pool.js";
import type { Program } from "../program.js";
import { coverOf } from "./covers.js";
import { Implications } from "./implications.js";
import { LARGEST_DIVISOR, Rounding } from "./rounding.js";

const MOST_TABLEAU_ROWS = 40;
const MOST_DIVISORS = 6;
const MOST_CUTS = 60;
const LEAST_EFFICACY = 1e-3;
/** A cut whose angle with a better one has a greater cosine is left out. */
const MOST_PARALLEL = 0.8;
/** A dense cut slows every later pivot, so it may only have this share of the terms that the tableau begins with. */
const MOST_DENSITY = 1 / 12;
const SHORT_CUT = 120;
const LONGEST_CUT = 1000;
/** Multipliers are often fractions with small denominators, which a multiple of this makes whole. */
const SMOOTH_NUMBER = 720_720;

/** Finds cuts that hold for any rows over whole numbers, and adds the best. */
export class Cutter {
  private readonly rows: Rows;
  private readonly program: Program;
  private readonly rounding: Rounding;
  private readonly implications: Implications;
  private mostColumns = 0;
  private counted = 0;

  constructor(rows: Rows, program: Program) {
    this.rows = rows;
    this.program = program;
    this.rounding = new Rounding(rows, program.tableau);
    this.implications = new Implications(rows, program);
  }

  /** At an optimum. Says whether it added any. */
  *cut(): Steps<boolean> {
    const { program, rounding } = this;
    const { values } = program.tableau;
    this.mostColumns ||= Math.min(Math.max(MOST_DENSITY * program.tableau.byRow.size, SHORT_CUT), LONGEST_CUT);
    const found: [cut: Row, efficacy: number][] = [];
    for (const source of [this.implications.cuts(), this.singleRowCuts(), this.gomoryCuts()]) {
      for (const cut of source) {
        const efficacy = cut ? violationOf(cut, values) : 0;
        if (cut && efficacy > LEAST_EFFICACY) found.push([cut, efficacy / (1 + cut.columns.length / this.mostColumns)]);
        program.steps += rounding.steps - this.counted;
        this.counted = rounding.steps;
        yield;
      }
    }
    found.sort((left, right) => right[1] - left[1]);
    const chosen = this.spread(found.slice(0, 5 * MOST_CUTS).map(([cut]) => cut));
    return chosen.length > 0 && program.pool.add(chosen);
  }

  /** Covers each tight row, and rounds it by one of its own weights. */
  private *singleRowCuts(): Generator<Row | undefined> {
    const { program, rounding } = this;
    const { rows, values } = program.tableau;
    for (const row of rows) {
      if (!program.pool.isStated(row) || row.weights.every((weight) => Math.abs(weight) === 1)) continue;
      const activity = activityOf(row, values);
      for (const sign of [1, -1]) {
        if (Math.abs(activity - (sign > 0 ? row.max : row.min)) > 1e-4 || !rounding.combine([[row, sign]])) continue;
        program.steps += 300 * row.columns.length;
        yield coverOf(row, sign, values, this.rows);
        const tried = rounding.divisors.slice(0, MOST_DIVISORS).map((divisor) => [divisor, rounding.efficacy(divisor)]);
        const [divisor, efficacy] = tried.reduce((best, one) => (one[1] > best[1] ? one : best), [0, 0]);
        yield efficacy > LEAST_EFFICACY ? rounding.cut(divisor, this.mostColumns) : undefined;
      }
    }
  }

  /** Rounds the rows of the tableau whose basic columns are furthest from whole. */
  private *gomoryCuts(): Generator<Row | undefined> {
    const { rounding } = this;
    const { tableau, simplex } = this.program;
    const { rows, basis, values, scales, width, norms } = tableau;
    const fractionAt = (place: number): number => Math.abs(values[basis[place]] - Math.round(values[basis[place]]));
    const promiseAt = (place: number): number => fractionAt(place) ** 2 / norms[basis[place]];
    const places = [...basis.keys()].filter((place) => basis[place] < width && fractionAt(place) > 0.03);
    for (const place of places.sort((left, right) => promiseAt(right) - promiseAt(left)).slice(0, MOST_TABLEAU_ROWS)) {
      simplex.pivotRow.invert(place);
      const multipliers = scales.map((scale, row) => scale * simplex.pivotRow.multipliers[row]);
      const most = Math.min(Combination.scaleFor(rows, multipliers, 1), LARGEST_DIVISOR);
      const divisor = most - (most > SMOOTH_NUMBER ? most % SMOOTH_NUMBER : 0);
      const parts = rows.map((row, index) => [row, Math.round(divisor * multipliers[index])] as const);
      this.program.steps += 30 * rows.length;
      const isExact = divisor > 1 && rounding.combine(parts.filter(([, multiplier]) => multiplier !== 0));
      yield isExact ? rounding.cut(divisor, this.mostColumns) : undefined;
    }
  }

  /** The first few that point in different directions. */
  private spread(cuts: readonly Row[]): Row[] {
    const direction = new Float64Array(this.program.tableau.width);
    const chosen: [cut: Row, length: number][] = [];
    for (const cut of cuts) {
      if (chosen.length === MOST_CUTS) break;
      const length = lengthOf(cut);
      for (const [term, column] of cut.columns.entries()) direction[column] = cut.weights[term] / length;
      if (chosen.every(([other, size]) => activityOf(other, direction) < MOST_PARALLEL * size))
        chosen.push([cut, length]);
      for (const column of cut.columns) direction[column] = 0;
      this.program.steps += (10 + 2 * chosen.length) * cut.columns.length;
    }
    return chosen.map(([cut]) => cut);
  }
}
