// The constructors of terms. They fold numbers and gather like terms, but leave a named constant its name.
import { ModelError } from "../../model/errors.js";
import {
  type Clause,
  type Comparison,
  type Folding,
  isComparison,
  isSame,
  isTruth,
  type Operator,
  type Piece,
  type Term,
  type TermOf,
} from "./term.js";

export const ZERO: Term = { kind: "number", value: 0 };
export const ONE: Term = { kind: "number", value: 1 };
export const FALSE: Term = ZERO;
export const TRUE: Term = ONE;

/** In a longer sum, like terms are not looked for. */
const MOST_GATHERED = 64;

const OPPOSITES: Readonly<Record<Comparison, Comparison>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

/** Narrower ranges may mend this refusal. */
export class Overflow extends ModelError {}

export function refuseOverflow(): never {
  throw new Overflow(
    "a plain program cannot keep its arithmetic within ±(2^53 − 1) here; narrow the ranges of the variables",
  );
}

function exact(value: number): number {
  return Number.isSafeInteger(value) ? value + 0 : refuseOverflow();
}

export function number(value: number): Term {
  return { kind: "number", value: exact(value) };
}

export function is(term: Term, value: number): boolean {
  return term.kind === "number" && term.value === value;
}

/** Any term as a sum. */
export function linear(term: Term): TermOf<"sum"> {
  if (term.kind === "sum") return term;
  if (term.kind === "number") return { kind: "sum", operands: [], weights: [], offset: term.value };
  return { kind: "sum", operands: [term], weights: [1], offset: 0 };
}

export function sum(terms: readonly Term[], factors?: readonly number[], constant = 0): Term {
  const operands: Term[] = [];
  const weights: number[] = [];
  let offset = constant;
  for (const [position, term] of terms.entries()) {
    const factor = factors?.[position] ?? 1;
    const part = linear(term);
    offset = exact(offset + exact(factor * part.offset));
    for (const [index, operand] of part.operands.entries()) {
      const weight = exact(factor * part.weights[index]);
      const like = operands.length > MOST_GATHERED ? -1 : operands.findIndex((other) => isSame(other, operand));
      if (like < 0) weights[operands.push(operand) - 1] = weight;
      else weights[like] = exact(weights[like] + weight);
    }
  }
  const kept = operands.filter((_, position) => weights[position] !== 0);
  const keptWeights = weights.filter((weight) => weight !== 0);
  if (kept.length === 0) return number(offset);
  if (kept.length === 1 && keptWeights[0] === 1 && offset === 0) return kept[0];
  return { kind: "sum", operands: kept, weights: keptWeights, offset };
}

export function plus(left: Term, right: Term | number): Term {
  return typeof right === "number" ? sum([left], [1], right) : sum([left, right]);
}

export function minus(left: Term, right: Term): Term {
  return sum([left, right], [1, -1]);
}

export function times(left: Term, right: Term): Term {
  if (left.kind === "number") return sum([right], [left.value]);
  return right.kind === "number" ? sum([left], [right.value]) : { kind: "*", operands: [left, right] };
}

/** A divisor of zero is never reached, and a compiler would warn of it. */
export function divide(kind: "div" | "/" | "%", left: Term, right: Term): Term {
  if (is(right, 0) || is(left, 0)) return ZERO;
  if (is(right, 1)) return kind === "%" ? ZERO : left;
  if (left.kind !== "number" || right.kind !== "number") return { kind, operands: [left, right] };
  return number(kind === "%" ? left.value % right.value : Math.trunc(left.value / right.value));
}

export function holds(kind: Comparison, left: number, right: number): boolean {
  if (left === right) return kind === "==" || kind === "<=" || kind === ">=";
  return kind === "!=" || kind.startsWith(left < right ? "<" : ">");
}

export function compare(kind: Comparison, left: Term, right: Term): Term {
  if (isSame(left, right)) return number(Number(holds(kind, 0, 0)));
  if (right.kind === "number" && isTruth(left)) {
    const [ifFalse, ifTrue] = [0, 1].map((value) => holds(kind, value, right.value));
    if (ifFalse === ifTrue) return number(Number(ifTrue));
    return ifTrue ? left : not(left);
  }
  if (left.kind === "number" && isTruth(right)) return compare(mirrored(kind), right, left);
  if (left.kind !== "number" || right.kind !== "number") return { kind, operands: [left, right] };
  return number(Number(holds(kind, left.value, right.value)));
}

/** The comparison that means the same with its sides exchanged. */
export function mirrored(kind: Comparison): Comparison {
  return kind.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<")) as Comparison;
}

export function not(term: Term): Term {
  if (term.kind === "number") return number(1 - term.value);
  if (term.kind === "not") return term.operands[0];
  if (term.kind === "and" || term.kind === "guarded") return or(term.operands.map(not));
  if (term.kind === "or") return { kind: "guarded", operands: term.operands.map(not) };
  if (isComparison(term.kind) && "operands" in term) return { kind: OPPOSITES[term.kind], operands: term.operands };
  return { kind: "not", operands: [term] };
}

function junction(kind: "and" | "or" | "guarded", terms: readonly Term[]): Term {
  const decisive = Number(kind === "or");
  const parts = terms.flatMap((term) => (term.kind === kind ? term.operands : [term]));
  if (parts.some((part) => is(part, decisive))) return number(decisive);
  const isRepeat = (part: Term, position: number): boolean =>
    position < MOST_GATHERED && parts.slice(0, position).some((earlier) => isSame(earlier, part));
  const operands = parts.filter((part, position) => part.kind !== "number" && !isRepeat(part, position));
  return operands.length > 1 ? { kind, operands } : (operands[0] ?? number(1 - decisive));
}

export function and(terms: readonly Term[]): Term {
  return junction("and", terms);
}

export function or(terms: readonly Term[]): Term {
  return junction("or", terms);
}

export function guarded(...terms: Term[]): Term {
  return junction("guarded", terms);
}

export function choose(condition: Term, chosen: Term, otherwise: Term): Term {
  if (condition.kind === "number") return condition.value ? chosen : otherwise;
  return isSame(chosen, otherwise) ? chosen : { kind: "choose", operands: [condition, chosen, otherwise] };
}

export function extreme(kind: "min" | "max", terms: readonly Term[]): Term {
  const operands = terms.filter((term) => term.kind !== "number") as Term[];
  const values = terms.flatMap((term) => (term.kind === "number" ? [term.value] : []));
  if (values.length > 0) operands.unshift(number(values.reduce((left, right) => Math[kind](left, right))));
  return operands.length === 1 ? operands[0] : { kind, operands };
}

export function helper(name: string, ...operands: Term[]): Term {
  return { kind: "helper", name, operands };
}

export function operate(kind: Operator, operands: readonly Term[]): Term {
  const [first, second, third] = operands;
  if (isComparison(kind)) return compare(kind, first, second);
  if (kind === "*") return times(first, second);
  if (kind === "div" || kind === "/" || kind === "%") return divide(kind, first, second);
  if (kind === "min" || kind === "max") return extreme(kind, operands);
  if (kind === "not") return not(first);
  if (kind === "choose") return choose(first, second, third);
  return kind === "pick" ? { kind, operands } : junction(kind, operands);
}

/** The pieces that can be reached, without their idle conditions. */
export function reachable<Body>(pieces: readonly Piece<Body>[]): Piece<Body>[] {
  const says = (clause: Clause, value: number): boolean => clause.kind === "if" && is(clause.condition, value);
  return pieces
    .filter(({ clauses }) => !clauses.some((clause) => says(clause, 0)))
    .map(({ clauses, body }) => ({ clauses: clauses.filter((clause) => !says(clause, 1)), body }));
}

/** Where the folding allows, each piece becomes a term of its own, and one with no loop needs no fold. */
export function fold(folding: Folding, given: readonly Piece[]): Term {
  const pieces = reachable(given);
  const isLoopless = pieces.every(({ clauses }) => clauses.length === 0);
  const bodies = pieces.map(({ body }) => body);
  if ((folding === "min" || folding === "max") && isLoopless) return bodies[0] ? extreme(folding, bodies) : ZERO;
  if ((folding === "gcd" || folding === "lcm") && isLoopless && bodies.length > 1)
    return bodies.reduce((left, right) => helper(folding, left, right));
  if (folding === "distinct" && isLoopless && bodies.length < 2) return TRUE;
  if (folding !== "sum" && folding !== "product" && folding !== "all" && folding !== "any")
    return { kind: "fold", folding, pieces };

  const neutral = Number(folding === "product" || folding === "all");
  const parts = pieces.map(({ clauses, body }): Term => {
    if (clauses.length === 0 || is(body, neutral)) return body;
    const conditions = clauses.flatMap((clause) => (clause.kind === "if" ? [clause.condition] : []));
    if (conditions.length < clauses.length) return { kind: "fold", folding, pieces: [{ clauses, body }] };
    if (folding === "all") return or([...conditions.map(not), body]);
    return folding === "any" ? guarded(...conditions, body) : choose(guarded(...conditions), body, number(neutral));
  });
  if (folding === "product") return parts.reduce(times, ONE);
  return folding === "sum" ? sum(parts) : junction(folding === "all" ? "and" : "or", parts);
}
