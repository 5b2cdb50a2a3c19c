import { evaluateNodes } from "../../evaluation/evaluate.js";
import { highest, isSingleton, lowest } from "../../model/domain.js";
import { type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Incumbent } from "../incumbent.js";
import { FilteredSearch } from "../loops/filtered.js";
import { LoopSearch, refuseWithoutCodeGeneration } from "../loops/loops.js";
import type { Plan } from "../loops/plan.js";
import { planLoops } from "../loops/planning/planner.js";
import { Declined, type Goal, type Outcome, type Search } from "../search.js";
import { type Half, type Halves, WORK_PER_ROW } from "./halves.js";

/** At 20 bytes each. A half with more rows is tabled a batch at a time, and the other is gone through for each. */
const MOST_ROWS = 2 ** 22;
const WORK_PER_SLICE = 20_000;

/** Goes through the rows of one half, and puts each in `values`. */
class Rows {
  /** Of the latest row's keys. */
  hash = 0;
  readonly loops: LoopSearch;
  private readonly half: Half;
  private readonly values: Float64Array;
  private readonly operations: readonly NodeId[];

  constructor(half: Half, plan: Plan, values: Float64Array) {
    const { nodes, variables } = half.problem;
    const terms = half.keys.flatMap(({ operands }) => operands);
    this.loops = new LoopSearch(plan, false);
    this.half = half;
    this.values = values;
    this.operations = nodesBelow(nodes, terms).filter((id) => id >= variables.length);
  }

  next(): Outcome {
    const { loops, values } = this;
    const { problem, keys } = this.half;
    const outcome = loops.run(WORK_PER_SLICE);
    if (outcome !== "solution") return outcome;
    for (const id of problem.shown) values[id] = loops.values[id];
    evaluateNodes(problem.nodes, this.operations, values);
    let hash = 0;
    for (const { operands, weights, offset } of keys) {
      let total = offset;
      for (let index = 0; index < operands.length; index++) total += weights[index] * values[operands[index]];
      hash = Math.imul(hash ^ total ^ Math.imul(total / 2 ** 32, 0x85ebca6b), 0x9e3779b1);
    }
    this.hash = hash;
    return outcome;
  }
}

/** Rows with equal hashes are only candidates: the evaluator tests every condition that spans the halves. */
class Meeting implements Search {
  readonly engine = "meeting";
  /** By node. */
  readonly values: Float64Array;
  nodes = 0;
  work = 0;
  count = 0n;
  share = 0;
  private readonly halves: Halves;
  private readonly isCounting: boolean;
  private readonly incumbent: Incumbent | undefined;
  private readonly outcomes: Generator<Outcome, void, undefined>;
  private pauseAt: number = WORK_PER_SLICE;

  constructor(halves: Halves, plans: readonly Plan[], isCounting: boolean, mostRows: number, incumbent?: Incumbent) {
    const { nodes, variables } = halves.tabled.problem;
    this.values = Float64Array.from(nodes, (_, id) => (id < variables.length ? lowest(variables[id].domain) : 0));
    this.halves = halves;
    this.isCounting = isCounting;
    this.incumbent = incumbent;
    this.outcomes = this.search(plans, Math.min(halves.tabled.size, mostRows));
  }

  run(): Outcome {
    return this.outcomes.next().value ?? "finished";
  }

  private *search(plans: readonly Plan[], capacity: number): Generator<Outcome, void, undefined> {
    const { values, halves } = this;
    const { tabled, sought, spanning } = halves;
    const { nodes, variables, shown } = tabled.problem;
    const tests = nodesBelow(nodes, spanning).filter((id) => id >= variables.length);
    const least = shown.map((id) => lowest(variables[id].domain));
    const radices = shown.map((id, index) => highest(variables[id].domain) - least[index] + 1);
    // Rows are numbered from 1, and chained by the high bits of their hashes. A row's values are the digits of its code.
    const shift = Math.clz32(capacity);
    const heads = new Int32Array(2 ** (32 - shift));
    const [links, hashes] = [new Int32Array(capacity + 1), new Int32Array(capacity + 1)];
    const codes = new Float64Array(capacity + 1);
    const source = new Rows(tabled, plans[0], values);
    for (let hasMore = true; hasMore; heads.fill(0)) {
      const before = source.loops.share;
      let size = 0;
      while (hasMore && size < capacity) {
        const outcome = this.advance(source);
        hasMore = outcome !== "finished";
        if (outcome === "solution") {
          codes[++size] = shown.reduceRight(
            (code, id, index) => code * radices[index] + (values[id] - least[index]),
            0,
          );
          hashes[size] = source.hash;
          links[size] = heads[source.hash >>> shift];
          heads[source.hash >>> shift] = size;
        }
        if (this.isPauseDue()) yield "paused";
      }
      const seeker = new Rows(sought, plans[1], values);
      for (let outcome: Outcome = "paused"; size > 0 && outcome !== "finished"; ) {
        outcome = this.advance(seeker);
        for (let row = outcome === "solution" ? heads[seeker.hash >>> shift] : 0; row > 0; row = links[row]) {
          if (hashes[row] !== seeker.hash) continue;
          for (let index = 0, code = codes[row]; index < shown.length; code = Math.floor(code / radices[index++]))
            values[shown[index]] = least[index] + (code % radices[index]);
          evaluateNodes(nodes, tests, values);
          this.work += WORK_PER_ROW + 3 * tests.length;
          if (spanning.every((id) => values[id] === 1)) {
            if (this.isCounting) this.count++;
            else if (this.incumbent?.offer(values) !== false) yield "solution";
          }
          if (this.isPauseDue()) yield "paused";
        }
        if (!this.isPauseDue()) continue;
        this.share = before + (source.loops.share - before) * seeker.loops.share;
        yield "paused";
      }
    }
  }

  private advance(rows: Rows): Outcome {
    const { work, nodes } = rows.loops;
    const outcome = rows.next();
    this.work += WORK_PER_ROW + rows.loops.work - work;
    this.nodes += rows.loops.nodes - nodes;
    return outcome;
  }

  private isPauseDue(): boolean {
    const isDue = this.work >= this.pauseAt;
    if (isDue) this.pauseAt = this.work + WORK_PER_SLICE;
    return isDue;
  }
}

export function* startMeeting(
  { variables, shown }: Problem,
  halves: Halves,
  goal: Goal,
  incumbent?: Incumbent,
  mostRows: number = MOST_ROWS,
): Steps<Search> {
  refuseWithoutCodeGeneration();
  const domains = halves.tabled.problem.shown.map((id) => variables[id].domain);
  if (!Number.isSafeInteger(domains.reduce((codes, domain) => codes * (highest(domain) - lowest(domain) + 1), 1)))
    throw new Declined("meeting", "its rows are too long");
  const plans: Plan[] = [];
  for (const { problem } of [halves.tabled, halves.sought]) plans.push((yield* planLoops(problem, "list")).plan);
  const hasHidden = variables.some(({ domain }, id) => !isSingleton(domain) && !shown.includes(id));
  const mayRepeat = hasHidden && (goal === "list" || goal === "count");
  const meeting = new Meeting(halves, plans, goal === "count" && !mayRepeat, mostRows, incumbent);
  return mayRepeat ? new FilteredSearch(meeting, shown, goal === "count" ? 1n : undefined) : meeting;
}
