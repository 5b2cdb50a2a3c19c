// What the search keeps up to date as it fills an array, so as not to go over the earlier items again.
import type { Statement } from "../program.js";
import type { Test, Unknown } from "../puzzle.js";
import { choose, compare, FALSE, linear, minus, not, number, sum, TRUE, ZERO } from "../terms/build.js";
import { always, mostTurns, spanOf } from "../terms/spans.js";
import {
  type Comparison,
  type Ends,
  isSame,
  type Piece,
  type Span,
  type Table,
  type Term,
  termsOf,
} from "../terms/term.js";
import { titleFrom } from "../terms/titles.js";
import { isClosed, isFixed, mentionsOf, rewriting } from "../terms/walk.js";
import type { Stage } from "./stage.js";
import { isolate, unnamed } from "./tests.js";
import type { Timing } from "./timing.js";

const MOST_ENTRIES = 1_000_000;

export interface Memo {
  /** They are about the current item, and read the memo as it is before that is added. */
  readonly tests: readonly Test[];
  readonly add: Statement & { readonly kind: "assign" };
  readonly remove: Statement & { readonly kind: "assign" };
  /** A sum, and what holds it once the array is full. */
  readonly holds?: readonly [Term, Term];
}

interface Share {
  /** Restates a term for the current item. */
  readonly change: (term: Term) => Term;
  readonly groups: readonly Ends[];
  /** The indices of the current item's group. */
  readonly group: readonly Term[];
}

/** The test's own loops choose one of several groups. Where each item of the array adds one term to one group: which. */
function share(test: Test, piece: Piece, timing: Timing): Share | undefined {
  const loops = test.clauses.filter((clause) => clause.kind === "for");
  const clauses = [...test.clauses, ...piece.clauses];
  if (!clauses.every((clause) => termsOf(clause).every(isFixed))) return undefined;
  if (!loops.every((loop) => termsOf(loop).every(isClosed))) return undefined;
  const moment = timing.momentOf({ clauses, body: piece.body });
  const { clauses: left, change } = timing.focus(clauses, moment);
  if (left.length > 0 || !moment.isExact) return undefined;
  return { change, groups: loops, group: loops.map(({ name }) => change(name)) };
}

function tableFor(text: string, dimensions: readonly Ends[], span: Span): Table | undefined {
  const size = dimensions.reduce((most, { first, last }) => most * (spanOf(last).max - spanOf(first).min + 1), 1);
  return size > MOST_ENTRIES ? undefined : { kind: "table", text, role: "state", dimensions, ...span };
}

/** The ends of a term's values, in terms of the model's constants where it is a sum. */
function endsOf(term: Term, unknown: Unknown, timing: Timing): Ends {
  const { operands, weights, offset } = linear(term);
  const parts = operands.map((operand): Ends => {
    if (isClosed(operand)) return { first: operand, last: operand };
    if (operand.kind === "item" && operand.table === unknown.holder) return unknown;
    const { min, max } = spanOf(operand);
    return timing.loops.find(({ name }) => name === operand) ?? { first: number(min), last: number(max) };
  });
  const end = (isLast: boolean): Term =>
    sum(
      parts.map(({ first, last }, at) => (weights[at] > 0 === isLast ? last : first)),
      weights,
      offset,
    );
  return { first: end(false), last: end(true) };
}

/** For an `allDifferent`: which values are taken. */
export function usedValues(test: Test, { unknown, titled }: Stage, timing: Timing): Memo | undefined {
  const { body, label } = test;
  if (body.kind !== "fold" || body.folding !== "distinct" || body.pieces.length > 1) return undefined;
  const shared = share(test, body.pieces[0], timing);
  if (!shared) return undefined;
  const value = shared.change(body.pieces[0].body);
  const { min, max } = spanOf(value);
  if (!(max - min < MOST_ENTRIES)) return undefined;
  const table = tableFor(
    titleFrom(label, "used") ?? titled("used"),
    [...shared.groups, endsOf(value, unknown, timing)],
    { min: 0, max: 1 },
  );
  if (!table) return undefined;
  const flag: Term = { kind: "item", table: { ...table, isTruth: true }, operands: [...shared.group, value] };
  return {
    tests: [{ label, clauses: [], body: not(flag) }],
    add: { kind: "assign", targets: [flag], value: TRUE },
    remove: { kind: "assign", targets: [flag], value: FALSE },
  };
}

/** How many terms of a sum come after the current item's, if one loop goes through them in the order of the array. */
function termsLeft({ clauses }: Piece, { change, group }: Share, timing: Timing): Term | undefined {
  const [loop, other] = clauses;
  if (other || loop.kind !== "for" || !isClosed(loop.last)) return undefined;
  const index = timing.loops.find(({ name }) => name === change(loop.name))?.name;
  return index && !group.some((part) => mentionsOf(part).has(index)) ? minus(loop.last, index) : undefined;
}

/** A sum's last filters, if unknowns decide them, become part of its term: one that is left out adds 0. */
function unfiltered(piece: Piece): Piece {
  const last = piece.clauses.at(-1);
  if (last?.kind !== "if" || isFixed(last.condition)) return piece;
  return unfiltered({ clauses: piece.clauses.slice(0, -1), body: choose(last.condition, piece.body, ZERO) });
}

/** For a sum with a bound: its total so far, which may already be too much, or too little for the rest to make up. */
export function runningTotal(test: Test, { unknown, titled }: Stage, timing: Timing): Memo | undefined {
  const { label, clauses } = test;
  const bound = isolate(test.body, (term) => mentionsOf(term).has(unknown.holder));
  const whole = bound && unnamed(bound.subject);
  if (!bound || whole?.kind !== "fold" || whole.folding !== "sum" || bound.relation === "!=") return undefined;
  const piece = unfiltered(whole.pieces[0]);
  const shared = mostTurns([piece]) > 1 ? share(test, piece, timing) : undefined;
  const hasTerms = piece.clauses.every(
    (clause, at) =>
      clause.kind === "for" &&
      always(compare("<=", clause.first, clause.last), [...clauses, ...piece.clauses.slice(0, at)]),
  );
  const end = shared && hasTerms ? timing.momentOf(test) : undefined;
  if (!shared || !end?.isExact) return undefined;
  const left = termsLeft(piece, shared, timing);
  const { min, max } = spanOf(piece.body);
  if (!left && (min < 0 || bound.relation.startsWith(">"))) return undefined;

  const table = tableFor(titleFrom(label, "total") ?? titled("total"), shared.groups, spanOf(whole));
  if (!table) return undefined;
  const text = bound.subject.kind === "call" ? `${bound.subject.text}SoFar` : table.text;
  const total: Term =
    shared.groups.length > 0
      ? { kind: "item", table, operands: shared.group }
      : { kind: "name", text, role: "state", value: ZERO, ...spanOf(whole) };
  const value = shared.change(piece.body);
  /** What the sum comes to, if each term that is left is `each`. */
  const ending = (each: number): Term => {
    // As a product, what is left stays in one piece when like terms are gathered.
    const rest: Term = left && each !== 0 ? { kind: "*", operands: [number(Math.abs(each)), left] } : ZERO;
    return sum([total, value, rest], [1, 1, Math.sign(each)]);
  };
  const side = (relation: Comparison, each: number): Term => {
    if (bound.relation === "==")
      return compare(relation, sum([ending(each)], [bound.weight]), shared.change(bound.rest));
    const replace = rewriting([unknown.holder], (part) => (isSame(part, bound.subject) ? ending(each) : undefined));
    return shared.change(replace(test.body));
  };
  const tests: Test[] = [];
  if (!bound.relation.startsWith(">")) tests.push({ label, clauses: [], body: side("<=", min) });
  if (!bound.relation.startsWith("<"))
    tests.push({ label, clauses: left ? [] : timing.focus(clauses, end).clauses, body: side(">=", max) });
  return {
    tests,
    add: { kind: "assign", targets: [total], sign: "+", value },
    remove: { kind: "assign", targets: [total], sign: "-", value },
    holds: shared.groups.length === 0 ? [whole, total] : undefined,
  };
}
