import { bitCount } from "../../model/numbers/arithmetic.js";
import type { Predicate, Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Incumbent } from "../incumbent.js";
import { Declined, type Goal, type Outcome, type Search } from "../search.js";
import { BUDGET, COMPUTED, DEPTH, FOUND, generate, LOOPS_MEASURED, PAUSED } from "./emit/resumable.js";
import { FilteredSearch } from "./filtered.js";
import type { Loop, Plan } from "./plan.js";
import { planLoops } from "./planning/planner.js";
import { planUnprojected } from "./planning/unprojected.js";
import { createRuntime } from "./runtime.js";

/** What the generated functions share with each other and with their driver. */
interface State {
  readonly registers: Int32Array;
  /** By the depth of a loop: its cursor, and its ends. */
  readonly saved: Float64Array;
  readonly firsts: Float64Array;
  readonly lasts: Float64Array;
  /** The values that one loop's function leaves for those inside it. */
  readonly words: Int32Array;
  readonly numbers: Float64Array;
  readonly values: Float64Array;
  /** The solutions counted under the current budget; `total` has all the others. */
  readonly counted: Float64Array;
  readonly tables: readonly (Int32Array | Float64Array)[];
  readonly tests: readonly Predicate[];
  total: bigint;
  costLimit: number;
}

/** Code generation is forbidden under a Content-Security-Policy without `unsafe-eval`, and where Node is told likewise. */
export function canGenerateCode(): boolean {
  try {
    new Function("");
    return true;
  } catch {
    return false;
  }
}

export function refuseWithoutCodeGeneration(): void {
  if (!canGenerateCode()) throw new Declined("loops", "it generates code, which is forbidden here");
}

/** Runs a plan as generated code. */
export class LoopSearch implements Search {
  readonly engine = "loops";
  readonly values: Float64Array;
  nodes = 0;
  work = 0;
  private readonly plan: Plan;
  private readonly incumbent: Incumbent | undefined;
  private readonly loops: readonly (Loop | undefined)[];
  private readonly state: State;
  private readonly resume: () => number;
  private readonly workPerIteration: number;
  private isFinished = false;

  constructor(plan: Plan, isCounting: boolean, incumbent?: Incumbent) {
    const { source, printer, slots, loops, workPerIteration } = generate(plan, isCounting);
    this.plan = plan;
    this.incumbent = incumbent;
    this.loops = loops;
    this.values = Float64Array.from(plan.values, (value) => value.min);
    this.workPerIteration = workPerIteration;
    this.state = {
      registers: new Int32Array(3),
      saved: new Float64Array(loops.length),
      firsts: new Float64Array(loops.length),
      lasts: new Float64Array(loops.length),
      words: new Int32Array(slots),
      numbers: new Float64Array(slots),
      values: this.values,
      counted: new Float64Array(1),
      tables: [...printer.tables.keys()].map((table) =>
        (table.every((value) => value === (value | 0)) ? Int32Array : Float64Array).from(table),
      ),
      tests: printer.tests,
      total: 0n,
      costLimit: plan.cost?.max ?? 0,
    };
    const { registers } = this.state;
    const charge = (work: number): void => {
      registers[BUDGET] -= work;
      registers[COMPUTED] += work;
    };
    this.resume = new Function("state", "runtime", source)(this.state, createRuntime(charge));
  }

  get count(): bigint {
    return this.state.total * this.plan.factor;
  }

  get share(): number {
    if (this.isFinished) return 1;
    const { registers, saved, firsts, lasts } = this.state;
    let share = 0;
    for (let depth = Math.min(registers[DEPTH], LOOPS_MEASURED); depth > 0; depth--) {
      const { next, last } = this.loops[depth] as Loop;
      const step = (next.operator === "sum" && next.value) || 1;
      share = last
        ? (saved[depth] - firsts[depth] + step * share) / (lasts[depth] - firsts[depth] + step)
        : 1 - (bitCount(saved[depth]) - share) / bitCount(firsts[depth]);
    }
    return Math.min(Math.max(share || 0, 0), 1);
  }

  run(budget: number): Outcome {
    if (this.isFinished) return "finished";
    const { state } = this;
    const { registers, counted } = state;
    const allowed = Math.ceil(budget / this.workPerIteration);
    if (this.incumbent) state.costLimit = Math.min(state.costLimit, this.incumbent.cost - 1);
    registers[BUDGET] = allowed;
    registers[COMPUTED] = 0;
    const outcome = this.resume();
    const iterations = allowed - registers[BUDGET];
    this.nodes += iterations - registers[COMPUTED];
    this.work += iterations * this.workPerIteration;
    if (counted[0] > 0) state.total += BigInt(counted[0]);
    counted[0] = 0;
    if (outcome === PAUSED) return "paused";
    // With no shown loop there is nothing to resume from, and no second solution.
    this.isFinished = outcome !== FOUND || this.plan.shownLoops === 0;
    if (outcome !== FOUND) return "finished";
    return this.incumbent?.offer(this.values) === false ? "paused" : "solution";
  }
}

export function* startLoops(problem: Problem, goal: Goal, incumbent?: Incumbent): Steps<Search> {
  refuseWithoutCodeGeneration();
  const planned = yield* planLoops(problem, goal);
  yield;
  const unprojected = yield* planUnprojected(problem, goal, planned);
  if (!unprojected) return new LoopSearch(planned.plan, goal === "count", incumbent);
  const factor = goal === "count" ? planned.plan.factor : undefined;
  const domains = problem.shown.map((variable) => problem.variables[variable].domain);
  return new FilteredSearch(new LoopSearch(unprojected, false), problem.shown, factor, domains);
}
