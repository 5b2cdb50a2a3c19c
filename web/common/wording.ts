/** A number with more digits than this is easier to read as a power of ten. */
export const MOST_DIGITS = 15;

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

export function grouped(value: number | bigint): string {
  return NUMBERS.format(value);
}

/** "1 solution", "2,500 solutions". */
export function counted(value: number | bigint, noun: string): string {
  return `${grouped(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's messages are clauses, written to follow "error:". */
export function asSentence(clause: string): string {
  return clause.replace(/^[a-z]+(?= )/, capitalized).replace(/(?<![.?!])$/, ".");
}

export function abridged(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).trimEnd()}…` : text;
}
