// What a plain program computes. Unlike a `Problem`, a term keeps the model's loops and names, so it is as small as the text.
import { ModelError } from "../../model/errors.js";

export interface Span {
  readonly min: number;
  readonly max: number;
}

/** A `constant` never changes, an `index` is a loop's, and `state` is whatever else the search changes. */
export type Role = "constant" | "index" | "unknown" | "state";

/** What a name and a table share. Its values lie within its span. */
interface Named extends Span {
  readonly text: string;
  readonly role: Role;
  /** Whether the model declares it, which gives it the first claim to its text. */
  readonly isDeclared?: boolean;
  /** Whether it holds true and false. */
  readonly isTruth?: boolean;
}

export interface Name extends Named {
  readonly kind: "name";
  /** What a constant is, or what state begins as. */
  readonly value?: Term;
  /** Whether it is a member of an enum. */
  readonly isMember?: boolean;
  /** Set for state that begins above, or below, every number. Such a name is only compared and assigned. */
  readonly beyond?: "above" | "below";
}

export interface Ends {
  readonly first: Term;
  readonly last: Term;
}

export type Data = Term | readonly Data[];

export interface Table extends Named {
  readonly kind: "table";
  readonly dimensions: readonly Ends[];
  /** The contents of a constant table. Its rows may be shorter than its dimensions say. */
  readonly data?: readonly Data[];
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

export type Operator =
  | Comparison
  | "*"
  | "div"
  /** A division that is known to leave no remainder. */
  | "/"
  | "%"
  | "min"
  | "max"
  | "not"
  | "and"
  | "or"
  /** An `and` that must stay whole, since its earlier operands say that the later ones have a value. */
  | "guarded"
  | "choose"
  /** A position from 0, then the items or one `list`. */
  | "pick";

export type Clause =
  | ({ readonly kind: "for"; readonly name: Name } & Ends)
  | { readonly kind: "let"; readonly name: Name; readonly value: Term }
  /** One that planning has added may be moved, or dropped where it always holds. */
  | { readonly kind: "if"; readonly condition: Term; readonly isAdded?: boolean };

/** A body, once for each way to meet the clauses. */
export interface Piece<Body = Term> {
  readonly clauses: readonly Clause[];
  readonly body: Body;
}

export type Folding = "sum" | "product" | "all" | "any" | "min" | "max" | "gcd" | "lcm" | "distinct" | "list";

export type Term =
  | { readonly kind: "number"; readonly value: number }
  | Name
  | { readonly kind: "item"; readonly table: Table; readonly operands: readonly Term[] }
  | {
      readonly kind: "sum";
      readonly operands: readonly Term[];
      readonly weights: readonly number[];
      readonly offset: number;
    }
  | { readonly kind: Operator; readonly operands: readonly Term[] }
  | { readonly kind: "helper"; readonly name: string; readonly operands: readonly Term[] }
  /** A `let`: its body, with the operands for its parameters. */
  | {
      readonly kind: "call";
      readonly text: string;
      readonly parameters: readonly Name[];
      readonly operands: readonly Term[];
      readonly body: Term;
    }
  | { readonly kind: "fold"; readonly folding: Folding; readonly pieces: readonly Piece[] };

export type TermOf<Kind extends Term["kind"]> = Term & { readonly kind: Kind };

export function refuse(what: string): never {
  throw new ModelError(`a plain program cannot ${what}`);
}

export function isComparison(kind: Term["kind"]): kind is Comparison {
  return ["==", "!=", "<", "<=", ">", ">="].includes(kind);
}

/** Whether a program holds it as true or false. Any other term that stands for a condition is the number 0 or 1. */
export function isTruth(term: Term): boolean {
  if (term.kind === "fold") return ["all", "any", "distinct"].includes(term.folding);
  if (term.kind === "helper") return term.name.startsWith("is");
  if (term.kind === "call") return isTruth(term.body);
  if (term.kind === "item" || term.kind === "name") return (term.kind === "item" ? term.table : term).isTruth === true;
  return isComparison(term.kind) || ["not", "and", "or", "guarded"].includes(term.kind);
}

export function termsOf(clause: Clause): Term[] {
  if (clause.kind === "for") return [clause.first, clause.last];
  return [clause.kind === "if" ? clause.condition : clause.value];
}

/** Whether two terms are written alike. Loops and the bodies of `let`s are not looked into. */
export function isSame(left: Term, right: Term): boolean {
  if (left === right) return true;
  if (left.kind === "number") return right.kind === "number" && left.value === right.value;
  if (left.kind !== right.kind || !("operands" in left) || !("operands" in right) || left.kind === "call") return false;
  const fields = (term: Term): unknown[] => {
    if (term.kind === "sum") return [term.offset, ...term.weights];
    return [term.kind === "item" && term.table, term.kind === "helper" && term.name];
  };
  const others = fields(right);
  return (
    left.operands.length === right.operands.length &&
    fields(left).every((field, position) => field === others[position]) &&
    left.operands.every((operand, position) => isSame(operand, right.operands[position]))
  );
}
