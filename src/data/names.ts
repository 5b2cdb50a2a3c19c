import { suggestion } from "../language/suggest.js";
import { normalizeText } from "../text/normalize.js";
import { listed } from "./errors.js";

const MOST_COMPARED = 10_000;
/** A name inside a longer text is near it, as `price` is to `Unit price`, unless it is shorter than this. */
const SHORTEST_INSIDE = 3;
const INVISIBLE = /[\u200b\u200e\u200f\u2060\ufeff]/g;

/** A name as it is kept: composed, with single spaces inside and none around, and without invisible marks. */
export function tidy(text: string): string {
  const isTidy = !/[^ -~]|^ | $| {2}/.test(text);
  return isTidy ? text : text.normalize().replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
}

/** What is left of a name without its letter case and its way of joining words: `Max shifts` is `maxShifts`. */
export function fold(name: string): string {
  return normalizeText(name)
    .toLowerCase()
    .replace(/(?<=\p{L})[ _-]+(?=[\p{L}\p{N}])/gu, "");
}

/** Distinct names, among which to find the one that a person meant. */
export class Names {
  private readonly exact: Map<string, number> = new Map();
  /** Made at the first need. Where two names fold alike, neither is found that way. */
  private folded: Map<string, number | undefined> | undefined;
  readonly list: string[] = [];

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  /** Whether the name is new. */
  add(name: string): boolean {
    if (this.exact.has(name)) return false;
    this.exact.set(name, this.list.length);
    if (this.folded) addFolded(this.folded, name, this.list.length);
    this.list.push(name);
    return true;
  }

  positionOf(text: string): number | undefined {
    const exact = this.exact.get(text);
    if (exact !== undefined) return exact;
    if (!this.folded) {
      this.folded = new Map();
      for (const [position, name] of this.list.entries()) addFolded(this.folded, name, position);
    }
    return this.folded.get(fold(text));
  }

  find(text: string): string | undefined {
    const position = this.positionOf(text);
    return position === undefined ? undefined : this.list[position];
  }

  /** The end of a message about `text`, which is not here, or nothing if no name is near. */
  nearest(text: string): string {
    const names = this.list.slice(0, MOST_COMPARED);
    const folded = fold(text);
    const inside = names.filter((name) => name.length >= SHORTEST_INSIDE && folded.includes(fold(name)));
    return suggestion(text, names) || (inside.length === 1 ? `; did you mean \`${inside[0]}\`?` : "");
  }

  /** The nearest name, or else the first few. */
  advice(text: string): string {
    return this.nearest(text) || `; there are ${listed(this.list) || "none"}`;
  }
}

function addFolded(folded: Map<string, number | undefined>, name: string, position: number): void {
  const key = fold(name);
  folded.set(key, folded.has(key) ? undefined : position);
}
