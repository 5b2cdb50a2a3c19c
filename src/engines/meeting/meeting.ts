import { evaluateNodes } from "../../evaluation/evaluate.js";
import { highest, isSingleton, lowest } from "../../model/domain.js";
import { nodesBelow, type Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Incumbent } from "../incumbent.js";
import { FilteredSearch } from "../loops/filtered.js";
import { LoopSearch, refuseWithoutCodeGeneration } from "../loops/loops.js";
import { Declined, type Goal, type Outcome, type Search } from "../search.js";
import { type Halves, WORK_PER_ROW } from "./halves.js";
import { type PlannedHalf, planHalf } from "./planning.js";

/** At 20 bytes each. A half with more rows is tabled a batch at a time, and the other is gone through for each. */
const MOST_ROWS = 2 ** 22;
const WORK_PER_SLICE = 20_000;
const WORK_PER_TEST = 4;

/** Loops whose values are a half's row, and then its keys. */
function loopsOver({ plan, row, keys }: PlannedHalf): LoopSearch {
  return new LoopSearch({ ...plan, values: [...row, ...keys] }, false);
}

/** Of the keys, which are the values from `start` on. */
function hashOf(values: Float64Array, start: number): number {
  let hash = 0;
  for (let index = start; index < values.length; index++)
    hash = Math.imul(hash ^ values[index] ^ Math.imul(values[index] / 2 ** 32, 0x85ebca6b), 0x9e3779b1);
  return hash;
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

  constructor(
    halves: Halves,
    plans: readonly PlannedHalf[],
    isCounting: boolean,
    mostRows: number,
    incumbent?: Incumbent,
  ) {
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

  private *search(plans: readonly PlannedHalf[], capacity: number): Generator<Outcome, void, undefined> {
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
    const source = loopsOver(plans[0]);
    for (let hasMore = true; hasMore; heads.fill(0)) {
      const before = { share: source.share, work: this.work };
      let size = 0;
      while (hasMore && size < capacity) {
        const outcome = this.advance(source);
        hasMore = outcome !== "finished";
        if (outcome === "solution") {
          const hash = hashOf(source.values, shown.length);
          let code = 0;
          for (let index = shown.length - 1; index >= 0; index--)
            code = code * radices[index] + (source.values[index] - least[index]);
          codes[++size] = code;
          hashes[size] = hash;
          links[size] = heads[hash >>> shift];
          heads[hash >>> shift] = size;
        }
        if (this.isPauseDue()) yield "paused";
      }
      const seeker = loopsOver(plans[1]);
      const own = sought.problem.shown;
      const tabling = this.work - before.work;
      const pause = (): Outcome => {
        const spent = this.work - before.work;
        const progress = spent / (tabling + (spent - tabling) / seeker.share) || 0;
        this.share = before.share + (source.share - before.share) * progress;
        return "paused";
      };
      for (let outcome: Outcome = "paused"; size > 0 && outcome !== "finished"; ) {
        outcome = this.advance(seeker);
        const hash = hashOf(seeker.values, own.length);
        for (let row = outcome === "solution" ? heads[hash >>> shift] : 0; row > 0; row = links[row]) {
          if (hashes[row] !== hash) continue;
          for (let index = 0; index < own.length; index++) values[own[index]] = seeker.values[index];
          for (let index = 0, code = codes[row]; index < shown.length; code = Math.floor(code / radices[index++]))
            values[shown[index]] = least[index] + (code % radices[index]);
          evaluateNodes(nodes, tests, values);
          this.work += WORK_PER_ROW + WORK_PER_TEST * tests.length;
          if (spanning.every((id) => values[id] === 1)) {
            if (this.isCounting) this.count++;
            else if (this.incumbent?.offer(values) !== false) yield "solution";
          }
          if (this.isPauseDue()) yield pause();
        }
        if (this.isPauseDue()) yield pause();
      }
    }
  }

  private advance(loops: LoopSearch): Outcome {
    const { work, nodes } = loops;
    const outcome = loops.run(WORK_PER_SLICE);
    this.work += WORK_PER_ROW + loops.work - work;
    this.nodes += loops.nodes - nodes;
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
  const plans = [yield* planHalf(halves.tabled), yield* planHalf(halves.sought)];
  if (plans.some(({ keys }) => keys.some((key) => !key.isExact)))
    throw new Declined("meeting", "its totals are too large");
  const hasHidden = variables.some(({ domain }, id) => !isSingleton(domain) && !shown.includes(id));
  const mayRepeat = hasHidden && (goal === "list" || goal === "count");
  const meeting = new Meeting(halves, plans, goal === "count" && !mayRepeat, mostRows, incumbent);
  return mayRepeat ? new FilteredSearch(meeting, shown, goal === "count" ? 1n : undefined) : meeting;
}
