// Simulated annealing in ever longer runs. Each learns from the last the temperature at which the walk freezes.
import type { Walk } from "./walk.js";

const MOVES_SAMPLED = 300;
/** The first run is a plain descent, for an early answer. These are its work and the next run's, for each decision. */
const DESCENT_WORK = 2000;
const FIRST_RUN_WORK = 20_000;
const LONGEST_FIRST_RUN = 10_000_000;
const GROWTH = 1.4;
/** A run's first and last temperatures, as multiples of the freezing point. */
const HOT = 4;
const WARM = 1.8;
const COLD = 0.6;
/** Costs are whole numbers, so below this all temperatures are alike. */
const LEAST_FREEZING = 0.15;
/** Until this share of a run is over, the walk may only be remembering where it began. */
const MELTING = 0.25;
/** From this share of a run, the true cost takes over from the guide, and from the second it leads alone. */
const HARDENING = 0.7;
const HARD = 0.85;
/** With no guide, the temperature stays at 1, and a violation begins at this price. */
const FIRST_PENALTY = 6;
const TICKS_PER_REVIEW = 64;

export class Annealer {
  /** The least cost in the last run that was finished. */
  lastCost = Infinity;
  private readonly walk: Walk;
  private readonly decisionCount: number;
  private readonly movesPerTick: number;
  private runs = 0;
  private ticks = 0;
  private freezing: number;
  private hot: number;
  private cold: number;
  private began = 0;
  private length: number;
  private runCost = Infinity;
  /** The temperature at which this run last found a better solution. */
  private lastGain = 0;

  constructor(walk: Walk, decisionCount: number) {
    this.walk = walk;
    this.decisionCount = decisionCount;
    this.movesPerTick = Math.min(Math.max(decisionCount, 50), 300);
    this.length = DESCENT_WORK * decisionCount;
    const typical = walk.isFlat ? 1 : this.sampleRise();
    walk.penalties.reset(walk.isFlat ? FIRST_PENALTY : 2 * typical);
    this.freezing = typical / 20;
    this.hot = this.freezing;
    this.cold = this.freezing / 10;
    this.began = walk.graph.work;
  }

  get isRunOver(): boolean {
    return this.walk.graph.work >= this.began + this.length;
  }

  /** Begins a longer run: a gentle one, if the walk has been taken to a solution whose merits are worth keeping. */
  restart(isGentle: boolean): void {
    const { walk } = this;
    const isFirst = this.runs++ === 0;
    if (!isFirst && this.runCost < Infinity) this.freezing = Math.sqrt(this.freezing * this.lastGain);
    if (!walk.isSoft) this.freezing = Math.max(this.freezing, LEAST_FREEZING);
    // The first guess at the freezing point may be far out, so the first run looks well to either side of it.
    this.hot = (isFirst ? 2 * HOT : isGentle ? WARM : HOT) * this.freezing;
    this.cold = (isFirst ? COLD / 4 : COLD) * this.freezing;
    const least = isFirst ? Math.min(FIRST_RUN_WORK * this.decisionCount, LONGEST_FIRST_RUN) : 0;
    this.length = Math.max(GROWTH * this.length, least);
    this.began = walk.graph.work;
    this.lastCost = this.runCost;
    this.runCost = Infinity;
    if (this.runs % 3 !== 1) walk.squeeze();
  }

  /** Makes some moves at one temperature, but stops when the graph's work reaches `end`. */
  tick(end: number): void {
    const { walk } = this;
    const progress = Math.min((walk.graph.work - this.began) / this.length, 1);
    const temperature = walk.isFlat ? 1 : this.hot * (this.cold / this.hot) ** progress;
    walk.hardness = Math.min(Math.max((progress - HARDENING) / (HARD - HARDENING), 0), 1);
    if (progress > (this.runCost < Infinity ? HARDENING : 2 * MELTING)) walk.release();
    for (let move = 0; move < this.movesPerTick && walk.graph.work < end; move++) {
      walk.step(temperature);
      if (progress < MELTING || !walk.isFeasible || walk.cost >= this.runCost) continue;
      this.runCost = walk.cost;
      this.lastGain = temperature;
    }
    walk.penalties.adapt(temperature, !walk.isFlat);
    if (++this.ticks % TICKS_PER_REVIEW === 0) walk.roulette.review();
  }

  /** The median size of a move's effect on the guide. */
  private sampleRise(): number {
    const { walk } = this;
    const end = walk.graph.work + MOVES_SAMPLED ** 2;
    const rises: number[] = [];
    for (let move = 0; move < MOVES_SAMPLED && (walk.graph.work < end || move < 20); move++) {
      walk.step(0);
      if (walk.lastRise !== 0) rises.push(Math.abs(walk.lastRise));
    }
    return rises.sort((left, right) => left - right)[rises.length >> 1] ?? 1;
  }
}
