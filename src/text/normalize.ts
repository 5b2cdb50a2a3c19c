const FIRST_FULL_WIDTH = 0xff01;
const LAST_FULL_WIDTH = 0xff5e;
const FULL_WIDTH_SHIFT = 0xfee0;

/** Each plain character, and those that keyboards and word processors put in its place. */
const LOOKALIKES: readonly (readonly [plain: string, others: string])[] = [
  [" ", "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"],
  [" ", "\u200b\u200e\u200f\u2060\ufeff"],
  ["\n", "\u0085\u2028\u2029"],
  [".", "。｡"],
  [",", "、､"],
  ["-", "−‐‑‒–—﹣"],
  ["*", "×✕∗⋅"],
  ["/", "÷∕"],
  ['"', "“”„「」"],
  ["'", "‘’"],
  ["[", "【〔"],
  ["]", "】〕"],
  ["<", "《〈"],
  [">", "》〉"],
  ["≤", "≦⩽"],
  ["≥", "≧⩾"],
];

const PLAIN: ReadonlyMap<string, string> = new Map(
  LOOKALIKES.flatMap(([plain, others]) => Array.from(others, (other): [string, string] => [other, plain])),
);

/** The plain form of a character. It is as long as the character itself, so that offsets and columns stay right. */
export function normalizeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x80) return character;
  if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH) return String.fromCharCode(code - FULL_WIDTH_SHIFT);
  return PLAIN.get(character) ?? character;
}

/** `text` with every character in its plain form, at the same offset. */
export function normalizeText(text: string): string {
  return text.replace(/[\u0080-\uffff]/g, normalizeCharacter);
}
