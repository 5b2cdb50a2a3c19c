// A count or a listing case by case. A count races that of the whole.
import { startLoops } from "../../engines/loops/loops.js";
import { planStages } from "../../engines/remember/planning/planner.js";
import { sweepOf } from "../../engines/remember/remember.js";
import type { Goal, Outcome, Search } from "../../engines/search.js";
import { emptySearch, StagedSearch } from "../../engines/staged.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import { type Cases, casesOf, inCase } from "../../presolve/restating/number-cases.js";
import { forecast } from "../choosing/forecast.js";
import { Listing } from "../choosing/listing.js";
import { Race } from "../choosing/race.js";
import { isHopeless } from "./remembering.js";

type Starter = (presolved: Presolved) => Steps<Search>;

/** About what it costs to set up the search of one case. */
const WORK_PER_CASE = 4_000_000;
/** The work in which the whole may show that it needs no cases. */
const TRIAL = 10_000_000;
const FAVOUR = 20;
/** The work that a case's likeliest engine gets before the others are set up. */
const HEAD_START = 40_000_000;

/** Several searches, one after the other. Only the running one is kept, since its tables may be large. */
class Succession implements Search {
  private readonly waiting: Steps<Search>[];
  private readonly length: number;
  private current: Search = emptySearch("loops");
  private done = { nodes: 0, work: 0, count: 0n, searches: -1 };

  constructor(searches: readonly Steps<Search>[]) {
    this.waiting = searches.toReversed();
    this.length = searches.length;
  }

  get engine(): string {
    return this.current.engine;
  }

  get values(): ArrayLike<number> {
    return this.current.values;
  }

  get nodes(): number {
    return this.done.nodes + this.current.nodes;
  }

  get work(): number {
    return this.done.work + this.current.work;
  }

  get count(): bigint {
    return this.done.count + this.current.count;
  }

  get share(): number {
    return (this.done.searches + (this.current.share ?? 0)) / this.length;
  }

  run(budget: number): Outcome {
    const outcome = this.current.run(budget);
    const next = outcome === "finished" && this.waiting.pop();
    if (!next) return outcome;
    this.done = { nodes: this.nodes, work: this.work, count: this.count, searches: this.done.searches + 1 };
    this.current = new StagedSearch(this.engine, next);
    return "paused";
  }
}

/** Goes through the cases, and through those that each has in turn. */
function searchCases(presolved: Presolved, cases: Cases, goal: Goal, start: Starter): Search {
  // Cases are alike, and setting up every engine for each would take most of the time.
  function* startLikeliest({ problem }: Presolved): Steps<Search> {
    const remembers = goal === "count" && cases.by === "divisor";
    return remembers ? sweepOf(yield* planStages(problem), { isHopeless }) : yield* startLoops(problem, goal);
  }
  function* startCase(range: Cases["ranges"][number]): Steps<Search> {
    const result = yield* presolve(yield* inCase(presolved.problem, cases, range));
    if (result.kind !== "ready") return emptySearch("loops");
    const inner = cases.by === "length" ? casesOf(result) : undefined;
    if (inner) return searchCases(result, inner, goal, start);
    const likeliest = { search: new StagedSearch("loops", startLikeliest(result)), handicap: 0, favour: () => 1 };
    const others = { search: new StagedSearch("loops", start(result)), handicap: HEAD_START, favour: () => 1 };
    return new Race([likeliest, others], goal === "list" ? new Listing(result.problem.shown) : undefined);
  }
  return new Succession(cases.ranges.map(startCase));
}

export function* startByCases(presolved: Presolved, goal: Goal, start: Starter): Steps<Search> {
  const cases = casesOf(presolved);
  if (!cases || (goal === "list" && cases.by !== "length")) return yield* start(presolved);
  const search = searchCases(presolved, cases, goal, start);
  // A race would give a listing to the whole, which is the quicker to find the short numbers.
  if (goal === "list") return search;
  const whole = yield* start(presolved);
  // The whole leads while it is heading for less work than setting up the cases would take.
  const favour = (): number =>
    whole.work < TRIAL || forecast(whole) < WORK_PER_CASE * cases.ranges.length ? 1 / FAVOUR : FAVOUR;
  return new Race([
    { search: whole, handicap: 0, favour: () => 1 },
    { search, handicap: TRIAL / FAVOUR, favour },
  ]);
}
