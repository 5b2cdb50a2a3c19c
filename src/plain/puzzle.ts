// A model as terms: what reading gives, and planning takes.
import { choose, compare, divide, helper, minus, ZERO } from "./terms/build.js";
import type { Ends, Name, Piece, Table, Term } from "./terms/term.js";
import { isFixed } from "./terms/walk.js";

export interface Unknown extends Ends {
  readonly holder: Name | Table;
  /** Its values, if they leave gaps between the ends. */
  readonly values?: Table | undefined;
}

/** A condition, and what the model calls it. */
export interface Test extends Piece {
  readonly label: string;
}

/** The shape of a printed solution. */
export type Output =
  /** With `names`, the value is a position among them. */
  | {
      readonly kind: "value";
      readonly term: Term;
      readonly denominator?: Term | undefined;
      readonly names?: readonly string[] | undefined;
    }
  | ({ readonly kind: "loop"; readonly name: Name; readonly item: Output } & Ends)
  | { readonly kind: "list"; readonly items: readonly Output[] }
  | { readonly kind: "object"; readonly entries: readonly (readonly [string, Output])[] };

export interface Goal {
  readonly term: Term;
  readonly sense: "minimize" | "maximize";
}

export interface Puzzle {
  /** The comment that the text begins with. */
  readonly title: string | undefined;
  /** The names that the model declares. */
  readonly words: readonly string[];
  readonly unknowns: readonly Unknown[];
  readonly tests: readonly Test[];
  readonly goals: readonly Goal[];
  readonly output: Output;
}

/** Two whole numbers that are the same for equal fractions. */
function inLowestTerms(numerator: Term, denominator: Term): Term[] {
  const size = helper("gcd", numerator, denominator);
  const common = choose(compare("<", denominator, ZERO), minus(ZERO, size), size);
  return [divide("/", numerator, common), divide("/", denominator, common)];
}

/** The whole numbers that tell one printed solution from another, with the loops around them. */
export function printedBy(output: Output): Piece[] {
  if (output.kind === "value") {
    const { term, denominator } = output;
    const parts = denominator && !isFixed(denominator) ? inLowestTerms(term, denominator) : [term];
    return parts.map((body) => ({ clauses: [], body }));
  }
  if (output.kind === "list") return output.items.flatMap(printedBy);
  if (output.kind === "object") return output.entries.flatMap(([, part]) => printedBy(part));
  const { name, first, last } = output;
  return printedBy(output.item).map(({ clauses, body }) => ({
    clauses: [{ kind: "for", name, first, last }, ...clauses],
    body,
  }));
}

export function mapOutput(output: Output, change: (term: Term) => Term): Output {
  if (output.kind === "value")
    return { ...output, term: change(output.term), denominator: output.denominator && change(output.denominator) };
  if (output.kind === "loop") return { ...output, item: mapOutput(output.item, change) };
  if (output.kind === "list") return { ...output, items: output.items.map((item) => mapOutput(item, change)) };
  return { ...output, entries: output.entries.map(([key, part]) => [key, mapOutput(part, change)]) };
}
