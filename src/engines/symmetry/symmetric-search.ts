import { sizeOf } from "../../model/domain.js";
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Outcome, Search } from "../search.js";
import { emptySearch, StagedSearch } from "../staged.js";
import { type Case, presolveCase } from "./case.js";
import { MOST_CASES, type SymmetryFinder } from "./cases.js";

/** Begins a count. */
type Counter = (presolved: Presolved) => Steps<Search>;

/** The plain search is first judged after this much work. */
const FIRST_REVIEW = 500_000;
/** About what it costs to look for symmetry, and to compile and warm up the search of a case. */
const WORK_PER_CASE = 4_000_000;
/** Looking costs this much more for each value of a variable, of those between the next two figures. */
const WORK_PER_VALUE = 40_000;
const FREE_VALUES = 300;
const MOST_VALUES = 2000;

function workOfValues({ variables }: Problem): number {
  const values = variables.reduce((total, { domain }) => total + sizeOf(domain), 0);
  return WORK_PER_VALUE * Math.max(Math.min(values, MOST_VALUES) - FREE_VALUES, 0);
}

/** The sum of the cases' counts, each times its multiple. */
export class CaseSearch implements Search {
  readonly values: readonly number[] = [];
  readonly engine: string;
  private readonly cases: readonly Case[];
  private readonly searches: Search[];
  private index = 0;

  constructor(written: Problem, cases: readonly Case[], engine: string, start: Counter) {
    function* prepare(one: Case): Steps<Search> {
      const result = yield* presolveCase(written, one);
      return result ? yield* start(result) : emptySearch(engine);
    }
    this.engine = engine;
    this.cases = cases;
    this.searches = cases.map((one) => new StagedSearch(engine, prepare(one)));
  }

  get nodes(): number {
    return this.searches.reduce((total, { nodes }) => total + nodes, 0);
  }

  get work(): number {
    return this.searches.reduce((total, { work }) => total + work, 0);
  }

  get count(): bigint {
    return this.searches.reduce((total, { count }, index) => total + count * this.cases[index].times, 0n);
  }

  get share(): number {
    const done = this.searches.reduce((total, { share = 0 }, index) => total + share * this.cases[index].weight, 0);
    return Math.min(done, 1);
  }

  run(budget: number): Outcome {
    const search = this.searches.at(this.index);
    if (search?.run(budget) === "finished") {
      // Its tables may be large.
      const { engine, nodes, work, count } = search;
      this.searches[this.index++] = { ...emptySearch(engine), nodes, work, count };
    }
    return this.index < this.cases.length ? "paused" : "finished";
  }
}

/** A count that begins plainly. If it proves long, and the problem has symmetry, it begins again case by case. */
export class SymmetricSearch implements Search {
  readonly values: readonly number[] = [];
  /** The part of its work that went into searching, and not into getting ready. */
  searchWork = 0;
  private readonly finder: SymmetryFinder;
  private readonly start: Counter;
  private readonly leeway: number;
  private readonly plain: Search;
  private byCases: Search | undefined;
  /** Undefined until that has been looked into. */
  private isSymmetric: boolean | undefined;
  private nextReview: number = FIRST_REVIEW;

  /** It stays plain for as long as it is heading for less than `leeway` of search work. */
  constructor(finder: SymmetryFinder, engine: string, start: Counter, leeway = 0) {
    this.finder = finder;
    this.start = start;
    this.leeway = leeway;
    this.plain = new StagedSearch(engine, start(finder.presolved));
  }

  /** The search work that the plain count is heading for. Getting ready would swamp an early forecast. */
  get plainForecast(): number {
    const { share } = this.plain;
    return share && !this.isSymmetric ? this.searchWork / share : Infinity;
  }

  /** Whether it is turning to the cases, so that its pace so far says nothing of what is to come. */
  get isTurning(): boolean {
    return this.byCases !== undefined && this.isSymmetric !== false && this.searchWork < this.nextReview;
  }

  get engine(): string {
    return this.leader.engine;
  }

  get nodes(): number {
    return this.plain.nodes + (this.byCases?.nodes ?? 0);
  }

  get work(): number {
    return this.plain.work + (this.byCases?.work ?? 0);
  }

  /** Both are lower bounds. */
  get count(): bigint {
    const [plain, byCases] = [this.plain.count, this.byCases?.count ?? 0n];
    return plain > byCases ? plain : byCases;
  }

  get share(): number | undefined {
    return this.leader.share;
  }

  run(budget: number): Outcome {
    const { nodes, work } = this;
    const outcome = this.advance(budget);
    if (this.nodes > nodes) this.searchWork += this.work - work;
    if (outcome === "paused" && !this.byCases && this.searchWork >= this.nextReview) this.review();
    return outcome;
  }

  private advance(budget: number): Outcome {
    const { plain, byCases } = this;
    if (!byCases) return plain.run(Math.min(budget, this.nextReview - this.searchWork));
    return (this.isSymmetric === false ? plain : byCases).run(budget);
  }

  private get leader(): Search {
    return (this.isSymmetric && this.byCases) || this.plain;
  }

  private review(): void {
    const { work, engine } = this.plain;
    const { searchWork: searched, plainForecast } = this;
    const workLeft = plainForecast - searched;
    // Half of what is left may go on setting up cases.
    const spare = Math.max(workLeft, searched) / 2 - workOfValues(this.finder.presolved.problem);
    const affordable = Math.floor(spare / (WORK_PER_CASE + work - searched));
    this.nextReview = 2 * searched;
    if (affordable > 0 && plainForecast >= this.leeway)
      this.byCases = new StagedSearch(engine, this.split(Math.min(affordable + 1, MOST_CASES)));
  }

  private *split(mostCases: number): Steps<Search> {
    const { finder, plain } = this;
    const symmetry = yield* finder.find(mostCases);
    this.isSymmetric = symmetry !== undefined;
    return symmetry
      ? new CaseSearch(finder.presolved.written, symmetry.cases, plain.engine, this.start)
      : emptySearch(plain.engine);
  }
}
