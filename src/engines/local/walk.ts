// The walk from one assignment to the next, by the Metropolis rule on the guide plus the penalties.
import type { Random } from "../../model/numbers/random.js";
import type { Assignment } from "../incumbent.js";
import type { Bottleneck } from "./cost.js";
import { Exchanges } from "./exchanges.js";
import type { Graph } from "./graph.js";
import type { Landscape } from "./landscape.js";
import { Mover } from "./mover.js";
import { Penalties } from "./penalties.js";
import { Repairer } from "./repair.js";
import { Roulette } from "./roulette.js";

const WORK_PER_MOVE = 30;
const LONGEST_CHAIN = 5;
/** A fall of less than this share of the temperature may be only rounding. */
const NOISE = 1e-6;
/** Beside a move that lowers the guide. Repairs are easy to find, and would crowd out the rest. */
const SIDEWAYS_WORTH = 0.02;
const REPAIR_WORTH = 0.2;
const STARTS_TRIED = 3;

/** A way to draft a move, and the number of repairs that may follow it. */
interface Kind {
  readonly draft: () => void;
  readonly repairs: number;
}

export class Walk {
  readonly graph: Graph;
  readonly penalties: Penalties;
  readonly roulette: Roulette;
  /** The cheapest solution that the walk has met, if it beat the cost that was demanded. */
  readonly best: Float64Array;
  /** What `best` costs, and what the next must beat. */
  found = Infinity;
  private bestCost = Infinity;
  /** What the latest move that was tried would add to the guide. */
  lastRise = 0;
  /** From 0 to 1: how far the true cost has taken the place of a guide that is only partly soft. */
  hardness = 0;
  private squeezed: Bottleneck | undefined;
  private squeezes = 0;
  private readonly landscape: Landscape;
  private readonly mover: Mover;
  private readonly repairer: Repairer;
  private readonly random: Random;
  private readonly kinds: Kind[] = [];
  /** What one step may spend on followers. */
  private readonly allowance: number;
  /** The variables that may differ from `best`. */
  private readonly strayed: number[] = [];
  private readonly hasStrayed: Uint8Array;

  constructor(landscape: Landscape, variableCount: number, random: Random) {
    const { graph, violations, costCells } = landscape;
    const mover = new Mover(landscape, random);
    const exchanges = new Exchanges(mover);
    this.landscape = landscape;
    this.graph = graph;
    this.random = random;
    this.mover = mover;
    this.repairer = new Repairer(mover);
    this.penalties = new Penalties(graph, violations);
    this.allowance = 20_000 + 4 * graph.inputs.targets.length;
    this.best = graph.values.slice(0, variableCount);
    this.hasStrayed = new Uint8Array(variableCount);
    const add = (repairs: number, draft: () => void): number => this.kinds.push({ draft, repairs });
    add(0, () => this.changeAny());
    if (violations.length > 0) {
      add(LONGEST_CHAIN, () => this.changeAny());
      add(LONGEST_CHAIN, () => this.repairAny());
      add(0, () => this.repairAny());
    }
    if (!this.isFlat) add(LONGEST_CHAIN, () => this.repairer.draft(costCells.guide, -1));
    if (mover.loose.length > 1) {
      add(0, () => exchanges.swapAny());
      add(0, () => exchanges.swapRun());
      add(0, () => exchanges.swapCorners());
      add(0, () => exchanges.relabel());
    }
    const mostMoves = mover.keepers.reduce((most, { moves }) => Math.max(most, moves.length), 0);
    for (let index = 0; index < mostMoves; index++) add(0, () => this.moveKept(index));
    this.roulette = new Roulette(this.kinds.length, random);
  }

  get isFeasible(): boolean {
    return this.penalties.count === 0;
  }

  /** Whether there is no guide, so that only the penalties lead the walk. */
  get isFlat(): boolean {
    const { guide } = this.landscape.costCells;
    return this.graph.min[guide] === this.graph.max[guide];
  }

  /** Whether all of the guide's terms are soft, so that it moves by fractions. */
  get isSoft(): boolean {
    return this.landscape.costCells.softness === "all";
  }

  get cost(): number {
    const { objective, sign } = this.landscape.costCells;
    return sign * this.graph.values[objective] + 0;
  }

  /** Goes to a first assignment in which the kept globals hold. Says whether it found one. */
  start(): boolean {
    const { mover } = this;
    for (const keeper of mover.keepers) {
      for (let tries = 1; !(keeper.start() && mover.apply()); tries++) {
        mover.discard();
        if (tries === STARTS_TRIED) return false;
      }
    }
    for (const cell of mover.loose)
      mover.change(cell, mover.nearest(cell, mover.max[cell] - mover.min[cell] > 1 ? mover.suggest(cell) : 0));
    mover.apply();
    return this.settle();
  }

  /**
   * Goes to a solution, though its followers may take better values, and variables that it lacks keep theirs. Says whether
   * it could.
   */
  load(solution: Assignment): boolean {
    const { mover, landscape } = this;
    mover.beginMove();
    for (const cell of mover.decisions) {
      const choice = landscape.choices.get(cell);
      if (choice) mover.change(cell, choice.labels.find((_, at) => solution[choice.options[at]] === 1) ?? 0);
      else if (cell < solution.length) mover.change(cell, solution[cell]);
    }
    return mover.apply() && this.settle();
  }

  /** From now on, only solutions that cost less than this are of interest. */
  demand(cost: number): void {
    this.bestCost = cost;
    const { whole } = this.landscape.costCells;
    if (whole) this.cap(whole, cost - 1);
  }

  /** Caps the next of the cost's bottlenecks below where it stands, to force the walk over a barrier that it seldom climbs. */
  squeeze(): void {
    const { bottlenecks } = this.landscape.costCells;
    this.release();
    this.squeezed = bottlenecks[this.squeezes++ % Math.max(bottlenecks.length, 1)];
    if (this.squeezed)
      this.cap(
        this.squeezed,
        this.squeezed.weight * this.graph.values[this.squeezed.cell] - Math.abs(this.squeezed.weight),
      );
  }

  release(): void {
    if (this.squeezed) this.cap(this.squeezed, Infinity);
    this.squeezed = undefined;
  }

  /** Tries one move. */
  step(temperature: number): void {
    const { graph, mover, penalties } = this;
    const { values, journal } = graph;
    const began = graph.work;
    const kind = this.roulette.pick();
    const { draft, repairs } = this.kinds[kind];
    const guideBefore = this.guidance();
    let penalty = 0;
    let rise = Infinity;
    graph.work += WORK_PER_MOVE;
    mover.beginMove();
    draft();
    const tolerated = mover.isReady ? -temperature * Math.log(1 - this.random.next()) : 0;
    for (let made = 0; mover.isReady; made++) {
      const start = journal.beginStep();
      mover.apply();
      if (!graph.propagate(this.allowance)) {
        rise = Infinity;
        break;
      }
      penalty += penalties.riseSince(start);
      this.lastRise = this.guidance() - guideBefore;
      rise = this.lastRise + penalty;
      if (rise <= tolerated || made === repairs) break;
      const broken = this.findBroken();
      if (broken < 0 || !this.repairer.draft(broken, -values[broken])) break;
    }
    if (rise <= tolerated) this.commit();
    else graph.undo(0);
    this.roulette.record(
      kind,
      graph.work - began,
      rise > tolerated ? 0 : this.worthOf(rise / temperature, penalty / temperature),
    );
  }

  private cap({ caps }: Bottleneck, high: number): void {
    if (this.graph.high[caps[0]] === high) return;
    for (const cap of caps) this.graph.setHigh(cap, high);
    this.graph.propagate(Infinity);
    this.commit();
  }

  private guidance(): number {
    const { guide, softness } = this.landscape.costCells;
    const soft = this.graph.values[guide];
    return softness === "some" ? soft + this.hardness * (this.cost - soft) : soft;
  }

  /** What a move that was made counts for, in the choice of later ones. */
  private worthOf(rise: number, penalty: number): number {
    if (rise > NOISE) return 0;
    if (!(rise < -NOISE)) return SIDEWAYS_WORTH;
    return penalty < -NOISE && !this.isFlat ? REPAIR_WORTH : 1;
  }

  private changeAny(): void {
    const { mover } = this;
    const cell = mover.decisions[this.random.below(mover.decisions.length)];
    mover.assign(cell, mover.suggest(cell));
  }

  private repairAny(): void {
    const { violated, count } = this.penalties;
    if (count === 0) return;
    const cell = violated[this.random.below(count)];
    this.mover.vacated = Number.NaN;
    this.repairer.draft(cell, -this.graph.values[cell]);
  }

  private moveKept(index: number): void {
    const { mover } = this;
    const cell = mover.decisions[this.random.below(mover.decisions.length)];
    const value = mover.suggest(cell);
    if (mover.keeperOf[cell] < 0 || value === mover.values[cell]) return;
    mover.keepers[mover.keeperOf[cell]].moves[index]?.(mover.positionOf[cell], value);
  }

  /** One of the violations that this move has made worse, or -1. */
  private findBroken(): number {
    const { values, journal } = this.graph;
    const { weights } = this.penalties;
    let broken = -1;
    let met = 0;
    for (let entry = 0; entry < journal.length; entry++) {
      const cell = journal.cells[entry];
      if (weights[cell] !== 0 && values[cell] > journal.oldValues[entry] && this.random.below(++met) === 0)
        broken = cell;
    }
    this.graph.work += journal.length >> 1;
    return broken;
  }

  private settle(): boolean {
    const isSettled = this.graph.propagate(20 * this.allowance);
    if (isSettled) this.commit();
    else this.graph.undo(0);
    return isSettled;
  }

  private commit(): void {
    const { graph, best, strayed, hasStrayed } = this;
    const { journal } = graph;
    for (let entry = 0; entry < journal.length; entry++) {
      const cell = journal.cells[entry];
      this.penalties.update(cell);
      if (cell >= best.length || hasStrayed[cell] === 1) continue;
      hasStrayed[cell] = 1;
      strayed.push(cell);
    }
    graph.work += journal.length;
    journal.clear();
    if (!this.isFeasible || this.cost >= this.bestCost) return;
    for (let cell = strayed.pop(); cell !== undefined; cell = strayed.pop()) {
      best[cell] = graph.values[cell];
      hasStrayed[cell] = 0;
    }
    this.found = this.cost;
    this.demand(this.cost);
  }
}
