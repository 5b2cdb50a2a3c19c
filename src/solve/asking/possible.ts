// Which values each shown expression has in some solution.
import type { Core } from "../../engines/learning/core/core.js";
import type { Search } from "../../engines/search.js";
import { compile, shownBy } from "../../model/compile.js";
import { intersect, isBounded } from "../../model/domain.js";
import { ModelError } from "../../model/errors.js";
import { Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { type Constraint, type NodeId, type Problem, withConstraint, withDomains } from "../../model/problem.js";
import { type Shown, type Solution, takeApart, type Value } from "../../model/shown.js";
import { finish, type Steps } from "../../model/steps.js";
import { rangesOf } from "../../presolve/bounds/ranges.js";
import { nameShown } from "../../presolve/normal-form/projection.js";
import { presolve } from "../../presolve/presolve.js";
import type { EngineSettings } from "../choosing/engine.js";
import { type AllOptions, checkOptions, refuseLimit } from "../options.js";
import { finishAsync, Pacer } from "../pacer.js";
import { startSearch } from "../start.js";
import { type AsyncOptions, engineBeforeSearch, type Options, type Result, type Stats } from "../types.js";
import { assume } from "./assumptions.js";
import { Census } from "./census.js";
import { allowsLearning, type Borrower, Prepared } from "./prepared.js";
import { Prober } from "./prober.js";

/** What `possible` finds, given the type of the option `show`: the same shape, with a list in place of each expression. */
export type Possible<Show = undefined> = undefined extends Show
  ? Record<string, Value[]>
  : Shown extends Show
    ? Value
    : Show extends Expression
      ? Solution<Show>[]
      : { -readonly [Key in keyof Show]: Possible<Show[Key]> };

/** The answer of `possible`. Its status is `complete`, `unsatisfiable` or `stopped`. */
export interface PossibleResult<Found> extends Result {
  /** The values that some solution gives each shown expression, ascending. After a stop, there may be more. */
  readonly possible: Found;
}

/** @internal A prepared problem, and the constraints that a question adds to it. */
interface Reuse {
  readonly prepared: Prepared;
  readonly assumptions: readonly Constraint[];
}

const WORK_PER_SLICE = 50_000;

/** The problem over ranges in which it is exact. Undefined if it is refuted. Throws where `count` would refuse it. */
function* exactFormOf(problem: Problem): Steps<Problem | undefined> {
  const result = yield* presolve(problem);
  if (result.kind !== "open") return result.kind === "ready" ? result.written : undefined;
  const open = result.written.variables.find((variable) => !isBounded(variable.domain));
  throw new ModelError(
    `cannot find all possible values while the range of ${open?.name} has no end, and the conditions give it none; bound it`,
  );
}

/** All that is left of an objective is that it is defined, as in a count. */
function withoutObjective(problem: Problem): Problem {
  const { objective } = problem;
  if (!objective) return problem;
  const operands = [objective.node, objective.node];
  return withConstraint({ ...problem, objective: undefined }, (add) => add({ operands, kind: "equal" }));
}

function showsOnlyVariables({ shown, variables }: Problem): boolean {
  return shown.every((id) => id < variables.length);
}

/** Takes a census: by probes on a core, and by fresh searches for whatever those leave. */
class Survey implements Borrower {
  isDone = false;
  census: Census | undefined;
  engine: string;
  private readonly settings: EngineSettings;
  private core: Core | undefined;
  /** The nodes of fresh searches, less those that the core had before. */
  private otherNodes = 0;

  constructor(settings: EngineSettings) {
    this.settings = settings;
    this.engine = engineBeforeSearch(settings.engine);
  }

  get nodes(): number {
    return this.otherNodes + (this.core?.nodes ?? 0);
  }

  *run(stated: Problem, reuse: Reuse | undefined): Steps<void> {
    let prepared = reuse?.prepared;
    let problem: Problem | undefined = stated;
    const core = reuse && showsOnlyVariables(stated) ? yield* this.borrow(reuse.prepared) : undefined;
    if (core && reuse && assume(core, stated.nodes, reuse.assumptions)) this.core = core;
    else {
      problem = yield* exactFormOf(withoutObjective(stated));
      if (!problem) return;
      if (!showsOnlyVariables(problem)) problem = yield* nameShown(problem, yield* rangesOf(problem));
      prepared = new Prepared(problem);
      this.core = yield* this.borrow(prepared);
    }
    this.otherNodes -= this.core?.nodes ?? 0;
    this.census = new Census(problem);
    yield* this.complete(this.census, this.core && prepared && new Prober(this.core, this.census, prepared.patience));
  }

  private *borrow(prepared: Prepared): Steps<Core | undefined> {
    return allowsLearning(this.settings.engine) ? yield* prepared.lend(this, this.settings.seed) : undefined;
  }

  private *complete(census: Census, prober: Prober | undefined): Steps<void> {
    if (prober) this.engine = "learning";
    if (!prober || (yield* prober.begin()) === "unknown") yield* this.searchAfresh(census, undefined);
    if (census.solutions === 0) return;
    const left: NodeId[] = [];
    for (const variable of census.seen.keys()) {
      if (!prober || !(yield* prober.complete(variable))) left.push(variable);
      yield;
    }
    for (const variable of left) yield* this.searchAfresh(census, variable);
  }

  /** Lists the unseen values of a variable; with none, finds one solution. */
  private *searchAfresh(census: Census, variable: NodeId | undefined): Steps<void> {
    const problem = withoutObjective(census.problem);
    const domains = problem.variables.map(({ domain }, id) =>
      id === variable ? intersect(domain, census.unseenOf(id)) : domain,
    );
    const search: Search = yield* variable === undefined
      ? startSearch(problem, "first", this.settings)
      : startSearch({ ...withDomains(problem, domains), shown: [variable] }, "list", this.settings);
    for (const before = this.otherNodes; ; yield) {
      const outcome = search.run(WORK_PER_SLICE);
      this.otherNodes = before + search.nodes;
      if (search.nodes > 0) this.engine = search.engine;
      if (outcome === "solution") census.record(search.values);
      if (outcome === "finished" || (outcome === "solution" && variable === undefined)) return;
    }
  }
}

/** Copies the shape of `shown` at once, and returns a way to fill it with a list for each expression in turn. */
function listsIn(shown: Shown): (next: () => number[]) => Value {
  if (shown instanceof Expression) {
    const assemble = takeApart(shown, []);
    return (next) => next().map((value) => assemble([value]));
  }
  const parts = Object.entries(shown).map(([name, part]) => ({ name, fill: listsIn(part) }));
  return Array.isArray(shown)
    ? (next) => parts.map(({ fill }) => fill(next))
    : (next) => Object.fromEntries(parts.map(({ name, fill }) => [name, fill(next)]));
}

/** @internal `compiling` gives the problem that shows `shown`. The options are already checked. */
export function* possibleSteps<Found>(
  compiling: Steps<{ readonly problem: Problem }>,
  shown: Shown,
  options: AllOptions,
  reuse?: Reuse,
): Steps<PossibleResult<Found>> {
  const pacer = new Pacer(options);
  const fill = listsIn(shown);
  const { engine = "auto", seed = 0 } = options;
  const survey = new Survey({ engine, seed });
  const stats = (): Stats => ({ engine: survey.engine, nodes: survey.nodes, seconds: pacer.seconds });
  function* work(): Steps<true> {
    yield* survey.run((yield* compiling).problem, reuse);
    return true;
  }
  const isFinished = yield* pacer.run(work(), () =>
    options.onProgress?.({ ...stats(), solutions: BigInt(survey.census?.solutions ?? 0) }),
  );
  survey.isDone = true;
  const { census } = survey;
  let position = 0;
  const found = fill(() => census?.valuesOf(census.problem.shown[position++]) ?? []) as Found;
  if (!isFinished) return { status: "stopped", reason: pacer.reasonToStop, possible: found, stats: stats() };
  return { status: census?.solutions ? "complete" : "unsatisfiable", possible: found, stats: stats() };
}

function stepsFor<Found>(model: Model, options: AllOptions): Steps<PossibleResult<Found>> {
  checkOptions(options);
  refuseLimit(options);
  return possibleSteps(compile(model, options.show), shownBy(model, options.show), options);
}

/** For each shown expression, the values that some solution gives it. An objective is ignored. */
export function possible<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> = {},
): PossibleResult<Possible<Show>> {
  return finish(stepsFor(model, options));
}

/** Like `possible`, but lets the event loop run meanwhile. */
export async function possibleAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & AsyncOptions = {},
): Promise<PossibleResult<Possible<Show>>> {
  return finishAsync(stepsFor(model, options));
}
