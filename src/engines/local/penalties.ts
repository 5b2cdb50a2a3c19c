// The price of each violation. One that stays is made dearer, and all get cheaper while none is left.
import { type Cell, DISTANCE } from "./blueprint.js";
import type { Graph } from "./graph.js";

/** At each adaptation a broken constraint's weight rises by this share, times more the longer no solution has been met. */
const RISE = 0.025;
const PATIENCE = 20;
const MOST_HASTE = 8;
/** All weights fall by the first share at a solution, and by the second elsewhere. */
const RELIEF = 0.01;
const LEAK = 0.001;
/** The floor rises by a step while more than a crowd are broken, and falls at a solution. */
const LEAST_FLOOR = 2;
const MOST_FLOOR = 15;
const FLOOR_STEP = 1.02;
const CROWD = 2;
const LONG_STREAK = 50;
const HEAVIEST = 1e30;

/** About how much of a violation one move makes. */
function typicalStep({ operation, weights }: Cell): number {
  if (operation !== DISTANCE || weights.length === 0) return 1;
  return weights.reduce((sum, weight) => sum + Math.abs(weight), 0) / weights.length;
}

export class Penalties {
  /** By cell: what a unit of it costs; 0 unless it is a violation. */
  readonly weights: Float64Array;
  /** The first `count` are the violations that are not 0, as of the last `update`. */
  readonly violated: Int32Array;
  count = 0;
  private readonly places: Int32Array;
  private readonly graph: Graph;
  private readonly violations: readonly number[];
  private readonly units: Float64Array;
  /** What the weights are still to be divided by. That takes a pass over them all, so it is put off for a while. */
  private relief = 1;
  private nextRelief = 0;
  /** No typical step into a violation costs less than this many times the temperature. */
  private floor = 4;
  private streak = 0;

  constructor(graph: Graph, violations: readonly number[]) {
    this.graph = graph;
    this.violations = violations;
    this.weights = new Float64Array(graph.cells.length);
    this.violated = new Int32Array(violations.length);
    this.places = new Int32Array(graph.cells.length).fill(-1);
    this.units = Float64Array.from(violations, (cell) => 1 / typicalStep(graph.cells[cell]));
    this.reset(1);
    for (const cell of violations) this.update(cell);
  }

  /** Makes a typical step into each violation cost the same. */
  reset(price: number): void {
    for (const [index, cell] of this.violations.entries()) this.weights[cell] = price * this.units[index];
  }

  /** Takes in the value of a cell. */
  update(cell: number): void {
    const { places, violated } = this;
    if (this.weights[cell] === 0 || this.graph.values[cell] > 0 === places[cell] >= 0) return;
    if (places[cell] < 0) {
      places[cell] = this.count;
      violated[this.count++] = cell;
    } else {
      const last = violated[--this.count];
      violated[places[cell]] = last;
      places[last] = places[cell];
      places[cell] = -1;
    }
  }

  /** What the journal's entries from `start` on, which are one step, have added to the penalties. */
  riseSince(start: number): number {
    const { weights, graph } = this;
    const { values } = graph;
    const { cells, oldValues, length } = graph.journal;
    let rise = 0;
    for (let entry = start; entry < length; entry++) {
      const cell = cells[entry];
      if (weights[cell] !== 0) rise += weights[cell] * (values[cell] - oldValues[entry]);
    }
    return rise;
  }

  /** Is called at even intervals. */
  adapt(temperature: number, isGuided = true): void {
    const { weights, violated, count, violations, graph, units } = this;
    // Where there are very many constraints, the guide breaks new ones faster than each can learn its own price.
    const ceiling = MOST_FLOOR * (isGuided ? 1 + this.streak / LONG_STREAK : 1);
    if (count > CROWD) this.floor = Math.min(this.floor * FLOOR_STEP, ceiling);
    else if (count === 0) this.floor = Math.max(this.floor / FLOOR_STEP, LEAST_FLOOR);
    this.streak = count === 0 ? 0 : this.streak + 1;
    const rise = RISE * Math.min(1 + this.streak / PATIENCE, MOST_HASTE);
    for (let index = 0; index < count; index++)
      weights[violated[index]] = Math.min(weights[violated[index]] * (1 + rise), HEAVIEST);
    graph.work += count;
    this.relief *= 1 + (count === 0 ? RELIEF : LEAK);
    if (graph.work < this.nextRelief) return;
    for (let index = 0; index < violations.length; index++)
      weights[violations[index]] = Math.max(
        weights[violations[index]] / this.relief,
        this.floor * temperature * units[index],
      );
    this.relief = 1;
    graph.work += violations.length;
    this.nextRelief = graph.work + 20 * violations.length;
  }
}
