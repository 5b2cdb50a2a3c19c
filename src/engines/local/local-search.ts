import { isSolution } from "../../evaluation/solution.js";
import { Random } from "../../model/numbers/random.js";
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Incumbent } from "../incumbent.js";
import type { Outcomes, Strategy } from "../learning/strategies/strategy.js";
import { Annealer } from "./annealer.js";
import { landscapeOf } from "./landscape.js";
import { Walk } from "./walk.js";

const WORK_PER_PAUSE = 50_000;
/** For each unit of the problem's size. */
const WORK_TO_BUILD = 40;
const WORK_TO_CHECK = 2;
/** Past this size, a second copy of the problem takes too much memory. */
const LARGEST_PROBLEM = 3_000_000;
const MOST_WEIGHT = 2;
const LEAST_WEIGHT = 1 / 8;
/** What a run leaves of the weight, if it ends within this share of the incumbent's cost, and otherwise. */
const NEAR = 0.05;
const SLOW_DECAY = 0.95;
const FAST_DECAY = 0.75;
/** Past this much work with no solution, the weight falls as the work grows. */
const PATIENCE = 15_000_000;

/** The items of an `element` count for little: most are constants, and only one is read at a time. */
function graphSizeOf({ nodes }: Problem): number {
  return nodes.reduce((size, { kind, operands }) => size + 8 + (operands.length >> (kind === "element" ? 2 : 0)), 0);
}

interface Meter {
  charge(work: number): void;
}

/** Local search over the presolved problem. It proves nothing, but often finds good solutions long before a tree does. */
export class LocalSearch implements Strategy {
  /** What is charged for its work. Whoever takes the search over puts its own here. */
  meter: Meter;
  private readonly presolved: Presolved;
  private readonly incumbent: Incumbent;
  private readonly problem: Problem;
  private readonly random: Random;
  private size = 0;
  private walk: Walk | undefined;
  private annealer: Annealer | undefined;
  private state: "able" | "waiting" | "unable" = "able";
  /** How much of the graph's work the meter has been charged for, and how much had been done at the last offer. */
  private charged = 0;
  private offeredAt = 0;
  /** The cost of the last solution that was offered or taken over. */
  private knownCost = Infinity;
  private claim = 1;
  private hasBeenFeasible = false;
  private wasTakenOver = false;

  constructor(presolved: Presolved, incumbent: Incumbent, seed: number, meter: Meter) {
    const { problem } = presolved;
    this.presolved = presolved;
    this.meter = meter;
    this.incumbent = incumbent;
    this.problem = incumbent.isOptimizing ? problem : { ...problem, objective: undefined };
    this.random = new Random(seed);
  }

  get weight(): number {
    if (this.state === "unable" || (this.state === "waiting" && !this.incumbent.values)) return 0;
    if (this.hasBeenFeasible) return this.claim;
    return Math.max(Math.min(1, (PATIENCE + WORK_TO_BUILD * this.size) / (this.charged + 1)), LEAST_WEIGHT / 2);
  }

  *turn(allowance: number): Outcomes {
    const { incumbent } = this;
    if (!this.annealer) yield* this.setUp();
    const { walk, annealer } = this;
    if (!walk || !annealer) return;
    const { graph } = walk;
    const end = graph.work + allowance;
    while (graph.work < end && !incumbent.isClosed && this.state === "able") {
      walk.demand(Math.min(incumbent.cost, walk.found));
      const pause = Math.min(graph.work + WORK_PER_PAUSE, end);
      while (graph.work < pause && walk.found > incumbent.bound) annealer.tick(pause);
      if (annealer.isRunOver) this.endRun(walk, annealer);
      this.meter.charge(graph.work - this.charged);
      this.charged = graph.work;
      const isDue = graph.work >= Math.min(end, this.offeredAt + 8 * WORK_TO_CHECK * this.size);
      if (walk.found < incumbent.cost && (isDue || walk.found <= incumbent.bound)) yield* this.offer(walk);
      else yield;
    }
  }

  private *offer(walk: Walk): Outcomes {
    this.meter.charge(WORK_TO_CHECK * this.size);
    this.offeredAt = walk.graph.work;
    // The walk's own bookkeeping never decides an answer: the evaluator does.
    if (!isSolution(this.problem, walk.best)) {
      this.state = "unable";
      return;
    }
    if (!this.incumbent.offer(walk.best)) return;
    this.knownCost = this.incumbent.cost;
    this.claim = MOST_WEIGHT;
    this.hasBeenFeasible = true;
    yield walk.best.map((value) => value + 0);
  }

  private endRun(walk: Walk, annealer: Annealer): void {
    const { cost } = this.incumbent;
    // Some runs are left to go their own way, however often others polish the incumbent.
    this.wasTakenOver = !this.wasTakenOver && cost < Math.min(this.knownCost, walk.found) && this.takeOver(walk);
    annealer.restart(this.wasTakenOver);
    const behind = annealer.lastCost - cost;
    this.hasBeenFeasible ||= annealer.lastCost < Infinity;
    // A longer run may well close a small gap. To reach the same cost again suggests that only a proof is left to find.
    const isPromising = behind > 0 && behind <= NEAR * Math.abs(cost);
    this.claim = Math.max(LEAST_WEIGHT, this.claim * (isPromising ? SLOW_DECAY : FAST_DECAY));
  }

  /** Takes the walk to the incumbent. */
  private takeOver(walk: Walk): boolean {
    const { values, cost } = this.incumbent;
    this.knownCost = cost;
    return values !== undefined && walk.load(values);
  }

  private *setUp(): Steps<void> {
    const { problem, meter } = this;
    this.size = graphSizeOf(problem);
    this.state = "unable";
    if (this.size > LARGEST_PROBLEM) return;
    for (const mayFollow of [true, false]) {
      const steps = landscapeOf(problem, this.presolved.ranges, mayFollow);
      let step = steps.next();
      for (; !step.done; step = steps.next()) {
        meter.charge(Math.min(WORK_PER_PAUSE, this.size));
        yield;
      }
      meter.charge(WORK_TO_BUILD * this.size);
      const { decisions } = step.value;
      if (decisions.size === 0) continue;
      const walk = new Walk(step.value, problem.variables.length, this.random);
      yield;
      const { values } = this.incumbent;
      if (!(values ? walk.load(values) : walk.start())) continue;
      this.walk = walk;
      this.annealer = new Annealer(walk, decisions.size);
      this.state = "able";
      return;
    }
    if (!this.incumbent.values) this.state = "waiting";
  }
}
