// Simulated annealing in ever longer runs. Each learns from the last the temperature at which the walk freezes.
import type { Walk } from "./walk.js";

const MOVES_SAMPLED = 300;
const GROWTH = 1.4;
const FIRST_WORK_PER_DECISION = 20_000;
/** A run's first and last temperatures, as multiples of the freezing point. */
const HOT = 4;
const WARM = 1.8;
const COLD = 0.6;
/** Until this share of a run is over, the walk may only be remembering where it began. */
const MELTING = 0.25;
/** With no guide, the temperature stays at 1, and a violation begins at this price. */
const FIRST_PENALTY = 6;
const TICKS_PER_REVIEW = 64;

export class Annealer {
  /** The least cost in the last run that was finished, and the number of those. */
  lastCost = Infinity;
  runs = 0;
  private readonly walk: Walk;
  private readonly movesPerTick: number;
  private readonly isFlat: boolean;
  private freezing = 1;
  private hot = 1;
  private cold = 1;
  private began = 0;
  private length: number;
  private ticks = 0;
  private runCost = Infinity;
  /** The temperature at which this run last found a better solution. */
  private lastGain = 0;

  constructor(walk: Walk, decisionCount: number, isFlat: boolean) {
    this.walk = walk;
    this.isFlat = isFlat;
    this.movesPerTick = Math.min(Math.max(decisionCount, 50), 300);
    this.length = FIRST_WORK_PER_DECISION * decisionCount;
    const rises: number[] = [];
    for (let move = 0; move < MOVES_SAMPLED && !isFlat; move++) {
      walk.step(0);
      if (walk.lastRise !== 0) rises.push(Math.abs(walk.lastRise));
    }
    const typical = rises.sort((left, right) => left - right)[rises.length >> 1] ?? 1;
    this.freezing = typical / 20;
    walk.penalties.reset(isFlat ? FIRST_PENALTY : 2 * typical);
    this.begin(2 * HOT);
    this.cold /= 4;
  }

  get isRunOver(): boolean {
    return this.walk.graph.work >= this.began + this.length;
  }

  /** Begins a longer run: a gentle one, if the walk has been taken to a solution whose merits are worth keeping. */
  restart(isGentle: boolean): void {
    this.runs++;
    this.lastCost = this.runCost;
    if (this.runCost < Infinity) this.freezing = Math.sqrt(this.freezing * this.lastGain);
    this.length *= GROWTH;
    this.begin(isGentle ? WARM : HOT);
  }

  /** Makes some moves at one temperature, but stops when the graph's work reaches `end`. */
  tick(end: number): void {
    const { walk } = this;
    const progress = (walk.graph.work - this.began) / this.length;
    const temperature = this.isFlat ? 1 : this.hot * (this.cold / this.hot) ** Math.min(progress, 1);
    for (let move = 0; move < this.movesPerTick && walk.graph.work < end; move++) {
      walk.step(temperature);
      if (progress < MELTING || !walk.isFeasible || walk.cost >= this.runCost) continue;
      this.runCost = walk.cost;
      this.lastGain = temperature;
    }
    walk.penalties.adapt(temperature);
    if (++this.ticks % TICKS_PER_REVIEW === 0) walk.roulette.review();
  }

  private begin(heat: number): void {
    this.hot = heat * this.freezing;
    this.cold = COLD * this.freezing;
    this.began = this.walk.graph.work;
    this.runCost = Infinity;
  }
}
