// The price of each violation. One that stays is made dearer, and all get cheaper while none is left.
import { DISTANCE } from "./blueprint.js";
import type { Graph } from "./graph.js";

const RISE = 0.05;
const RELIEF = 0.02;
const LEAK = 0.3;
const HEAVIEST = 1e30;

export class Penalties {
  /** By cell: what a unit of it costs, before `scale`; 0 unless it is a violation. */
  readonly weights: Float64Array;
  scale = 1;
  /** The first `count` are the violations that are not 0, as of the last `update`. */
  readonly violated: Int32Array;
  count = 0;
  private readonly places: Int32Array;
  private readonly graph: Graph;
  private readonly violations: readonly number[];

  constructor(graph: Graph, violations: readonly number[]) {
    this.graph = graph;
    this.violations = violations;
    this.weights = new Float64Array(graph.cells.length);
    this.violated = new Int32Array(violations.length);
    this.places = new Int32Array(graph.cells.length).fill(-1);
    this.reset(1);
    for (const cell of violations) this.update(cell);
  }

  /** Makes a typical step into each violation cost `scale`. */
  reset(scale: number): void {
    const { cells } = this.graph;
    this.scale = scale;
    for (const cell of this.violations) {
      const { operation, inputs, weights } = cells[cell];
      const step = (sum: number, input: number, at: number): number =>
        sum + Math.abs(weights[at]) * Math.sqrt(Math.min(cells[input].max - cells[input].min, 100));
      this.weights[cell] = operation === DISTANCE ? 1 / Math.max(1, inputs.reduce(step, 0) / (inputs.length || 1)) : 1;
    }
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
    return rise * this.scale;
  }

  /** Is called at even intervals. */
  adapt(): void {
    const { weights, violated, count, violations } = this;
    let heaviest = 0;
    for (let index = 0; index < count; index++) {
      weights[violated[index]] *= 1 + RISE;
      heaviest = Math.max(heaviest, weights[violated[index]]);
    }
    this.graph.work += count;
    this.scale = Math.max(this.scale / (1 + (count === 0 ? RELIEF : (LEAK * RISE) / violations.length)), 1e-100);
    if (heaviest < HEAVIEST) return;
    for (const cell of violations) weights[cell] = Math.max(weights[cell] / HEAVIEST, 1 / HEAVIEST);
    this.scale = Math.min(this.scale * HEAVIEST, HEAVIEST);
  }
}
