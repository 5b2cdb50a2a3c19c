// An array of unknowns is filled by one recursive function, which tries each value for one item.
import { nested, noted, type Routine, type Statement } from "../program.js";
import type { Test } from "../puzzle.js";
import { compare, FALSE, fold, is, minus, plus, reachable, TRUE } from "../terms/build.js";
import { always, loopOver, nameOver } from "../terms/spans.js";
import { type Clause, isSame, type Name, type Piece, type Table, type Term, termsOf } from "../terms/term.js";
import { isFixed, mentionsOf, readingsOf, rewriting } from "../terms/walk.js";
import { boundsOf } from "./bounds.js";
import { type Memo, runningTotal, usedValues } from "./memos.js";
import { loopThrough, type Stage } from "./stage.js";
import { isolate, rejections } from "./tests.js";
import { Timing, tighter } from "./timing.js";

const CONTINUE: Statement = { kind: "continue" };
const RETURN: Statement = { kind: "return" };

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

/** An `allDifferent` is tested at every item, on what is placed so far. */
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
  const focus = timing.focus(clauses, timing.momentOf(test));
  return { label: test.label, clauses: focus.clauses, body: focus.change(body) };
}

interface Narrowing {
  readonly statements: Statement[];
  readonly first: Term;
  readonly last: Term;
  /** The tests that are still to be made. */
  readonly left: Test[];
  /** Whether no item is less than the one before it. */
  readonly isAscending: boolean;
}

function narrow(tests: readonly Test[], stage: Stage, item: Term, timing: Timing): Narrowing {
  const { unknown } = stage;
  const ends = { first: unknown.first, last: unknown.last };
  const [declarations, changes, left]: [Statement[], Statement[], Test[]] = [[], [], []];
  let isAscending = false;
  for (const test of tests) {
    const { clauses, label } = test;
    const isolated = clauses.every(({ kind }) => kind === "if") && isolate(test.body, (term) => isSame(term, item));
    const isKnown = isolated && !stage.isAboutBest(test) && timing.isEarlier({ clauses, body: isolated.rest });
    const rule = isolated && isolated.relation === "==" ? "eliminate" : "narrow";
    const bounds = isKnown && !unknown.values && stage.uses(rule) ? boundsOf(isolated) : undefined;
    if (!bounds?.areEnough) left.push(test);
    if (!bounds) continue;

    const around = [...timing.loops, ...clauses];
    const assignments = (["first", "last"] as const).flatMap((end): (Statement & { kind: "assign" })[] => {
      const bound = bounds[end];
      if (!bound) return [];
      const value = tighter(end === "first" ? "max" : "min", ends[end], bound, around);
      if (value === ends[end]) return [];
      if (ends[end] === unknown[end]) {
        const name = nameOver(end, unknown.holder, "state");
        ends[end] = name;
        declarations.push({ kind: "declare", name, value: unknown[end], isMutable: true });
      }
      return [{ kind: "assign", targets: [ends[end]], value }];
    });
    const [one, other] = assignments;
    const merged =
      other && isSame(one.value, other.value) ? [{ ...one, targets: [ends.first, ends.last] }] : assignments;
    if (one) changes.push(...noted(`${rule}: ${label}`, nested(clauses, merged)));
    isAscending ||= bounds.first !== undefined && followsPrevious(bounds.first, clauses, item, timing);
  }
  return { statements: [...declarations, ...changes], ...ends, left, isAscending };
}

function followsPrevious(bound: Term, clauses: readonly Clause[], item: Term, { loops }: Timing): boolean {
  const [{ name, first }] = loops;
  if (loops.length > 1 || item.kind !== "item") return false;
  const gap = minus(bound, { ...item, operands: [plus(name, -1)] });
  const later: Clause[] = [...loops, { kind: "if", condition: compare(">", name, first) }];
  return gap.kind === "number" && gap.value >= 0 && clauses.flatMap(termsOf).every((part) => always(part, later));
}

function capitalised(text: string): string {
  return /^[a-z]/.test(text) ? text[0].toUpperCase() + text.slice(1) : `_${text}`;
}

/** `rest` gives what follows once the array is full. It is told which running totals then hold which sums. */
export function fillArray(stage: Stage, rest: (totals: readonly (readonly [Term, Term])[]) => Statement): Statement {
  const { unknown } = stage;
  const table = unknown.holder as Table;
  const texts = indexTexts(table, stage.tests);
  const loops = table.dimensions.map((ends, level) => loopOver(texts[level], ends));
  const timing = new Timing(table, loops);
  const indices: Name[] = loops.map(({ name }) => name);
  const item: Term = { kind: "item", table, operands: indices };

  const memos: Memo[] = [];
  const current = stage.tests.flatMap((test) => {
    const memo = usedValues(test, unknown, timing) ?? runningTotal(test, unknown, timing);
    if (memo) memos.push(memo);
    return memo?.tests ?? [atCurrent(test, table, timing)];
  });
  const possible = current.filter((test) => reachable([test]).length > 0 && !is(test.body, 1));
  const narrowing = narrow(possible, stage, item, timing);

  const value = nameOver("value", table, "state");
  const byValue = rewriting([table], (part) => (isSame(part, item) ? value : undefined));
  const updates = (which: "add" | "remove"): Statement[] =>
    memos.map(({ [which]: update }) => ({
      ...update,
      targets: update.targets.map(byValue),
      value: byValue(update.value),
    }));
  const isBrief = (test: Test): boolean => test.clauses.every(({ kind }) => kind === "if");
  const brief = narrowing.left.filter((test) => memos.some(({ tests }) => tests.includes(test)) && isBrief(test));
  const others = narrowing.left.filter((test) => !brief.includes(test));
  const fits: Routine = {
    text: "fits",
    note: `Makes each test as soon as the last item of ${table.text} that it reads is placed.`,
    parameters: indices,
    isTest: true,
    body: [
      ...rejections(others, { kind: "return", value: FALSE, isTruth: true }),
      { kind: "return", value: TRUE, isTruth: true },
    ],
  };

  const place: Routine = {
    text: `place${capitalised(table.text)}`,
    note: `Tries each value for one item of ${table.text}, and goes on to the next item.`,
    parameters: indices,
    body: [],
  };
  const onward = (level: number): Statement => {
    const operands = loops.map(({ name, first }, at) => (at < level ? name : at === level ? plus(name, 1) : first));
    return { kind: "run", routine: place, operands };
  };
  const totals = memos.flatMap(({ holds }) => (holds ? [holds] : []));
  const ends = loops.map(({ name, last }, level): Statement => {
    const next = level === 0 ? rest(totals) : onward(level - 1);
    return { kind: "if", condition: compare(">", name, last), body: [next, RETURN] };
  });

  const lastItem: Term = { kind: "item", table, operands: [loops[0].last] };
  const ceiling = narrowing.isAscending ? stage.ceilingOf(lastItem) : undefined;
  const body: Statement[] = [
    ...(ceiling ? [stopAt(value, ceiling)] : []),
    { kind: "assign", targets: [item], value },
    ...rejections(
      brief.map((test) => ({ ...test, body: byValue(test.body) })),
      CONTINUE,
    ),
    ...(others.length > 0 ? [{ kind: "run", routine: fits, operands: indices, otherwise: CONTINUE } as const] : []),
    ...updates("add"),
    onward(loops.length - 1),
    ...updates("remove"),
  ];
  place.body = [...ends, ...narrowing.statements, loopThrough(stage, value, narrowing, body)];
  return { kind: "run", routine: place, operands: loops.map(({ first }) => first) };
}

function stopAt(value: Term, best: Term): Statement {
  const note = "narrow: the items only rise, and the last must beat the best so far";
  return { kind: "if", condition: compare(">=", value, best), body: [{ kind: "break" }], note };
}
