// The ways in which a loop can go through a variable's values.
import { type Domain, highest, lowest, sizeOf } from "../../../model/domain.js";
import { BITS_PER_WORD } from "../bits.js";
import { type Formulas, fitsWord, WORD } from "../formulas.js";
import type { Formula, Loop } from "../plan.js";
import type { Blocked } from "../reductions/differences.js";
import type { Stride } from "../reductions/stride.js";
import { nextMember } from "./translate.js";

/** A loop, and the variable's value in it. */
export interface Source {
  readonly loop?: Loop;
  readonly value: Formula;
  readonly isDescending?: boolean;
}

/** The values to go through. `first` is at least the domain's least, and `last` at most its greatest. */
export interface Span {
  readonly formulas: Formulas;
  readonly stage: number;
  readonly domain: Domain;
  readonly first: Formula;
  readonly last: Formula;
}

function cursorOver(formulas: Formulas, stage: number, min: number, max: number): Formula {
  return formulas.make("cursor", "number", [], [min, Math.max(min + 1, max)], { stage });
}

/** Counts from `first` to `last`. A cursor that starts as a small integer stays one, and is faster. */
export function counting({ formulas, stage }: Span, first: Formula, last: Formula, step: number): Loop {
  const cursor = cursorOver(formulas, stage, Math.min(first.min, last.max - 1), last.max);
  const start =
    fitsWord(first) || !fitsWord(cursor) ? first : formulas.extreme("min", [first, formulas.constant(last.max + 1)]);
  const length = formulas.sum(
    [
      [1, last],
      [-1, start],
    ],
    step,
  );
  const size = formulas.floorDivide(formulas.extreme("max", [length, formulas.constant(0)]), step);
  const most = Math.max(Math.floor((last.max - first.min) / step) + 1, 0);
  return {
    cursor,
    first: start,
    last,
    next: formulas.plus(cursor, step),
    size: size.isExact ? size : undefined,
    most,
    isGuess: true,
  };
}

/** Every value, or every value on a stride. Undefined if finding the first could overflow. */
export function stepping(span: Span, stride: Stride | undefined, isDescending: boolean): Source | undefined {
  const { formulas } = span;
  const facing = (formula: Formula): Formula => (isDescending ? formulas.negated(formula) : formula);
  let [first, last] = isDescending ? [facing(span.last), facing(span.first)] : [span.first, span.last];
  if (stride) {
    const gap = formulas.modulo(
      formulas.sum([
        [1, facing(stride.residue)],
        [-1, first],
      ]),
      stride.step,
    );
    first = formulas.sum([
      [1, first],
      [1, gap],
    ]);
  }
  if (!first.isExact) return undefined;
  const loop = counting(span, first, last, stride?.step ?? 1);
  return { loop, value: facing(loop.cursor), isDescending };
}

/** From each value to the next. `atLeast` gives the least that is worth trying from some value on. */
export function walking(
  { formulas, stage, domain, first, last }: Span,
  atLeast: (from: Formula) => Formula,
): Source & { loop: Loop } {
  const cursor = cursorOver(formulas, stage, lowest(domain), highest(domain));
  const next = atLeast(formulas.plus(cursor, 1));
  return {
    loop: { cursor, first: atLeast(first), last, next, most: last.max - first.min + 1, isGuess: true },
    value: cursor,
  };
}

/** The members of a domain with holes. */
export function members(span: Span): Source {
  const { loop, value } = walking(span, (from) => nextMember(from, span.domain, span.formulas));
  return { loop: loop && { ...loop, most: sizeOf(span.domain) }, value };
}

/** A shape that only rises, made to fall: it goes through the negated values. */
export function falling(span: Span, shape: (span: Span) => Source): Source {
  const { formulas } = span;
  const domain = span.domain.map((end) => 0 - end).reverse();
  const { loop, value } = shape({
    ...span,
    domain,
    first: formulas.negated(span.last),
    last: formulas.negated(span.first),
  });
  return { loop, value: formulas.negated(value), isDescending: true };
}

/** The values that are not blocked. */
export function unblocked(span: Span, { origin, words }: Blocked): Source {
  const { formulas } = span;
  return walking(span, (from) =>
    formulas.make("nextFree", "number", [from, origin, ...words], [from.min, from.max + words.length * BITS_PER_WORD]),
  );
}

export function primes(span: Span): Source {
  const { formulas } = span;
  const limit = formulas.constant(highest(span.domain));
  return walking(span, (from) =>
    formulas.make("nextPrime", "number", [from, limit], [from.min, Math.max(from.max, limit.value + 1)]),
  );
}

/** The bits of a mask, lowest first. Also returns the current bit. */
export function overBits({ formulas, stage, domain }: Span, mask: Formula, most: number): Source & { bit: Formula } {
  const cursor = formulas.make("cursor", "bits", [], WORD, { stage });
  const bit = formulas.make("lowestBit", "bits", [cursor], WORD);
  const index = formulas.make("bitIndex", "number", [bit], [0, highest(domain) - lowest(domain)]);
  const next = formulas.make("withoutLowestBit", "bits", [cursor], WORD);
  const size = formulas.make("bitCount", "number", [mask], [0, BITS_PER_WORD]);
  cursor.name = "free";
  bit.name = "bit";
  return {
    loop: { cursor, first: mask, next, size, most, isGuess: true },
    value: formulas.plus(index, lowest(domain)),
    bit,
  };
}

/** A few computed values. The check that it returns skips one that has come before. */
export function overCandidates(
  formulas: Formulas,
  stage: number,
  candidates: readonly Formula[],
): Source & { isNew: Formula } {
  const cursor = cursorOver(formulas, stage, 0, candidates.length - 1);
  const value = formulas.select(candidates, cursor);
  const differences = candidates
    .slice(0, -1)
    .map((candidate, index) =>
      formulas.junction("or", [
        formulas.apply("lessEqual", cursor, formulas.constant(index)),
        formulas.apply("notEqual", value, candidate),
      ]),
    );
  const [first, last] = [formulas.constant(0), formulas.constant(candidates.length - 1)];
  cursor.name = "candidate";
  const loop = { cursor, first, last, next: formulas.plus(cursor, 1), most: candidates.length, isGuess: false };
  return { loop, value, isNew: formulas.junction("and", differences) };
}
