// Narrow: an inequality bounds each of its variables, given those before it and the least that those after it can add.
import type { NodeId } from "../../../model/problem.js";
import type { Addend } from "../formulas.js";
import type { Formula } from "../plan.js";
import { atomRow, cancel, combineRows, inequality, isComputable, type Row } from "../planning/rows.js";
import type { Demands } from "../planning/triangulate.js";
import { TARGET, type Workspace } from "../planning/workspace.js";

/** What one inequality asks at one stage: its terms so far, `earlier` and `here`, add up to at most `limit`. */
interface Cut {
  readonly earlier: readonly (readonly [NodeId, bigint])[];
  readonly here: readonly (readonly [NodeId, bigint])[];
  readonly limit: number;
}

export interface Bounds {
  readonly lower: Formula[];
  readonly upper: Formula[];
}

/** Longer rows are only used as they are stated: substituting in them, and printing them, takes quadratic time. */
const MOST_TERMS_REWRITTEN = 64;

export class Narrowing {
  private readonly workspace: Workspace;
  private readonly demands: readonly Demands[];
  private readonly cuts: Cut[][];
  /** For each stage, the next whose variable no equation gives. */
  private readonly nextOpenStage: number[];
  private readonly known: Set<string> = new Set();
  /** A number for each distinct beginning of a row, so that a cut's key stays short. */
  private readonly beginnings: Map<string, number> = new Map();

  constructor(workspace: Workspace, demands: readonly Demands[]) {
    this.workspace = workspace;
    this.demands = demands;
    this.cuts = demands.map(() => []);
    this.nextOpenStage = demands.map(() => Infinity);
    for (let stage = demands.length - 1; stage > 0; stage--)
      this.nextOpenStage[stage - 1] = demands[stage].pivot ? this.nextOpenStage[stage] : stage;
  }

  /** Enforces `row <= 0`, by the stage of its last atom at the latest. The row must be computable. */
  require(row: Row): void {
    const moved = this.substitute(row);
    this.addCuts(moved, true);
    if (moved !== row) this.addCuts(row, false);
  }

  /** Uses an equation, which something else enforces, to give up on sums that can no longer come out right. */
  anticipate(equation: Row): void {
    for (const sign of [1n, -1n]) this.addCuts(combineRows(sign, equation), false);
  }

  /** Keeps an eliminated variable in its range by bounding those that give it. Says whether that was possible. */
  confine(variable: NodeId): boolean {
    const [min, max] = this.workspace.rangeOf(variable);
    const rows = [atomRow(variable, -max), combineRows(-1n, atomRow(variable, -min))].map((row) =>
      this.substitute(row),
    );
    if (rows.some((row) => row.terms.has(variable))) return false;
    for (const row of rows) this.addCuts(row, true);
    return true;
  }

  /** Takes from a stage's cuts those that bound its variable. */
  takeBounds(stage: number, variable: NodeId): Bounds {
    const bounds: Bounds = { lower: [], upper: [] };
    if (!this.workspace.facts.allows("narrow")) return bounds;
    const phrases: string[] = [];
    this.cuts[stage] = this.cuts[stage].filter((cut) => !this.bound(variable, cut, bounds, phrases));
    if (phrases.length > 0) {
      const listed = phrases.length > 3 ? [...phrases.slice(0, 2), `${phrases.length - 2} more bounds`] : phrases;
      this.workspace.note("narrow", variable, (name) => `the loop over ${name} is kept to ${listed.join(" and ")}`);
    }
    return bounds;
  }

  /** Tests what is left of a stage's cuts. */
  addChecks(stage: number): void {
    const { workspace } = this;
    const { formulas } = workspace;
    for (const { earlier, here, limit } of this.cuts[stage]) {
      const [sign, total] = this.totalOf([...earlier, ...here]);
      const sides = sign > 0 ? [total, formulas.constant(limit)] : [formulas.constant(-limit), total];
      workspace.check(stage, formulas.apply("lessEqual", ...sides));
    }
  }

  /** The row with eliminated variables replaced by what gives them, as far as it stays computable. */
  substitute(row: Row): Row {
    let result = row;
    for (let stage = this.demands.length - 1; stage > 0 && result.terms.size <= MOST_TERMS_REWRITTEN; stage--) {
      const { pivot } = this.demands[stage];
      const variable = this.workspace.order[stage - 1];
      if (!pivot || !result.terms.has(variable)) continue;
      const next = inequality(cancel(result, pivot, variable));
      if (isComputable(next, this.workspace.rangeOf)) result = next;
    }
    return result;
  }

  private addCuts(row: Row, isRequired: boolean): void {
    const { workspace } = this;
    const terms = [...row.terms].sort(
      ([left], [right]) => workspace.stageOf(left) - workspace.stageOf(right) || left - right,
    );
    const ends = terms.map(([atom, weight]) => workspace.rangeOf(atom).map((end) => end * Number(weight)));
    let limit = ends.reduce((rest, pair) => rest - Math.min(...pair), -Number(row.offset));
    let greatest = 0;
    let beginning = -1;
    const lastStage = terms.length > 0 ? workspace.stageOf(terms[terms.length - 1][0]) : 0;
    if (terms.length === 0 && limit < 0) workspace.check(0, workspace.formulas.constant(0, "truth"));
    for (let from = 0, to = 0; from < terms.length; from = to) {
      const stage = workspace.stageOf(terms[from][0]);
      for (; to < terms.length && workspace.stageOf(terms[to][0]) === stage; to++) {
        limit += Math.min(...ends[to]);
        greatest += Math.max(...ends[to]);
      }
      const extended = `${beginning} ${terms.slice(from, to)}`;
      beginning = this.beginnings.get(extended) ?? this.beginnings.size;
      this.beginnings.set(extended, beginning);
      // Giving up early only pays if it saves a loop before the last term.
      if (greatest <= limit || (!isRequired && this.nextOpenStage[stage] > lastStage)) continue;
      const key = `${beginning} ${limit}`;
      if (this.known.has(key)) continue;
      this.known.add(key);
      this.cuts[stage].push({ earlier: terms.slice(0, from), here: terms.slice(from, to), limit });
    }
  }

  /** The terms' total is `sign` times the formula. A row and its negation thus share one running total. */
  private totalOf(terms: Cut["earlier"]): [sign: number, total: Formula] {
    const { formulas } = this.workspace;
    // The target moves while the loops run, so it is kept out of the running total.
    const start = Number(terms[0]?.[0] === TARGET);
    const sign = (terms[start] ?? terms[0])?.[1] < 0n ? -1 : 1;
    const weighted = terms.map(([atom, weight]): Addend => [sign * Number(weight), this.workspace.formulaOf(atom)]);
    const total = formulas.sum(weighted.slice(start));
    return [sign, start === 0 ? total : formulas.sum([[1, total], weighted[0]])];
  }

  /** Turns a cut on the variable, or on a power of it, into a bound. Says whether it did. */
  private bound(variable: NodeId, cut: Cut, bounds: Bounds, phrases: string[]): boolean {
    const { workspace } = this;
    const { formulas } = workspace;
    const { nodes, min, max } = workspace.facts.table;
    const [[atom, weight]] = cut.here;
    const [base, exponent] = nodes[atom].operands;
    const isPower =
      nodes[atom].kind === "power" && base === variable && min[exponent] === max[exponent] && min[base] >= 0;
    if (cut.here.length > 1 || !(atom === variable || (isPower && min[exponent] > 1))) return false;

    const isUpper = weight > 0n;
    const size = Math.abs(Number(weight));
    const [sign, total] = this.totalOf(cut.earlier);
    // Rounding up is rounding down from `size - 1` higher.
    const room = isUpper
      ? formulas.sum([[-sign, total]], cut.limit)
      : formulas.plus(formulas.sum([[sign, total]], -cut.limit), size - 1);
    let bound = formulas.floorDivide(room, size);
    if (isPower) {
      // Where the power's bound is negative, the root must be too.
      const root = formulas.root(isUpper ? bound : formulas.plus(bound, -1), min[exponent]);
      const isRooted = formulas.apply("lessEqual", formulas.constant(isUpper ? 0 : 1), bound);
      bound = formulas.apply(
        "choose",
        isRooted,
        formulas.plus(root, isUpper ? 0 : 1),
        formulas.constant(isUpper ? -1 : 0),
      );
    }
    if (!bound.isExact) return false;
    (isUpper ? bounds.upper : bounds.lower).push(bound);
    if (workspace.notes) {
      const rest = combineRows(isUpper ? -1n : 1n, { terms: new Map(cut.earlier), offset: BigInt(-cut.limit) });
      const text =
        cut.earlier.length > MOST_TERMS_REWRITTEN ? "what its sum leaves" : workspace.wording.row(rest, BigInt(size));
      phrases.push(`${workspace.wording.node(atom)} ${isUpper ? "<=" : ">="} ${text}`);
    }
    return true;
  }
}
