// What differs between JavaScript and C.
import type { Language } from "../../engines/loops/emit/text.js";
import type { Loop } from "../program.js";
import type { Output } from "../puzzle.js";
import type { Name, Table, Term } from "../terms/term.js";
import type { Names } from "./names.js";

export type Type = "number" | "truth";

export interface Constant {
  readonly identifier: string;
  readonly value: string;
  /** Whether it fits in an `int`. */
  readonly isSmall: boolean;
}

/** A program's parts, in the order in which they may use each other. */
export interface Parts {
  readonly helpers: ReadonlySet<string>;
  readonly constants: readonly Constant[];
  readonly globals: readonly string[];
  readonly functions: readonly string[];
  readonly main: readonly string[];
  /** For the standard error. */
  readonly warning: string | undefined;
}

export const BINDING = { choice: 0, or: 1, and: 2, comparison: 3, sum: 4, product: 5, prefix: 6, atom: 7 } as const;

/** The program that is being written, as far as a dialect needs it. */
export interface Page {
  readonly names: Names;
  readonly expressions: {
    /** In brackets, if it binds less tightly than `needed`. */
    print(term: Term, type?: Type, needed?: number): string;
    lazily<Result>(write: () => Result): Result;
  };
  readonly globals: {
    helper(name: string): string;
    members(members: readonly string[], quoted: (text: string) => string): string;
    unusedSlots(table: Table, level: number): number;
  };
  line(text: string): void;
  loop(loop: Loop, writeBody: () => void): void;
}

export interface Dialect {
  readonly language: Language;
  readonly equal: string;
  readonly unequal: string;
  /** The start of a local declaration. */
  local(type: Type, isMutable: boolean): string;
  variable(name: Name, identifier: string, value: string | undefined): string;
  /** Without `contents`, it is filled with zeros. */
  table(identifier: string, type: Type, sizes: readonly string[], contents: string | undefined): string;
  texts(identifier: string, contents: string): string;
  readonly brackets: readonly [string, string];
  /** An array of numbers, as an expression. */
  array(items: readonly string[]): string;
  /** A local array that grows: its declaration, its length, and the statement that adds an item. */
  list(
    identifier: string,
    capacity: number,
    counter: () => string,
  ): { declaration: string; length: string; add(item: string): string };
  header(identifier: string, result: Type | undefined, parameters: readonly string[]): string;
  /** The function to call for a helper. */
  builtIn(helper: string): string | undefined;
  /** What goes round a condition to make a number of it, and round `a / b` to drop the remainder. */
  readonly asNumber: string | undefined;
  readonly truncate: string | undefined;
  /** The cast that an operand needs if arithmetic on it may pass 32 bits. */
  widening(term: Term): string;
  print(output: Output, writer: Page): void;
  assemble(parts: Parts): string[];
}

const WIDTH = 110;

/** Items between brackets: on one line if they fit, and else on as few as they need. */
export function wrapped(open: string, items: readonly string[], close: string): string {
  const line = items.join(", ");
  if (open.length + line.length < WIDTH - 14 && !line.includes("\n")) return `${open}${line}${close}`;
  const lines: string[] = [];
  for (const item of items) {
    if (lines.length === 0 || lines[lines.length - 1].length + item.length > WIDTH) lines.push(" ");
    lines[lines.length - 1] += ` ${item.replaceAll("\n", "\n  ")},`;
  }
  return [open.trimEnd(), ...lines, close.trimStart()].join("\n");
}

/** The same, but with no line of its own for either bracket. */
export function hanging(open: string, items: readonly string[], close: string): string {
  const [head, ...rest] = wrapped(open, items, "").split("\n");
  const lines = rest.length > 0 ? [open + rest[0].trimStart(), ...rest.slice(1, -1)] : [head];
  return lines.join("\n").replace(/,$/, "") + close;
}

/** Groups of lines, with an empty line between them. */
export function paragraphs(groups: readonly (readonly string[])[]): string[] {
  return groups.filter((group) => group.length > 0).flatMap((group, at) => (at > 0 ? ["", ...group] : group));
}
