// Drafting moves: which values a decision may take, and who has a say in changing it.
import type { Draft, Keeper } from "../../constraints/local.js";
import { named } from "../../constraints/registry.js";
import { contains, type Domain, memberAtLeast, sizeOf, valuesOf } from "../../model/domain.js";
import type { Random } from "../../model/numbers/random.js";
import { encodingOf } from "../lowering/globals.js";
import { ELEMENT, FLAG, SUM } from "./blueprint.js";
import type { Graph } from "./graph.js";
import type { Landscape } from "./landscape.js";

/** In a range wider than this, values are taken to be amounts, so that near ones are alike. */
const WIDEST_NAMES = 128;
const FEWEST_RANKED = 6;
const MOST_RANKED = 2048;

/** The values of each decision that has a price for them, cheapest first. */
function rankValues({ graph, decisions, costCells }: Landscape): Map<number, Float64Array> {
  const { cells } = graph;
  const prices = new Map<number, Map<number, number>>();
  const addPrice = (cell: number, value: number, price: number): void => {
    const own = prices.get(cell) ?? new Map<number, number>();
    prices.set(cell, own.set(value, (own.get(value) ?? 0) + price));
  };
  const pending = [[costCells.objective, costCells.sign]];
  const seen = new Set<number>();
  for (const [id, weight] of pending) {
    if (seen.has(id)) continue;
    seen.add(id);
    const { operation, inputs, weights, low } = cells[id];
    if (operation === SUM) for (const [at, input] of inputs.entries()) pending.push([input, weight * weights[at]]);
    else if (operation === FLAG) addPrice(inputs[0], low, weight);
    else if (operation === ELEMENT && decisions.has(inputs[0]))
      for (let at = 1; at < inputs.length; at++) addPrice(inputs[0], low + at - 1, weight * cells[inputs[at]].min);
  }
  const ranked = new Map<number, Float64Array>();
  for (const [cell, own] of prices) {
    const domain = decisions.get(cell);
    if (!domain || new Set(own.values()).size < FEWEST_RANKED || sizeOf(domain) > MOST_RANKED) continue;
    ranked.set(
      cell,
      Float64Array.from(valuesOf(domain).sort((one, other) => (own.get(one) ?? 0) - (own.get(other) ?? 0))),
    );
  }
  return ranked;
}

export class Mover implements Draft {
  readonly graph: Graph;
  readonly random: Random;
  readonly values: Float64Array;
  readonly min: Float64Array;
  readonly max: Float64Array;
  readonly decisions: Int32Array;
  /** The decisions that no keeper has. */
  readonly loose: Int32Array;
  readonly keepers: readonly Keeper[];
  /** By cell: its keeper's index or -1, and its position among that keeper's operands. */
  readonly keeperOf: Int32Array;
  readonly positionOf: Int32Array;
  /** The value that the latest decision to be assigned gave up. */
  vacated = 0;
  /** By cell: a decision's domain, and whether it has holes (2) or none (1). */
  private readonly domains: (Domain | undefined)[];
  private readonly shapes: Uint8Array;
  private readonly ranked: (Float64Array | undefined)[];
  private readonly draftedCells: Int32Array;
  private readonly draftedValues: Float64Array;
  private drafted = 0;
  private isSpoilt = false;
  /** By cell: the number of the last move that changed it. */
  private readonly stamps: Float64Array;
  private moveNumber = 1;

  constructor(landscape: Landscape, random: Random) {
    const { graph, decisions, kept } = landscape;
    const size = graph.cells.length;
    this.graph = graph;
    this.random = random;
    this.values = graph.values;
    this.min = graph.min;
    this.max = graph.max;
    this.decisions = Int32Array.from(decisions.keys());
    this.domains = new Array(size).fill(undefined);
    this.ranked = new Array(size).fill(undefined);
    this.shapes = new Uint8Array(size);
    for (const [cell, domain] of decisions) {
      this.domains[cell] = domain;
      this.shapes[cell] = domain.length > 2 ? 2 : 1;
    }
    for (const [cell, values] of rankValues(landscape)) this.ranked[cell] = values;
    this.draftedCells = new Int32Array(decisions.size);
    this.draftedValues = new Float64Array(decisions.size);
    this.stamps = new Float64Array(size);
    this.keeperOf = new Int32Array(size).fill(-1);
    this.positionOf = new Int32Array(size);
    this.keepers = kept.map(({ node, cells }, index) => {
      for (const [position, cell] of cells.entries()) {
        this.keeperOf[cell] = index;
        this.positionOf[cell] = position;
      }
      return encodingOf(node.kind).local?.keeper?.(named(node, cells), this) as Keeper;
    });
    this.loose = this.decisions.filter((cell) => this.keeperOf[cell] < 0);
  }

  isDecision(cell: number): boolean {
    return this.shapes[cell] > 0;
  }

  /** Whether a cell is a decision that this move has not changed yet. */
  isOpen(cell: number): boolean {
    return this.shapes[cell] > 0 && this.stamps[cell] !== this.moveNumber;
  }

  allows(cell: number, value: number): boolean {
    if (!(value >= this.min[cell] && value <= this.max[cell])) return false;
    return this.shapes[cell] !== 2 || contains(this.domains[cell] as Domain, value);
  }

  /** The first value of a decision's domain from this one up, or its last. */
  nearest(cell: number, value: number): number {
    const within = Math.min(Math.max(value, this.min[cell]), this.max[cell]);
    return this.shapes[cell] === 2 ? memberAtLeast(this.domains[cell] as Domain, within) : within;
  }

  suggest(cell: number): number {
    const { random } = this;
    const ranked = this.ranked[cell];
    const draw = random.next();
    this.graph.work += 3;
    if (ranked) return ranked[Math.floor(draw * draw * draw * ranked.length)];
    const width = this.max[cell] - this.min[cell];
    const current = this.values[cell];
    if (width > WIDEST_NAMES && random.next() < 0.7) {
      const step = Math.floor(width ** draw);
      return this.nearest(cell, random.next() < 0.5 ? current - step : current + step);
    }
    const value = this.min[cell] + Math.floor(draw * width);
    return this.nearest(cell, value < current ? value : value + 1);
  }

  change(cell: number, value: number): void {
    if (value === this.values[cell]) return;
    if (!this.allows(cell, value) || this.drafted === this.draftedCells.length) this.isSpoilt = true;
    else {
      this.draftedCells[this.drafted] = cell;
      this.draftedValues[this.drafted++] = value;
    }
    this.graph.work += 2;
  }

  charge(work: number): void {
    this.graph.work += work;
  }

  /** Drafts a new value for a decision, with whatever its keeper needs. Says whether that changes anything. */
  assign(cell: number, value: number): boolean {
    if (value === this.values[cell] || !this.allows(cell, value)) return false;
    this.vacated = this.values[cell];
    const keeper = this.keeperOf[cell];
    if (keeper < 0) this.change(cell, value);
    else this.keepers[keeper].assign(this.positionOf[cell], value);
    return true;
  }

  beginMove(): void {
    this.moveNumber++;
    this.discard();
  }

  discard(): void {
    this.drafted = 0;
    this.isSpoilt = false;
  }

  /** Whether the draft has a change, and none that is not allowed. */
  get isReady(): boolean {
    return this.drafted > 0 && !this.isSpoilt;
  }

  /** Makes the drafted changes, unless one is not allowed. Says whether it did. */
  apply(): boolean {
    const { isSpoilt, draftedCells, drafted } = this;
    for (let index = 0; index < drafted && !isSpoilt; index++) {
      this.stamps[draftedCells[index]] = this.moveNumber;
      this.graph.set(draftedCells[index], this.draftedValues[index]);
    }
    this.discard();
    return !isSpoilt;
  }
}
