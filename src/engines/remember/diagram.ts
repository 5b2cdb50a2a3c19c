// With every table kept, the solutions are numbered, and any one can be found from its number: from the last stage back,
// the steps into a state share out its ways among them.
import { type Domain, exactSizeOf, lowest } from "../../model/domain.js";
import type { Steps } from "../../model/steps.js";
import { type Meter, Transitions } from "./pass.js";
import type { Plan } from "./plan.js";
import { MOST_BYTES } from "./sweep.js";
import { StateTable } from "./table.js";

const WORK_PER_PAUSE = 200_000;
const TRACES_PER_PAUSE = 4096;

/** A solution that is known from some stage on. */
interface Trace {
  readonly values: Float64Array;
  /** Its state before that stage, and its number among the ways to reach that state. */
  entry: number;
  rank: bigint;
}

/** The traces in one state that have not found their step into it, by falling rank; and the ways of the steps so far. */
interface Waiting {
  readonly traces: Trace[];
  passed: bigint;
}

function memberAt(domain: Domain, rank: bigint): number {
  let rest = rank;
  for (let index = 0; ; index += 2) {
    const size = exactSizeOf(domain.slice(index, index + 2));
    if (rest < size) return Number(BigInt(domain[index]) + rest);
    rest -= size;
  }
}

export class Diagram {
  private readonly plan: Plan;
  private readonly meter: Meter = { work: 0, nodes: 0 };
  private readonly transitions: Transitions;
  /** The states before each stage, and after the last. */
  private readonly tables: StateTable[] = [StateTable.initial()];
  private workAtPause = 0;

  private constructor(plan: Plan) {
    this.plan = plan;
    this.transitions = new Transitions(plan, this.meter);
  }

  /** Undefined if solutions may repeat, or if it takes more than `mostWork`, or than the memory. */
  static *of(plan: Plan, mostWork: number): Steps<Diagram | undefined> {
    if (plan.mayRepeat) return undefined;
    const diagram = new Diagram(plan);
    const { tables, transitions, meter } = diagram;
    let bytes = 0;
    for (const index of plan.stages.keys()) {
      const from = tables[index];
      const pass = transitions.pass(index, from);
      const next = new StateTable(pass.transition.key.length);
      while (!pass.isDone) {
        pass.advance(WORK_PER_PAUSE, (key, entry) => {
          next.addWays(next.enter(key), from, entry);
          return true;
        });
        // A table doubles as it grows.
        if (meter.work > mostWork || bytes + 2 * next.bytes > MOST_BYTES) return undefined;
        if (diagram.isPauseDue()) yield;
      }
      bytes += next.bytes;
      tables.push(next);
    }
    return diagram;
  }

  /** Each variable's value in the solutions with these numbers, which are below the count. */
  *solutionsAt(ranks: readonly bigint[]): Steps<Float64Array[]> {
    const { plan } = this;
    const { variables } = plan.problem;
    const least = Float64Array.from(variables, ({ domain }) => lowest(domain));
    const traces: Trace[] = [];
    for (let rank of ranks) {
      const values = least.slice();
      for (const id of plan.free) {
        const size = exactSizeOf(variables[id].domain);
        values[id] = memberAt(variables[id].domain, rank % size);
        rank /= size;
      }
      if (traces.push({ values, entry: 0, rank }) % TRACES_PER_PAUSE === 0) yield;
    }
    for (let index = plan.stages.length - 1; index >= 0; index--) yield* this.stepBack(index, traces);
    for (const { values } of traces) plan.restore(values);
    return traces.map(({ values }) => values);
  }

  private *stepBack(index: number, traces: readonly Trace[]): Steps<void> {
    const [from, to] = [this.tables[index], this.tables[index + 1]];
    const { variable } = this.plan.stages[index];
    const waiting = new Map<number, Waiting>();
    for (const [position, trace] of traces.toSorted((left, right) => Number(right.rank - left.rank)).entries()) {
      if (!waiting.get(trace.entry)?.traces.push(trace)) waiting.set(trace.entry, { traces: [trace], passed: 0n });
      if ((position + 1) % TRACES_PER_PAUSE === 0) yield;
    }
    const pass = this.transitions.pass(index, from);
    while (waiting.size > 0 && !pass.isDone) {
      pass.advance(WORK_PER_PAUSE, (key, entry, value) => {
        const target = to.find(key);
        const queue = waiting.get(target);
        if (!queue) return true;
        const start = queue.passed;
        queue.passed += from.waysOf(entry);
        for (let trace = queue.traces.at(-1); trace && trace.rank < queue.passed; trace = queue.traces.at(-1)) {
          trace.values[variable] = value;
          trace.entry = entry;
          trace.rank -= start;
          queue.traces.pop();
        }
        if (queue.traces.length === 0) waiting.delete(target);
        return waiting.size > 0;
      });
      if (this.isPauseDue()) yield;
    }
  }

  private isPauseDue(): boolean {
    const isDue = this.meter.work - this.workAtPause >= WORK_PER_PAUSE;
    if (isDue) this.workAtPause = this.meter.work;
    return isDue;
  }
}
