// The whole search: a stage for each unknown, and what is done with a solution.
import type { Program, Routine, Statement } from "../program.js";
import { type Goal, mapOutput, type Output, type Puzzle, printedBy, type Test, type Unknown } from "../puzzle.js";
import { and, compare, FALSE, fold, helper, not, ONE, or, TRUE, ZERO } from "../terms/build.js";
import { always, loopOver, mostTurns } from "../terms/spans.js";
import { isSame, type Name, type Piece, refuse, type Term } from "../terms/term.js";
import { type Mention, mentionsOfPiece, rewriting } from "../terms/walk.js";
import { fillArray } from "./arrays.js";
import { type Elimination, eliminate } from "./elimination.js";
import { checks, computeScalar, loopScalar } from "./scalars.js";
import type { Stage, Uses } from "./stage.js";
import { split } from "./tests.js";

/** Each item of an array is a call on the stack, and each single unknown a level of nesting. */
const MOST_ITEMS = 4000;
const MOST_NESTED = 250;

const BETTER = "better than the best so far";

function itemsOf({ holder }: Unknown): number {
  return holder.kind === "name"
    ? 1
    : mostTurns([{ clauses: holder.dimensions.map((ends) => loopOver("", ends)), body: 0 }]);
}

/** The unknowns of which every item is printed as it is. */
function shownWhole(unknowns: readonly Unknown[], printed: readonly Piece[]): Unknown[] {
  const isWhole = (unknown: Unknown, piece: Piece): boolean => {
    const { clauses, body } = piece;
    if (body.kind !== "item") return body === unknown.holder;
    const isOwnIndex = (index: Term, level: number): boolean => {
      const [loop, ends] = [clauses[level], body.table.dimensions[level]];
      return (
        loop?.kind === "for" && loop.name === index && isSame(loop.first, ends.first) && isSame(loop.last, ends.last)
      );
    };
    return body.table === unknown.holder && body.operands.every(isOwnIndex);
  };
  return unknowns.filter((unknown) => printed.some((piece) => isWhole(unknown, piece)));
}

/** The best value so far of each objective. They begin beyond any value. */
function bestOf({ sense }: Goal): Name {
  return {
    kind: "name",
    text: "best",
    role: "state",
    min: -Infinity,
    max: Infinity,
    beyond: sense === "minimize" ? "above" : "below",
  };
}

function isBetter(goals: readonly Goal[], bests: readonly Name[]): Term {
  return goals.reduceRight((tieBreak: Term, { term, sense }, rank) => {
    const isTied = compare("==", term, bests[rank]);
    return or([compare(sense === "minimize" ? "<" : ">", term, bests[rank]), and([isTied, tieBreak])]);
  }, FALSE);
}

function routineOf(text: string, body: readonly Statement[]): Statement {
  const [only] = body;
  if (body.length === 1 && only.kind === "run") return only;
  const routine: Routine = { text, parameters: [], body };
  return { kind: "run", routine, operands: [] };
}

class Planner {
  private readonly goals: readonly Goal[];
  private readonly bests: readonly Name[];
  private readonly better: Test;
  private readonly stages: readonly Stage[];
  private readonly levels: ReadonlyMap<Mention, number>;
  /** The tests that read no unknown. */
  private readonly opening: Test[] = [];
  /** The tests that wait until every unknown is placed. */
  private readonly closing: Test[] = [];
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
    const printed = printedBy(puzzle.output);
    const shown = this.goals.length > 0 ? puzzle.unknowns : shownWhole(puzzle.unknowns, printed);
    const read = new Set(printed.flatMap((piece) => [...mentionsOfPiece(piece)]));
    const hidden = puzzle.unknowns.filter((unknown) => !shown.includes(unknown));
    const [partly, unread] = [true, false].map((isRead) => hidden.filter(({ holder }) => read.has(holder) === isRead));
    const order = [...puzzle.unknowns.filter((unknown) => !unread.includes(unknown)), ...unread];
    this.mayRepeat = partly.length > 0;
    this.levels = new Map(order.map(({ holder }, level) => [holder, level]));
    this.better = { label: BETTER, clauses: [], body: isBetter(this.goals, this.bests) };
    this.deciding = this.goals.length > 0 ? this.levelOf(this.better) + 1 : order.length - unread.length;
    this.stages = order.map((unknown, level) => ({
      unknown,
      uses,
      tests: [],
      proviso: level >= this.deciding ? not(this.found) : undefined,
      isAboutBest: (test) => this.bests.some((best) => mentionsOfPiece(test).has(best)),
      ceilingOf: (term) =>
        this.goals.length === 1 && this.goals[0].sense === "minimize" && isSame(this.goals[0].term, term)
          ? this.bests[0]
          : undefined,
    }));
    const innermost = this.stages.at(-1);
    const latest = innermost?.unknown.holder.kind === "name" ? innermost.tests : this.closing;
    for (const test of puzzle.tests) this.file(test, uses("test early") ? undefined : latest);
    if (this.goals.length > 0) this.file(this.better);
    for (const stage of uses("eliminate") ? this.stages.toReversed() : []) {
      const solved = stage.unknown.holder.kind === "name" && eliminate(stage, (test) => this.file(test));
      if (solved) this.eliminated.set(stage, solved);
    }
  }

  search(): Statement {
    const reject: Statement = { kind: "return" };
    return routineOf("search", [...checks(this.opening, reject), ...this.from(0, reject, (term) => term)]);
  }

  private levelOf(test: Test): number {
    return [...mentionsOfPiece(test)].reduce((level, mention) => Math.max(level, this.levels.get(mention) ?? -1), -1);
  }

  private file(whole: Test, into?: Test[]): void {
    for (const test of split(whole)) {
      const isAboutBest = this.bests.some((best) => mentionsOfPiece(test).has(best));
      const level = this.levelOf(test);
      if (isAboutBest ? level >= 0 : !always(test.body, test.clauses))
        (into ?? this.stages[level]?.tests ?? this.opening).push(test);
    }
  }

  /** `byTotals` puts running totals in place of the sums that they hold. */
  private from(level: number, reject: Statement, byTotals: (term: Term) => Term): Statement[] {
    const stage = this.stages[level];
    if (!stage) return this.report(reject, byTotals);
    const note = `one way to set ${stage.unknown.holder.text} and what follows is enough`;
    const start: Statement[] =
      level === this.deciding ? [{ kind: "assign", targets: [this.found], value: FALSE, note }] : [];
    const { holder } = stage.unknown;
    const solved = this.eliminated.get(stage);
    if (solved) return [...start, ...computeScalar(stage, solved, reject, this.from(level + 1, reject, byTotals))];
    if (holder.kind === "name")
      return [...start, ...loopScalar(stage, this.from(level + 1, { kind: "continue" }, byTotals))];
    const rest = (totals: readonly (readonly [Term, Term])[]): Statement => {
      const change = rewriting([holder], (part) => totals.find(([sum]) => sum === part)?.[1]);
      const body = this.from(level + 1, { kind: "return" }, (term) => byTotals(change(term)));
      return routineOf(level + 1 < this.stages.length ? "searchOn" : "report", body);
    };
    return [...start, fillArray(stage, rest)];
  }

  private report(reject: Statement, byTotals: (term: Term) => Term): Statement[] {
    const goals = this.goals.map(({ term, sense }) => ({ term: byTotals(term), sense }));
    const output: Output = mapOutput(this.puzzle.output, byTotals);
    const statements = checks(this.closing, reject);
    if (this.deciding < this.stages.length) statements.push({ kind: "assign", targets: [this.found], value: TRUE });
    // Unless the innermost loop has just made the whole test, the best so far may have changed since.
    const innermost = this.stages.at(-1);
    const isTested = innermost?.unknown.holder.kind === "name" && innermost.tests.includes(this.better);
    if (goals.length > 0 && !isTested)
      statements.push(...checks([{ label: BETTER, clauses: [], body: isBetter(goals, this.bests) }], reject));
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
