// Bounds on terms, and what follows from them or from trying every turn of the loops around a term.
import { holds } from "./build.js";
import { attempt, constantOf, Evaluator } from "./evaluate.js";
import { HELPERS, magnitudeOf } from "./helpers.js";
import {
  type Clause,
  type Comparison,
  type Ends,
  isComparison,
  isSame,
  type Name,
  type Piece,
  type Role,
  type Span,
  type Term,
  type TermOf,
  termsOf,
} from "./term.js";
import { isClosed, isFixed, type Mention, mentionsOf } from "./walk.js";

const TRUTH: Span = { min: 0, max: 1 };
const spans: WeakMap<Term, Span> = new WeakMap();

export function hull(parts: readonly Span[]): Span {
  if (parts.length === 0) return { min: 0, max: 0 };
  return parts.reduce((left, right) => ({ min: Math.min(left.min, right.min), max: Math.max(left.max, right.max) }));
}

function point(value: number): Span {
  return { min: value, max: value };
}

function product(left: Span, right: Span): Span {
  // Zero times an infinite bound is zero.
  return hull([left.min, left.max].flatMap((one) => [right.min, right.max].map((other) => point(one * other || 0))));
}

/** Bounds on its values, wherever it has one. */
export function spanOf(term: Term): Span {
  if (term.kind === "number") return point(term.value);
  if (term.kind === "name") return term;
  let span = spans.get(term);
  if (!span) {
    const value = isClosed(term) ? constantOf(term) : undefined;
    span = value === undefined ? computeSpan(term) : point(value);
    spans.set(term, span);
  }
  return span;
}

function computeSpan(term: Exclude<Term, { kind: "number" | "name" }>): Span {
  if (term.kind === "fold") return foldSpan(term);
  if (term.kind === "item") return term.table;
  if (term.kind === "call") return spanOf(term.body);
  const parts = term.operands.map(spanOf);
  const [left, right] = parts;
  if (isComparison(term.kind)) return comparisonSpan(term.kind, left, right);
  const across = (low: typeof Math.min, high: typeof Math.min): Span =>
    parts.reduce((one, other) => ({ min: low(one.min, other.min), max: high(one.max, other.max) }));
  switch (term.kind) {
    case "sum":
      return parts
        .map((part, position) => product(part, point(term.weights[position])))
        .reduce((one, other) => ({ min: one.min + other.min, max: one.max + other.max }), point(term.offset));
    case "helper":
      return HELPERS[term.name]?.span?.(...parts) ?? TRUTH;
    case "*":
      return product(left, right);
    case "div":
    case "/": {
      if (right.min < 0) return { min: -magnitudeOf(left), max: magnitudeOf(left) };
      const divisors = [Math.max(1, right.min), Math.max(1, right.max)];
      return hull(divisors.flatMap((by) => [left.min, left.max].map((end) => point(Math.trunc(end / by) || 0))));
    }
    case "%": {
      const most = Math.max(0, magnitudeOf(right) - 1);
      return { min: Math.max(-most, Math.min(0, left.min)), max: Math.min(most, Math.max(0, left.max)) };
    }
    case "min":
    case "and":
    case "guarded":
      return across(Math.min, Math.min);
    case "max":
    case "or":
      return across(Math.max, Math.max);
    case "choose": {
      const [condition, chosen] = term.operands;
      const limit =
        condition.kind === "<=" && isSame(condition.operands[0], chosen) ? spanOf(condition.operands[1]).max : Infinity;
      return hull([{ min: Math.min(right.min, limit), max: Math.min(right.max, limit) }, parts[2]]);
    }
    case "not":
      return { min: 1 - left.max, max: 1 - left.min };
    default:
      return hull(parts.slice(1));
  }
}

function comparisonSpan(kind: Comparison, left: Span, right: Span): Span {
  const signs = [
    left.min < right.max && -1,
    left.min <= right.max && right.min <= left.max && 0,
    left.max > right.min && 1,
  ];
  return hull(signs.flatMap((sign) => (sign === false ? [] : [point(Number(holds(kind, sign, 0)))])));
}

/** The most items that the pieces can give. */
export function mostTurns(pieces: readonly Piece<unknown>[]): number {
  const turns = (clause: Clause): number =>
    clause.kind === "for" ? Math.max(0, spanOf(clause.last).max - spanOf(clause.first).min + 1) : 1;
  return pieces.reduce((total, { clauses }) => total + clauses.reduce((most, clause) => most * turns(clause), 1), 0);
}

/** The results on the way to a total or a product lie within its span too. */
function foldSpan({ folding, pieces }: TermOf<"fold">): Span {
  if (folding === "all" || folding === "any" || folding === "distinct") return TRUTH;
  const items = hull(pieces.map(({ body }) => spanOf(body)));
  const turns = mostTurns(pieces);
  if (folding === "sum") return product(items, { min: 0, max: turns });
  if (folding === "gcd") return { min: 0, max: magnitudeOf(items) };
  if (folding !== "product" && folding !== "lcm") return items;
  const max = Math.max(1, magnitudeOf(items)) ** turns;
  return { min: items.min < 0 && folding === "product" ? -max : 0, max };
}

export function nameOver(text: string, { min, max }: Span, role: Role): Name {
  return { kind: "name", text, role, min, max: Math.max(min, max) };
}

/** A name that stands for a value. It is an index only if that is known before the search. */
export function nameFor(text: string, value: Term): Name {
  return nameOver(text, spanOf(value), isFixed(value) ? "index" : "state");
}

export function loopOver(text: string, { first, last }: Ends): Clause & { readonly kind: "for" } {
  const span = { min: spanOf(first).min, max: spanOf(last).max };
  return { kind: "for", name: nameOver(text, span, isFixed(first) && isFixed(last) ? "index" : "state"), first, last };
}

/** Those of the clauses that are known before the search, and bear on a term. */
function bearingOn(term: Term, clauses: readonly Clause[]): Clause[] {
  const needed = new Set<Mention>([...mentionsOf(term)].filter(({ role }) => role === "index"));
  const kept = new Set<Clause>();
  for (let size = -1; size < kept.size; ) {
    size = kept.size;
    for (const clause of clauses) {
      if (!termsOf(clause).every(isFixed)) continue;
      const indices = termsOf(clause).flatMap((part) => [...mentionsOf(part)].filter(({ role }) => role === "index"));
      if (clause.kind === "if" ? !indices.some((index) => needed.has(index)) : !needed.has(clause.name)) continue;
      kept.add(clause);
      for (const index of indices) needed.add(index);
    }
  }
  return clauses.filter((clause) => kept.has(clause));
}

/** True only if the condition holds whenever the clauses are met. */
export function always(condition: Term, clauses: readonly Clause[]): boolean {
  if (spanOf(condition).min === 1) return true;
  if (!isFixed(condition)) return false;
  const evaluator = new Evaluator();
  return attempt(() => evaluator.every(bearingOn(condition, clauses), () => evaluator.value(condition) === 1)) === true;
}
