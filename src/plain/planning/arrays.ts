// An array of unknowns is filled by one recursive function, which tries each value for one item.
import { CONTINUE, RETURN, type Routine, type Statement } from "../program.js";
import type { Test } from "../puzzle.js";
import { compare, FALSE, fold, helper, is, minus, plus, reachable, TRUE } from "../terms/build.js";
import { constantOf, endOf } from "../terms/evaluate.js";
import { always, loopOver, nameOver } from "../terms/spans.js";
import {
  type Clause,
  type Ends,
  isSame,
  type Name,
  type Piece,
  type Table,
  type Term,
  termsOf,
} from "../terms/term.js";
import { joined } from "../terms/titles.js";
import { isFixed, mentionsOf, readingsOf, rewriting, substitution } from "../terms/walk.js";
import { type Memo, runningTotal, usedValues } from "./memos.js";
import { narrow } from "./narrowing.js";
import { loopThrough, type Stage } from "./stage.js";
import { tablesIn } from "./steps.js";
import { rejections } from "./tests.js";
import { Timing } from "./timing.js";

/** Sums, each with the running total that holds it once the arrays are full. */
export type Totals = readonly (readonly [Term, Term])[];

/** Where an item has more values than this, a test of one particular item is worth making into the ends of its loop. */
const MOST_TRIED_IN_VAIN = 16;

/** The names that the model gives to the array's indices, where it gives any. */
function indexTexts(table: Table, tests: readonly Test[]): string[] {
  const readings = tests.slice(0, 50).flatMap(({ body }) => readingsOf(table, body));
  const texts: string[] = [];
  for (const level of table.dimensions.keys()) {
    const names = readings.map(({ body }) => body[level]).filter((index) => index.kind === "name");
    const free = names.filter(({ role, text }) => role === "index" && text !== "" && !texts.includes(text));
    texts.push((table.dimensions.length === 1 ? free.at(-1) : free[0])?.text ?? "");
  }
  return texts;
}

/** Where placing an item settles at most one of the values that must differ, that one is compared with those before it. */
function againstEarlier({ label, clauses }: Test, piece: Piece, timing: Timing): Test | undefined {
  const all = [...clauses, ...piece.clauses];
  const moment = timing.momentOf({ clauses: all, body: piece.body });
  const { clauses: now, change } = timing.focus(all, moment);
  const namesOf = (some: readonly Clause[]): Term[] =>
    some.flatMap((clause) => (clause.kind === "if" ? [] : clause.name));
  const [left, own] = [namesOf(now), namesOf(piece.clauses)];
  if (own.some((name) => left.includes(name)) || !namesOf(clauses).every((name) => left.includes(name)))
    return undefined;
  const earlier = timing.past(piece.clauses, moment, now, "<");
  return { label, clauses: [...now, ...earlier], body: compare("!=", piece.body, change(piece.body)) };
}

/** A test is made at the last item that it reads. */
function whole(test: Test, table: Table, timing: Timing): Test {
  const moment = timing.momentOf(test);
  const { clauses, change } = timing.focus(test.clauses, moment);
  const [operands, other] = moment.items;
  const isParticular = !other && test.clauses.length === 0 && table.max - table.min > MOST_TRIED_IN_VAIN;
  const asCurrent = rewriting(isParticular ? [table] : [], (part) =>
    isSame(part, { kind: "item", table, operands }) ? { kind: "item", table, operands: timing.current } : undefined,
  );
  const isComparison =
    test.body.kind !== "call" && "operands" in test.body && test.body.operands.some((side) => side.kind === "item");
  return { label: test.label, clauses, body: change(isComparison ? asCurrent(test.body) : test.body) };
}

/** `runs` on the cells that are placed so far, if they are placed in their order. */
function runsSoFar({ label, clauses, body }: Test, table: Table, timing: Timing): Test | undefined {
  const [row, lengths] = body.kind === "helper" && body.name === "isInRuns" ? body.operands : [];
  const [cell, other] = row?.kind === "fold" ? row.pieces : [];
  const [loop, inner] = cell?.clauses ?? [];
  if (other || inner || loop?.kind !== "for" || mentionsOf(lengths).has(table)) return undefined;
  if (!always(compare("<=", loop.first, loop.last), clauses)) return undefined;
  const all = [...clauses, loop];
  const { clauses: now, change } = timing.focus(all, timing.momentOf({ clauses: all, body: cell.body }));
  const reached = change(loop.name);
  const placed = { ...loopOver("", loop), first: change(loop.first), last: reached };
  const item = change(substitution([loop.name], [placed.name])(cell.body));
  if (!timing.isEarlier({ clauses: [...now, { ...placed, last: plus(reached, -1) }], body: item })) return undefined;
  const soFar = fold("list", [{ clauses: [placed], body: item }]);
  return { label, clauses: now, body: helper("isInRuns", soFar, change(lengths), minus(change(loop.last), reached)) };
}

/** An `allDifferent` is tested at every item, on what is placed so far, and so are `runs`. */
function atCurrent(test: Test, table: Table, timing: Timing): Test {
  const { body, clauses } = test;
  const isKnown = body.kind === "fold" && body.pieces.every((piece) => piece.clauses.flatMap(termsOf).every(isFixed));
  if (body.kind === "fold" && body.folding === "distinct" && isKnown) {
    const paired = body.pieces.length === 1 && againstEarlier(test, body.pieces[0], timing);
    if (paired) return paired;
    const placed = body.pieces.map((piece) => {
      if (!mentionsOf(piece.body).has(table)) return piece;
      const moment = timing.momentOf({ clauses: [...clauses, ...piece.clauses], body: piece.body });
      return { clauses: timing.past(piece.clauses, moment, clauses, "<="), body: piece.body };
    });
    return { ...test, body: fold("distinct", placed) };
  }
  return runsSoFar(test, table, timing) ?? whole(test, table, timing);
}

/** The function that fills one array. */
class Filling {
  readonly routine: Routine;
  readonly totals: Totals;
  private readonly table: Table;
  private readonly timing: Timing;
  private readonly memos: Memo[] = [];
  private readonly tests: readonly Test[];

  /** `group` are the arrays that are filled side by side, this one among them. */
  constructor(
    private readonly stage: Stage,
    group: readonly Table[],
  ) {
    const table = stage.unknown.holder as Table;
    const texts = indexTexts(table, stage.tests);
    const loops = table.dimensions.map((ends, level) => loopOver(texts[level], ends));
    const timing = new Timing(table, loops);
    const current = stage.tests.flatMap((test) => {
      if (tablesIn(test).some((other) => other !== table && group.includes(other))) return [whole(test, table, timing)];
      const memo = usedValues(test, stage, timing) ?? runningTotal(test, stage, timing);
      if (memo) this.memos.push(memo);
      return memo?.tests ?? [atCurrent(test, table, timing)];
    });
    [this.table, this.timing] = [table, timing];
    this.tests = current.filter((test) => reachable([test]).length > 0 && !is(test.body, 1));
    this.totals = this.memos.flatMap(({ holds }) => (holds ? [holds] : []));
    const note = `Tries each value for one item of ${table.text}, and goes on to the next item.`;
    this.routine = { text: joined("place", table.text), note, parameters: loops.map(({ name }) => name), body: [] };
  }

  get row(): Name {
    return this.routine.parameters[0];
  }

  /** Goes to the first item of a row. */
  begin(row: Term): Statement {
    return {
      kind: "run",
      routine: this.routine,
      operands: [row, ...this.timing.loops.slice(1).map(({ first }) => first)],
    };
  }

  /** `rows` are those of the whole group. `afterRow` is done after each of them, and `afterAll` at the end, if it is this one's to do. */
  define(rows: Ends, afterRow: Statement, afterAll: Statement | undefined): void {
    const { loops } = this.timing;
    const onward = (level: number): Statement => {
      const operands = loops.map(({ name, first }, at) => (at < level ? name : at === level ? plus(name, 1) : first));
      return level === 0 ? afterRow : { kind: "run", routine: this.routine, operands };
    };
    const leave = (condition: Term, next: Statement): Statement => ({ kind: "if", condition, body: [next, RETURN] });
    const exits = afterAll ? [leave(compare(">", this.row, rows.last), afterAll)] : [];
    for (const [end, relation] of [
      ["first", "<"],
      ["last", ">"],
    ] as const)
      if (endOf(loops[0][end]) !== endOf(rows[end]))
        exits.push(leave(compare(relation, this.row, loops[0][end]), afterRow));
    for (const [level, { name, last }] of loops.entries())
      if (level > 0) exits.push(leave(compare(">", name, last), onward(level - 1)));
    this.routine.body = [...exits, ...this.tryValues(onward(loops.length - 1))];
  }

  private tryValues(onward: Statement): Statement[] {
    const { stage, table, timing, memos } = this;
    const item: Term = { kind: "item", table, operands: timing.current };
    const narrowing = narrow(this.tests, stage, item, timing);
    const value = nameOver("value", table, "state");
    const byValue = rewriting([table], (part) => (isSame(part, item) ? value : undefined));
    const updates = (which: "add" | "remove"): Statement[] => {
      const all = memos.map(({ [which]: one }) => ({
        ...one,
        targets: one.targets.map(byValue),
        value: byValue(one.value),
      }));
      const flags = all.filter(({ sign }) => !sign);
      const together = flags.slice(0, 1).map((flag) => ({ ...flag, targets: flags.flatMap(({ targets }) => targets) }));
      return [...together, ...all.filter(({ sign }) => sign)];
    };
    const byMemo = narrowing.left.filter((test) => memos.some(({ tests }) => tests.includes(test)) && isBrief(test));
    const lastItem: Term = { kind: "item", table, operands: [timing.loops[0].last] };
    const ceiling = narrowing.isAscending ? stage.ceilingOf(lastItem) : undefined;
    const others = narrowing.left.filter((test) => !byMemo.includes(test));
    const final = others.filter((test) => isBrief(test) && this.isAtVeryEnd(test));
    const body: Statement[] = [
      ...(ceiling ? [stopAt(value, ceiling)] : []),
      { kind: "assign", targets: [item], value },
      ...rejections(
        byMemo.map((test) => ({ ...test, body: byValue(test.body) })),
        CONTINUE,
        "test early: ",
      ),
      ...this.checks(others.filter((test) => !final.includes(test))),
      // The report, which comes next, compares with the best so far.
      ...rejections(
        final.filter((test) => !stage.isAboutBest(test)),
        CONTINUE,
      ),
      ...updates("add"),
      onward,
      ...updates("remove"),
    ];
    return [...narrowing.statements, loopThrough(stage, value, narrowing, body)];
  }

  /** Whether a test is made only at the last item of the last array, where it is no longer early. */
  private isAtVeryEnd({ clauses }: Test): boolean {
    const conditions = clauses.flatMap((clause) => (clause.kind === "if" ? [clause.condition] : []));
    const fixes = (condition: Term, name: Name, value: Term): boolean =>
      condition.kind === "==" && condition.operands[0] === name && constantOf(condition.operands[1]) === endOf(value);
    return (
      this.stage.isInnermost &&
      this.timing.loops.every(({ name, last }) => conditions.some((condition) => fixes(condition, name, last)))
    );
  }

  /** Tests with loops of their own cannot skip a value from within them, so they get a function. */
  private checks(tests: readonly Test[]): Statement[] {
    if (tests.every(isBrief)) return rejections(tests, CONTINUE, "test early: ");
    const { parameters } = this.routine;
    const answer = (value: Term): Statement => ({ kind: "return", value, isTruth: true });
    const fits: Routine = {
      text: this.stage.titled("fits"),
      note: `test early: each test is made as soon as the last item of ${this.table.text} that it reads is placed`,
      parameters,
      isTest: true,
      body: [...rejections(tests, answer(FALSE)), answer(TRUE)],
    };
    return [{ kind: "run", routine: fits, operands: parameters, otherwise: CONTINUE }];
  }
}

function isBrief({ clauses }: Test): boolean {
  return clauses.every(({ kind }) => kind === "if");
}

function stopAt(value: Term, best: Term): Statement {
  const note = "narrow: the items only rise, and the last must beat the best so far";
  return { kind: "if", condition: compare(">=", value, best), body: [{ kind: "break" }], note };
}

/** Fills one array, or several side by side. `rest` gives what follows once they are full. */
export function fillArrays(stages: readonly Stage[], rest: (totals: Totals) => Statement): Statement {
  const tables = stages.map(({ unknown }) => unknown.holder as Table);
  const fillings = stages.map((stage) => new Filling(stage, tables));
  const outermost = (end: "first" | "last", sign: number): Term =>
    tables
      .map(({ dimensions }) => dimensions[0][end])
      .reduce((one, other) => (sign * endOf(other) > sign * endOf(one) ? other : one));
  const rows = { first: outermost("first", -1), last: outermost("last", 1) };
  const afterAll = rest(fillings.flatMap(({ totals }) => totals));
  for (const [position, filling] of fillings.entries()) {
    const afterRow = fillings[position + 1]?.begin(filling.row) ?? fillings[0].begin(plus(filling.row, 1));
    filling.define(rows, afterRow, position === 0 ? afterAll : undefined);
  }
  return fillings[0].begin(rows.first);
}
