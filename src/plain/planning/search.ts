// The whole search: a stage for each unknown, and what is done with a solution.
import { CONTINUE, type Program, RETURN, type Routine, type Statement } from "../program.js";
import { type Goal, mapOutput, type Output, type Puzzle, printedBy, type Test, type Unknown } from "../puzzle.js";
import { FALSE, fold, helper, not, ONE, TRUE, ZERO } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { always, loopOver, mostTurns } from "../terms/spans.js";
import { isSame, type Name, refuse, type Term } from "../terms/term.js";
import { joined } from "../terms/titles.js";
import { type Mention, mentionsOfPiece, rewriting } from "../terms/walk.js";
import { fillArrays, type Totals } from "./arrays.js";
import { type Elimination, eliminate } from "./elimination.js";
import { bestOf, hopesOf, isBetter } from "./objective.js";
import { orderOf } from "./order.js";
import { checks, computeScalar, loopScalar } from "./scalars.js";
import type { Stage, Uses } from "./stage.js";
import { readLast, tablesIn } from "./steps.js";
import { split } from "./tests.js";

/** Each item of an array is a call on the stack, and each single unknown a level of nesting. */
const MOST_ITEMS = 4000;
const MOST_NESTED = 250;

function itemsOf({ holder }: Unknown): number {
  return holder.kind === "name"
    ? 1
    : mostTurns([{ clauses: holder.dimensions.map((ends) => loopOver("", ends)), body: 0 }]);
}

function routineOf(text: string, body: readonly Statement[]): Statement {
  const [only] = body;
  if (body.length === 1 && only.kind === "run") return only;
  const routine: Routine = { text, parameters: [], body };
  return { kind: "run", routine, operands: [] };
}

/** The stages that go side by side, from `start` to before `end`. */
interface Group {
  readonly start: number;
  readonly end: number;
  /** The tests that wait until all of them are done. */
  readonly closing: Test[];
}

class Planner {
  private readonly goals: readonly Goal[];
  private readonly bests: readonly Name[];
  private readonly better: Test;
  private readonly stages: readonly Stage[];
  private readonly levels: ReadonlyMap<Mention, number>;
  /** The tests that read no unknown. */
  private readonly opening: Test[] = [];
  /** The group of each stage. */
  private readonly groups: readonly Group[];
  private readonly eliminated: Map<Stage, Elimination> = new Map();
  /** The stages from this one on only ask whether there is any way to go on. */
  private readonly deciding: number;
  private readonly mayRepeat: boolean;
  private readonly found: Name = {
    kind: "name",
    text: "found",
    role: "state",
    min: 0,
    max: 1,
    value: FALSE,
    isTruth: true,
  };
  readonly count: Name = { kind: "name", text: "count", role: "state", min: 0, max: Infinity, value: ZERO };

  constructor(
    private readonly puzzle: Puzzle,
    private readonly isCounting: boolean,
    uses: Uses,
  ) {
    this.goals = isCounting ? [] : puzzle.goals;
    this.bests = this.goals.map(bestOf);
    this.better = isBetter(this.goals, this.bests);
    const { groups, deciding, mayRepeat } = orderOf(puzzle, this.goals.length > 0);
    const order = groups.flat();
    this.mayRepeat = mayRepeat;
    this.levels = new Map(order.map(({ holder }, level) => [holder, level]));
    this.groups = groups.flatMap((group) => {
      const start = order.indexOf(group[0]);
      return Array<Group>(group.length).fill({ start, end: start + group.length, closing: [] });
    });
    this.deciding = this.goals.length > 0 ? (this.groups[this.levelOf(this.better)]?.end ?? 0) : deciding;
    const hasOneArray = order.filter(({ holder }) => holder.kind === "table").length === 1;
    this.stages = order.map((unknown, level) => ({
      unknown,
      uses,
      tests: [],
      isInnermost: level === order.length - 1,
      titled: (word) => (hasOneArray ? word : joined(unknown.holder.text, word)),
      proviso: level >= this.deciding ? not(this.found) : undefined,
      isAboutBest: (test) => this.bests.some((best) => mentionsOfPiece(test).has(best)),
      ceilingOf: (term) =>
        this.goals.length === 1 && this.goals[0].sense === "minimize" && isSame(this.goals[0].term, term)
          ? this.bests[0]
          : undefined,
    }));
    const innermost = this.stages.at(-1);
    const latest = innermost?.unknown.holder.kind === "name" ? innermost.tests : this.groups.at(-1)?.closing;
    for (const test of puzzle.tests) this.file(test, uses("test early") ? undefined : latest);
    if (this.goals.length > 0) this.file(this.better);
    const hopes = this.goals.length === 1 && uses("best first") ? hopesOf(this.goals[0], this.bests[0], order) : [];
    for (const hope of hopes) this.file(hope);
    for (const stage of uses("eliminate") ? this.stages.toReversed() : []) {
      const solved = stage.unknown.holder.kind === "name" && eliminate(stage, (test) => this.file(test));
      if (solved) this.eliminated.set(stage, solved);
    }
  }

  search(): Statement {
    const never = this.opening.find(({ clauses, body }) => clauses.length === 0 && constantOf(body) === 0);
    if (never) return routineOf("search", [{ ...RETURN, note: `this can never hold: ${never.label}` }]);
    return routineOf("search", [...checks(this.opening, RETURN), ...this.from(0, RETURN, (term) => term)]);
  }

  private levelOf(test: Test): number {
    return [...mentionsOfPiece(test)].reduce((level, mention) => Math.max(level, this.levels.get(mention) ?? -1), -1);
  }

  private file(whole: Test, into?: Test[]): void {
    for (const test of split(whole)) {
      const isAboutBest = this.bests.some((best) => mentionsOfPiece(test).has(best));
      if (isAboutBest ? this.levelOf(test) >= 0 : !always(test.body, test.clauses))
        (into ?? this.homeOf(test)).push(test);
    }
  }

  /** The tests that are made as soon as this one can be. */
  private homeOf(test: Test): Test[] {
    const level = this.levelOf(test);
    if (level < 0) return this.opening;
    const { start, end, closing } = this.groups[level];
    const members = this.stages.slice(start, end).map(({ unknown }) => unknown.holder);
    const tables = members
      .filter((holder) => holder.kind === "table")
      .filter((table) => tablesIn(test).includes(table));
    if (tables.length < 2) return this.stages[level].tests;
    const owner = readLast(test, tables);
    return owner ? this.stages[start + members.indexOf(owner)].tests : closing;
  }

  /** `byTotals` puts running totals in place of the sums that they hold. */
  private from(level: number, reject: Statement, byTotals: (term: Term) => Term): Statement[] {
    const stage = this.stages[level];
    if (!stage) return this.report(reject, byTotals);
    const { holder } = stage.unknown;
    const note = `one way to set ${holder.text} and what follows is enough`;
    const start: Statement[] =
      level === this.deciding ? [{ kind: "assign", targets: [this.found], value: FALSE, note }] : [];
    const solved = this.eliminated.get(stage);
    if (solved) return [...start, ...computeScalar(stage, solved, reject, this.from(level + 1, reject, byTotals))];
    if (holder.kind === "name") return [...start, ...loopScalar(stage, this.from(level + 1, CONTINUE, byTotals))];
    const { end, closing } = this.groups[level];
    const stages = this.stages.slice(level, end);
    const rest = (totals: Totals): Statement => {
      const holders = totals.length > 0 ? stages.map(({ unknown }) => unknown.holder) : [];
      const change = rewriting(holders, (part) => totals.find(([sum]) => sum === part)?.[1]);
      const body = [...checks(closing, RETURN), ...this.from(end, RETURN, (term) => byTotals(change(term)))];
      return routineOf(end < this.stages.length ? "searchOn" : "report", body);
    };
    return [...start, fillArrays(stages, rest)];
  }

  private report(reject: Statement, byTotals: (term: Term) => Term): Statement[] {
    const goals = this.goals.map(({ term, sense }) => ({ term: byTotals(term), sense }));
    const output: Output = mapOutput(this.puzzle.output, byTotals);
    const statements: Statement[] = [];
    if (this.deciding < this.stages.length) statements.push({ kind: "assign", targets: [this.found], value: TRUE });
    // Unless the innermost loop has just made the whole test, the best so far may have changed since.
    const innermost = this.stages.at(-1);
    const isTested = innermost?.unknown.holder.kind === "name" && innermost.tests.includes(this.better);
    if (goals.length > 0 && !isTested) statements.push(...checks([isBetter(goals, this.bests)], reject));
    for (const [rank, { term }] of goals.entries())
      statements.push({ kind: "assign", targets: [this.bests[rank]], value: term });
    if (this.mayRepeat) {
      const isNew = helper("isNew", fold("list", printedBy(output)));
      statements.push(
        ...checks([{ label: "other unknowns may have led to the same solution", clauses: [], body: isNew }], reject),
      );
    }
    const outcome: Statement = this.isCounting
      ? { kind: "assign", targets: [this.count], sign: "+", value: ONE }
      : { kind: "print", output };
    return [...statements, outcome];
  }
}

export function planProgram(puzzle: Puzzle, isCounting: boolean, uses: Uses): Program {
  const { unknowns, words } = puzzle;
  const singles = unknowns.flatMap(({ holder }) => (holder.kind === "name" ? [holder] : []));
  if (singles.length > MOST_NESTED) refuse(`nest loops for more than ${MOST_NESTED} unknowns; put them in an array`);
  if (unknowns.reduce((items, unknown) => items + itemsOf(unknown), 0) > MOST_ITEMS)
    refuse(`place more than ${MOST_ITEMS} unknowns, since each is a call on the stack`);
  const planner = new Planner(puzzle, isCounting, uses);
  const total: Statement[] = isCounting ? [{ kind: "print", output: { kind: "value", term: planner.count } }] : [];
  return { words, shared: singles.length < unknowns.length ? singles : [], main: [planner.search(), ...total] };
}
