// A solution as one line of text, with gaps for its values.
import { Choice, Condition, Expression, Fractional } from "./expression.js";
import { numberText } from "./numbers/number-text.js";
import type { Shown } from "./shown.js";

/** A gap for a value: an integer, or the one of `names` that has the value as its position, or a fraction. */
export interface Slot {
  readonly names?: readonly string[];
  /** For a fraction: its expression, and its text given the whole number that the problem has for it. */
  readonly fraction?: { readonly expression: Fractional; readonly print: (result: number) => string };
}

export type LinePart = string | Slot;

/** The punctuation of a line. */
interface Notation {
  readonly comma: string;
  readonly key: (name: string) => string;
  readonly names: (names: readonly string[]) => readonly string[];
  readonly number: (value: number) => string;
}

export const TRUTHS: readonly string[] = ["false", "true"];

export const PLAIN: Notation = {
  comma: ", ",
  key: (name) => `${name} = `,
  names: (names) => names,
  number: numberText,
};

export function jsonNotation(): Notation {
  // Unknowns that share their names must share the quoted names too, or a line would hold a copy for each.
  const quoted = new Map<readonly string[], string[]>();
  return {
    comma: ",",
    number: String,
    key: (name) => `${JSON.stringify(name)}:`,
    names(names: readonly string[]): readonly string[] {
      const list = quoted.get(names) ?? names.map((name) => JSON.stringify(name));
      quoted.set(names, list);
      return list;
    },
  };
}

/** Appends the entries of an array or object, without brackets. The slots come in `takeApart`'s order. */
export function appendEntries(shown: Shown, notation: Notation, parts: LinePart[]): void {
  Object.entries(shown).forEach(([name, part], index) => {
    if (index > 0) parts.push(notation.comma);
    if (!Array.isArray(shown)) parts.push(notation.key(name));
    appendShown(part, notation, parts);
  });
}

export function appendShown(shown: Shown, notation: Notation, parts: LinePart[]): void {
  if (shown instanceof Choice) parts.push({ names: notation.names(shown.names) });
  else if (shown instanceof Fractional)
    parts.push({ fraction: { expression: shown, print: (result) => notation.number(shown.valueAt(result)) } });
  else if (shown instanceof Expression) parts.push(shown instanceof Condition ? { names: TRUTHS } : {});
  else {
    parts.push(Array.isArray(shown) ? "[" : "{");
    appendEntries(shown, notation, parts);
    parts.push(Array.isArray(shown) ? "]" : "}");
  }
}
