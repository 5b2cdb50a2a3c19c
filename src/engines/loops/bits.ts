// Formulas over words of 32 flags. Bit `i` of a variable's mask stands for its least value plus `i`.
import { type Formulas, isConstant, WORD } from "./formulas.js";
import type { Formula } from "./plan.js";

export const BITS_PER_WORD = 32;

export function word(formulas: Formulas, bits: number): Formula {
  return formulas.constant(bits | 0, "bits");
}

/** Joins words, those known earlier first, so that outer loops do as much of it as they can. */
export function combine(formulas: Formulas, operator: "bitAnd" | "bitOr", words: readonly Formula[]): Formula {
  const neutral = operator === "bitAnd" ? -1 : 0;
  const fixed = words
    .filter((item) => isConstant(item))
    .reduce((bits, item) => (operator === "bitAnd" ? bits & item.value : bits | item.value), neutral);
  const open = [...new Set(words)].filter((item) => !isConstant(item)).sort((left, right) => left.stage - right.stage);
  if (open.length === 0 || fixed === ~neutral) return word(formulas, fixed);
  if (fixed !== neutral) open.unshift(word(formulas, fixed));
  return open.reduce((result, item) => formulas.make(operator, "bits", [result, item], WORD));
}

export function inverted(formulas: Formulas, bits: Formula): Formula {
  return isConstant(bits) ? word(formulas, ~bits.value) : formulas.make("bitNot", "bits", [bits], WORD);
}

/** Moves the bits up by a fixed distance, or down if it is negative. */
export function shifted(formulas: Formulas, bits: Formula, distance: number): Formula {
  if (distance === 0) return bits;
  if (Math.abs(distance) >= BITS_PER_WORD) return word(formulas, 0);
  if (isConstant(bits)) return word(formulas, distance > 0 ? bits.value << distance : bits.value >>> -distance);
  return formulas.make(
    distance > 0 ? "shiftLeft" : "shiftRight",
    "bits",
    [bits, formulas.constant(Math.abs(distance))],
    WORD,
  );
}

/** Moves a fixed pattern up by a computed distance. If that is negative, or a word or more, the result is empty. */
export function placed(formulas: Formulas, pattern: number, distance: Formula): Formula {
  const isInWord = formulas.between(0, distance, BITS_PER_WORD - 1);
  if (isConstant(isInWord, 0)) return word(formulas, 0);
  if (isConstant(distance)) return word(formulas, pattern << distance.value);
  if (isConstant(isInWord)) return formulas.make("shiftLeft", "bits", [word(formulas, pattern), distance], WORD);
  // The pattern is shifted either way, so the distance must be one that C defines.
  return formulas.make(
    "choose",
    "bits",
    [isInWord, wrappedShift(formulas, pattern, distance), word(formulas, 0)],
    WORD,
  );
}

/** Moves a fixed pattern up by a computed distance, counted modulo the size of a word. */
function wrappedShift(formulas: Formulas, pattern: number, distance: Formula): Formula {
  if (isConstant(distance)) return word(formulas, pattern << distance.value);
  const wrapped = formulas.make("bitAnd", "bits", [distance, word(formulas, BITS_PER_WORD - 1)], WORD);
  return formulas.make("shiftLeft", "bits", [word(formulas, pattern), wrapped], WORD);
}

/** The bits from position `from` upwards. */
export function bitsFrom(formulas: Formulas, from: Formula): Formula {
  return placed(formulas, -1, formulas.extreme("max", [from, formulas.constant(0)]));
}

export function isEmpty(formulas: Formulas, bits: Formula): Formula {
  if (isConstant(bits)) return formulas.constant(Number(bits.value === 0), "truth");
  return formulas.make("equal", "truth", [bits, word(formulas, 0)], [0, 1]);
}

/** Whether a row of words has a 0 at a computed position. The answer for a position outside the row means nothing. */
export function lacksBit(formulas: Formulas, words: readonly Formula[], position: Formula): Formula {
  const holder = words.reduceRight((later, bits, index) => {
    const isHere = formulas.apply("lessEqual", position, formulas.constant((index + 1) * BITS_PER_WORD - 1));
    if (isConstant(isHere) || bits === later) return isHere.value === 1 ? bits : later;
    return formulas.make("choose", "bits", [isHere, bits, later], WORD);
  });
  return isEmpty(formulas, combine(formulas, "bitAnd", [holder, wrappedShift(formulas, 1, position)]));
}

/** A row of so many words with one bit set, or none if the position is outside it. */
export function singleBit(formulas: Formulas, position: Formula, length: number): Formula[] {
  return Array.from({ length }, (_, index) => placed(formulas, 1, formulas.plus(position, -index * BITS_PER_WORD)));
}

/** Whether two rows of words have no bit in common. */
export function areDisjoint(formulas: Formulas, ones: readonly Formula[], others: readonly Formula[]): Formula {
  const common = ones.map((bits, index) => combine(formulas, "bitAnd", [bits, others[index]]));
  return isEmpty(formulas, combine(formulas, "bitOr", common));
}

/** So many words of a row that is moved down by a computed distance, or up if that is negative. The distance fits a word. */
export function movedDown(formulas: Formulas, words: readonly Formula[], distance: Formula, length: number): Formula[] {
  const wholeWords = (bits: number): number =>
    Math.min(Math.max(Math.floor(bits / BITS_PER_WORD), -length - 1), words.length);
  const aligned = Array.from({ length: length + 1 }, (_, index) => {
    let result = words[index + wholeWords(distance.max)] ?? word(formulas, 0);
    for (let skipped = wholeWords(distance.max) - 1; skipped >= wholeWords(distance.min); skipped--) {
      const bits = words[index + skipped] ?? word(formulas, 0);
      const isHere = formulas.apply("lessEqual", distance, formulas.constant((skipped + 1) * BITS_PER_WORD - 1));
      if (bits !== result) result = formulas.make("choose", "bits", [isHere, bits, result], WORD);
    }
    return result;
  });
  const move = (operator: "shiftLeft" | "shiftRight", bits: Formula, by: Formula): Formula =>
    isConstant(bits, 0) ? bits : formulas.make(operator, "bits", [bits, by], WORD);
  const down = formulas.make("bitAnd", "bits", [distance, word(formulas, BITS_PER_WORD - 1)], WORD);
  const up = combine(formulas, "bitAnd", [inverted(formulas, down), word(formulas, BITS_PER_WORD - 1)]);
  // The word above moves up by 32 less the distance, in two steps, since no shift goes that far.
  return aligned
    .slice(1)
    .map((above, index) =>
      combine(formulas, "bitOr", [
        move("shiftRight", aligned[index], down),
        move("shiftLeft", shifted(formulas, above, 1), up),
      ]),
    );
}

/** A word from its last bit to its first: ever smaller halves trade places. */
export function reversed(formulas: Formulas, bits: Formula): Formula {
  return [0xffff, 0xff00ff, 0xf0f0f0f, 0x33333333, 0x55555555].reduce((result, mask, step) => {
    const lower = (part: Formula): Formula => combine(formulas, "bitAnd", [part, word(formulas, mask)]);
    const half = 16 >> step;
    return combine(formulas, "bitOr", [
      lower(shifted(formulas, result, -half)),
      shifted(formulas, lower(result), half),
    ]);
  }, bits);
}
