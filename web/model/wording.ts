const NUMBERS = new Intl.NumberFormat("en");

export function grouped(value: number | bigint): string {
  return NUMBERS.format(value);
}

/** "1 solution", "2,500 solutions". */
export function counted(value: number | bigint, noun: string): string {
  return `${grouped(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

/** The library's messages are clauses, written to follow "error:". */
export function asSentence(clause: string): string {
  return clause.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/(?<![.?!])$/, ".");
}

export function abridged(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).trimEnd()}…` : text;
}
