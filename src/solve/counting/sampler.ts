// Uniform samples. The solutions are counted, a number below the count is drawn for each sample, and the solutions with
// those numbers are found. Any one-to-one numbering will do, so each part of the problem takes the cheapest of three:
// the tables of `remember`, the order of a listing, or the solutions of one half of a range before those of the other.

import { Diagram } from "../../engines/remember/diagram.js";
import { startSortedSweep } from "../../engines/remember/lines/sorted-sweep.js";
import { planStages } from "../../engines/remember/planning/planner.js";
import { sweepOf } from "../../engines/remember/remember.js";
import { Declined, type Goal, type Outcome, type Search } from "../../engines/search.js";
import { highest, intersect, interval, isSingleton, lowest } from "../../model/domain.js";
import { type Problem, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import type { EngineSettings } from "../choosing/engine.js";
import { startSearch } from "../start.js";
import { Lottery } from "./lottery.js";
import { isHopeless } from "./remembering.js";
import { startAnyEngine } from "./start.js";

/** In units of work. */
const WORK = { pause: 200_000, listed: 100, listedByPropagation: 1500, split: 300_000, planning: 3_000_000 };
/** Samples are found in batches of about this many values, which bounds the memory. */
const VALUES_PER_BATCH = 2 ** 22;
const MOST_PER_BATCH = 2 ** 15;
const PICKS_PER_PAUSE = 2048;

/** A sample that is wanted: the solution's number within its part, and where it goes in the batch. */
interface Pick {
  readonly rank: bigint;
  readonly place: number;
}

/** What is known of counting a problem, or one like it. */
interface Census {
  readonly count: bigint;
  readonly engine: string;
  readonly work: number;
}

interface Part extends Census {
  readonly problem: Problem;
  /** By ascending rank. */
  readonly picks: readonly Pick[];
}

/** The work of finding a part's picks by listing it, and by splitting it. */
function costsOf({ count, engine, work, picks }: Part): [listing: number, splitting: number] {
  // An engine that goes through the solutions needs half the work for half of them. A cache is filled anew for each part.
  const isCaching = engine === "components" || engine === "remember";
  const counts = isCaching ? picks.length : Math.log2(2 * picks.length);
  const depth = count.toString(2).length;
  return [
    Number(count) * (isCaching ? WORK.listedByPropagation : WORK.listed) + work,
    (counts + 1) * work + picks.length * depth * WORK.split,
  ];
}

/** Reports `size` independent draws as its solutions, or none if there is no solution. */
export class Sampler implements Search {
  engine = "presolve";
  values: ArrayLike<number> = [];
  nodes = 0;
  work = 0;
  readonly count = 0n;
  readonly share = undefined;
  private readonly settings: EngineSettings;
  /** False once a plan has shown that hidden variables leave a choice, so that tables cannot number the solutions. */
  private mayUseTables: boolean;
  private readonly draws: Generator<ArrayLike<number> | undefined, void, undefined>;

  /** The problem is presolved. */
  constructor(problem: Problem, settings: EngineSettings, size: number) {
    this.settings = settings;
    this.mayUseTables = settings.engine === "auto";
    this.draws = this.drawAll({ ...problem, objective: undefined, search: undefined }, size);
  }

  run(): Outcome {
    const { done, value } = this.draws.next();
    if (done) return "finished";
    this.work += value ? WORK.listed : WORK.pause;
    this.values = value ?? [];
    return value ? "solution" : "paused";
  }

  private *drawAll(problem: Problem, size: number): Generator<ArrayLike<number> | undefined, void, undefined> {
    const census = yield* this.takeCensus(yield* this.start(problem, "count"));
    const lottery = new Lottery(this.settings.seed);
    const most = Math.min(Math.ceil(VALUES_PER_BATCH / (problem.variables.length + 1)), MOST_PER_BATCH);
    this.engine = census.engine;
    for (let left = size; left > 0 && census.count > 0n; left -= most) {
      const picks: Pick[] = [];
      while (picks.length < Math.min(left, most))
        if (picks.push({ rank: lottery.below(census.count), place: picks.length }) % PICKS_PER_PAUSE === 0) yield;
      picks.sort((one, other) => Number(one.rank - other.rank));
      // None is shown before all are found: those that come first are no fair sample.
      yield* yield* this.findAll({ ...census, problem, picks });
    }
  }

  private *findAll(whole: Part): Steps<ArrayLike<number>[]> {
    const batch: ArrayLike<number>[] = Array(whole.picks.length);
    const parts = [whole];
    for (let part = parts.pop(); part; part = parts.pop()) {
      const [listing, splitting] = costsOf(part);
      const least = Math.min(listing, splitting);
      const mayRemember = this.mayUseTables && (part === whole || part.engine === "remember");
      let found = mayRemember && least > WORK.planning ? yield* this.findInTables(part, least) : undefined;
      if (!found && (listing <= splitting || part.count === 1n)) found = yield* this.findInListing(part);
      if (found) for (const [index, { place }] of part.picks.entries()) batch[place] = found[index];
      else parts.push(...(yield* this.halvesOf(part)).filter(({ picks }) => picks.length > 0));
    }
    return batch;
  }

  private *findInTables({ problem, picks }: Part, mostWork: number): Steps<Float64Array[] | undefined> {
    try {
      const plan = yield* planStages(yield* presolved(problem));
      this.mayUseTables = !plan.mayRepeat;
      const diagram = yield* Diagram.of(plan, mostWork);
      return diagram && (yield* diagram.solutionsAt(picks.map(({ rank }) => rank)));
    } catch (error) {
      if (error instanceof Declined) return undefined;
      throw error;
    }
  }

  private *findInListing({ problem, picks }: Part): Steps<Float64Array[]> {
    const search = yield* this.start(problem, "list");
    const found: Float64Array[] = [];
    let pauses = 0;
    for (let rank = 0; found.length < picks.length; ) {
      const outcome = search.run(WORK.pause);
      if (outcome === "finished") throw new Error("a listing had fewer solutions than were counted");
      if (outcome === "solution") {
        let values: Float64Array | undefined;
        while (Number(picks[found.length]?.rank) === rank) {
          values ??= Float64Array.from(search.values);
          found.push(values);
        }
        rank++;
      }
      if (outcome === "paused" || search.work + rank * WORK.listed > (pauses + 1) * WORK.pause) {
        pauses++;
        yield;
      }
    }
    this.nodes += search.nodes;
    return found;
  }

  /** Cuts the range of the first shown variable that is open. Only the lower half needs counting. */
  private *halvesOf(part: Part): Steps<Part[]> {
    const problem = yield* presolved(part.problem);
    const domains = problem.variables.map(({ domain }) => domain);
    const variable = problem.shown.find((id) => !isSingleton(domains[id])) as number;
    const domain = domains[variable];
    const middle = Math.min(Math.floor(lowest(domain) / 2 + highest(domain) / 2), highest(domain) - 1);
    const [lower, upper] = [interval(-Infinity, middle), interval(middle + 1, Infinity)].map((half) =>
      withDomains(problem, domains.with(variable, intersect(domain, half))),
    );
    const census = yield* this.recount(lower, part.engine);
    const { count } = census;
    const beyond = part.picks
      .filter(({ rank }) => rank >= count)
      .map(({ rank, place }) => ({ rank: rank - count, place }));
    return [
      { ...(count > 0n ? census : part), count: part.count - count, problem: upper, picks: beyond },
      { ...census, problem: lower, picks: part.picks.filter(({ rank }) => rank < count) },
    ];
  }

  /** A race costs several times what its winner does, so a part goes straight to the cache that counted the whole. */
  private *recount(problem: Problem, winner: string): Steps<Census> {
    try {
      if (winner === "components")
        return yield* this.takeCensus(
          yield* startSearch(problem, "count", { engine: winner, seed: 0 }, startAnyEngine),
        );
      if (winner === "remember")
        return yield* this.takeCensus(yield* startSearch(problem, "count", this.settings, startSweep));
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
    }
    return yield* this.takeCensus(yield* this.start(problem, "count"));
  }

  private *takeCensus(search: Search): Steps<Census> {
    const { nodes } = this;
    for (let isOver = false; !isOver; yield) {
      isOver = search.run(WORK.pause) === "finished";
      this.nodes = nodes + search.nodes;
    }
    return { count: search.count, engine: search.engine, work: search.work };
  }

  private start(problem: Problem, goal: Goal): Steps<Search> {
    const { engine } = this.settings;
    const settings = { engine: goal === "list" && engine === "components" ? "auto" : engine, seed: 0 } as const;
    return startSearch(problem, goal, settings, startAnyEngine);
  }
}

function* startSweep(presolved: Presolved): Steps<Search> {
  try {
    return yield* startSortedSweep(presolved);
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    return sweepOf(yield* planStages(presolved.problem), { isHopeless });
  }
}

/** The problem has a solution, and finite ranges. */
function* presolved(problem: Problem): Steps<Problem> {
  const result = yield* presolve(problem);
  if (result.kind !== "ready") throw new Error("a part with solutions was refuted");
  return result.problem;
}
