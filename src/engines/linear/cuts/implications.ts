import { constantTerm, type Row, type Rows } from "../../../encoding/rows.js";
import { appendTo } from "../../../model/multimap.js";
import { type Literal, type Signed, times, type View, viewOf } from "../../../propagation/literals.js";
import type { Trail } from "../../../propagation/trail.js";
import { activityOf } from "../pool.js";
import type { Program } from "../program.js";

const MOST_PROBED = 300;
const WORK_PER_PROBE = 20_000;
const MOST_STEPS_PER_PROBE = 100_000;
const LEAST_EXCESS = 0.02;
const MOST_BOUND_CUTS_PER_PROBE = 20;

/**
 * Cuts from what propagation knows and the rows do not. Each side of each fractional truth value is tried, at the root.
 * If that narrows a column, or a row's sum, the narrower limit holds in proportion to the truth. Sides that exclude each
 * other form cliques.
 */
export class Implications {
  private readonly rows: Rows;
  private readonly trail: Trail;
  private readonly program: Program;
  /** By column: the stated inequalities of three or more columns that it is in. */
  private readonly uses: Map<number, Row[]> = new Map();
  /** By signed truth value that was raised: those that then cannot be. */
  private readonly exclusions: Map<Signed, Set<Signed>> = new Map();

  constructor(rows: Rows, program: Program) {
    this.rows = rows;
    this.trail = rows.encoder.trail;
    this.program = program;
    for (const row of rows.all.filter(({ columns, min, max }) => columns.length > 2 && min < max))
      for (const column of row.columns) appendTo(this.uses, column, row);
  }

  /** At an optimum, and a propagated root. */
  *cuts(): Generator<Row | undefined> {
    const { basis, width } = this.program.tableau;
    const balanceOf = (column: number): number => Math.min(this.shareOf(2 * column), this.shareOf(2 * column + 1));
    const columns = [...basis].filter(
      (column) => column < width && this.isTruth(2 * column) && balanceOf(column) > 0.01,
    );
    columns.sort((left, right) => balanceOf(right) - balanceOf(left));
    const sides = columns.slice(0, MOST_PROBED).flatMap((column) => [2 * column, 2 * column + 1]);
    this.exclusions.clear();
    for (const side of sides) {
      yield* this.probe(side);
      yield;
    }
    sides.sort((left, right) => this.shareOf(right) - this.shareOf(left));
    for (const side of sides) yield this.cliqueAround(side, sides);
  }

  private isTruth(signed: Signed): boolean {
    return this.trail.rootLower[signed] + this.trail.rootLower[signed ^ 1] === -1;
  }

  /** How far a signed variable is above its least value, as a view and at the optimum. */
  private riseOf(signed: Signed): View {
    return { signed, offset: 0 - this.trail.rootLower[signed] };
  }

  private shareOf(signed: Signed): number {
    return (signed & 1 ? -1 : 1) * this.program.tableau.values[signed >> 1] - this.trail.rootLower[signed];
  }

  private probe(side: Signed): (Row | undefined)[] {
    const { trail, rows, program } = this;
    const { network } = rows.encoder;
    const share = this.shareOf(side);
    const truth = this.riseOf(side);
    const excluded = new Set<Signed>();
    const touched = new Set<Row>();
    const broken: Literal[] = [];
    const end = program.steps + MOST_STEPS_PER_PROBE;
    trail.decide(side, trail.lower[side] + 1);
    // What it finds before a conflict, or before it runs out of budget, follows all the same.
    network.propagate(network.work + WORK_PER_PROBE);
    for (let entry = trail.levelStarts[1] + 1; entry < trail.size; entry++) {
      const signed = trail.signed[entry];
      if (program.isColumn[signed >> 1] === 0 || trail.latest[signed] !== entry) continue;
      const bound = trail.after[entry];
      if (this.isTruth(signed) && this.shareOf(signed) < 1) excluded.add(signed ^ 1);
      if (share - this.shareOf(signed) / (bound - trail.rootLower[signed]) > LEAST_EXCESS)
        broken.push({ signed, bound });
      if (program.steps < end) for (const row of this.uses.get(signed >> 1) ?? []) touched.add(row);
      program.steps += 100;
    }
    const cuts = broken.slice(0, MOST_BOUND_CUTS_PER_PROBE).map(({ signed, bound }) => {
      const terms = [times(bound - trail.rootLower[signed], truth), times(-1, this.riseOf(signed))];
      return rows.rowOf(terms, -Infinity, 0);
    });
    for (const row of touched)
      if (program.steps < end) cuts.push(this.tightened(row, 1, side), this.tightened(row, -1, side));
    network.backtrack(0);
    this.exclusions.set(side, excluded);
    return cuts.filter((cut) => cut !== undefined);
  }

  /** While a side is being tried: one side of a row, less the room that it can then no longer use. */
  private tightened(row: Row, sign: number, side: Signed): Row | undefined {
    const { lower } = this.trail;
    const { columns, weights } = row;
    const limit = sign > 0 ? row.max : -row.min;
    let room = limit;
    for (let term = 0; term < columns.length; term++)
      room += Math.abs(weights[term]) * lower[2 * columns[term] + Number(sign * weights[term] > 0)];
    this.program.steps += 30 + 3 * columns.length;
    if (room <= 0) return undefined;
    const slack = limit - sign * activityOf(row, this.program.tableau.values);
    if (this.shareOf(side) - slack / room < LEAST_EXCESS) return undefined;
    this.program.steps += 80 * columns.length;
    const terms = columns.map((column, term) => times(sign * weights[term], viewOf(2 * column)));
    return this.rows.rowOf([...terms, times(room, this.riseOf(side)), constantTerm(-limit)], -Infinity, 0);
  }

  /** Grows a clique greedily, from the sides that are most nearly true. */
  private cliqueAround(first: Signed, sides: readonly Signed[]): Row | undefined {
    const { exclusions } = this;
    const clique = [first];
    for (const side of sides) {
      if (side !== first && clique.every((member) => exclusions.get(member)?.has(side))) clique.push(side);
    }
    this.program.steps += 20 * sides.length;
    const total = clique.reduce((sum, member) => sum + this.shareOf(member), 0);
    if (clique.length < 3 || total < 1 + LEAST_EXCESS) return undefined;
    return this.rows.rowOf(
      clique.map((member) => times(1, this.riseOf(member))),
      -Infinity,
      1,
    );
  }
}
