import { type Assignment, Incumbent } from "../../engines/incumbent.js";
import type { Outcome, Search } from "../../engines/search.js";
import type { Compiled } from "../../model/compile.js";
import { type Objective, withConstraint } from "../../model/problem.js";
import { confirm } from "../confirm.js";
import { withHint } from "../hinted.js";
import type { Question } from "../start.js";
import type { Score } from "../types.js";
import { gapBetween, Scorer } from "./score.js";

/** The gap is looked at after each slice of this size, so that where a search ends does not depend on the clock. */
const WORK_PER_LOOK = 100_000;

/** Begins the search for one question. The one that it began before is not run again. */
export type Opener = (question: Question, incumbent: Incumbent) => Search;

/** An objective's value as a cost, or a cost as its value. */
function signed({ sense }: Objective, value: number): number {
  return sense === "maximize" ? 0 - value : value;
}

/**
 * The search for the best solution, in stages of one objective each, which is all that engines, threads and workers ever
 * see. A stage starts from the last solution, and holds the earlier objectives at their values there. If the goal is to
 * list or count, a last stage does that with every objective held, and only its solutions are reported.
 */
export class Optimization implements Search {
  /** False once a stage has ended short of a proof, because its gap was small enough. */
  isProved = true;
  private readonly asked: Question;
  private readonly gap: number;
  private readonly open: Opener;
  private readonly objectives: readonly Objective[];
  private readonly scorer: Scorer;
  private readonly first: Incumbent;
  private rank = 0;
  private stage: Question;
  private incumbent: Incumbent;
  private search: Search;
  private earlier = { nodes: 0, work: 0 };
  /** In whole numbers, as the search has them. */
  private latest: Score = {};

  constructor(compiled: Compiled, asked: Question, gap: number, open: Opener) {
    const { problem, tieBreakers = [], hint } = compiled;
    this.asked = asked;
    this.gap = gap;
    this.open = open;
    this.objectives = [problem.objective as Objective, ...tieBreakers];
    this.scorer = new Scorer(compiled);
    // The engine that only counts is for the last stage.
    const engine = asked.goal === "count" && asked.engine === "components" ? "auto" : asked.engine;
    this.stage = asked.goal === "optimize" ? asked : { ...asked, goal: "optimize", engine, limit: Infinity };
    this.first = this.incumbent = new Incumbent(problem);
    this.search = withHint(open(this.stage, this.first), this.stage, this.first, hint);
  }

  get engine(): string {
    return this.search.engine;
  }

  get values(): Assignment {
    return this.search.values;
  }

  get nodes(): number {
    return this.earlier.nodes + this.search.nodes;
  }

  get work(): number {
    return this.earlier.work + this.search.work;
  }

  get count(): bigint {
    return this.stage.goal === "count" ? this.search.count : 0n;
  }

  get share(): number | undefined {
    return this.search.share;
  }

  /** Of the latest solution, reported or not, with what is proved by now. */
  get score(): Score {
    const { scorer, latest } = this;
    const score: { -readonly [Field in keyof Score]: Score[Field] } = { ...latest };
    if (latest.objective !== undefined) score.objective = scorer.valueAt(0, latest.objective);
    if (latest.objectives) score.objectives = latest.objectives.map((result, rank) => scorer.valueAt(rank, result));
    const bound = this.boundOn(0, this.first);
    if (!Number.isFinite(bound)) return score;
    return { ...score, bound, ...(score.objective === undefined ? {} : { gap: gapBetween(score.objective, bound) }) };
  }

  /** Whether the next `run` ends the stage, with no more work. */
  get isWithinGap(): boolean {
    const { gap, value, rank, incumbent } = this;
    if (gap === 0 || value === undefined) return false;
    return gapBetween(this.scorer.valueAt(rank, value), this.boundOn(rank, incumbent)) <= gap;
  }

  run(budget: number): Outcome {
    const { search, stage } = this;
    if (this.isWithinGap) {
      this.isProved &&= this.incumbent.isClosed;
      return this.beginNextStage();
    }
    const outcome = search.run(this.gap > 0 ? WORK_PER_LOOK : budget);
    if (outcome === "solution") {
      this.latest = this.scorer.scoreOf(search.values);
      if (stage.goal === this.asked.goal) return outcome;
      confirm(stage.problem, search.values);
      return "paused";
    }
    if (outcome === "paused" || stage.goal !== "optimize") return outcome;
    this.incumbent.raiseBound(Infinity);
    return this.beginNextStage();
  }

  /** The current objective's value in the latest solution. */
  private get value(): number | undefined {
    return this.latest.objectives?.[this.rank] ?? this.latest.objective;
  }

  private boundOn(rank: number, { bound }: Incumbent): number {
    return this.scorer.valueAt(rank, signed(this.objectives[rank], bound) + 0);
  }

  private beginNextStage(): Outcome {
    const { asked, value } = this;
    const objective = this.objectives.at(this.rank + 1);
    if (value === undefined || (!objective && asked.goal === "optimize")) return "finished";
    const { node } = this.objectives[this.rank++];
    const held = withConstraint(this.stage.problem, (add) =>
      add({ operands: [node, add({ operands: [], kind: "constant", value })], kind: "equal" }),
    );
    // A model's own search may branch on what is not shown, which a listing must not.
    this.stage = objective
      ? { ...this.stage, problem: { ...held, objective } }
      : { ...asked, problem: { ...held, objective, search: undefined } };
    const { values } = this.incumbent;
    this.incumbent = new Incumbent(this.stage.problem);
    if (objective && values) this.incumbent.offer(values);
    this.earlier = { nodes: this.nodes, work: this.work };
    this.search = this.open(this.stage, this.incumbent);
    return "paused";
  }
}
