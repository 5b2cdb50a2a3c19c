// A program in neither language yet: what planning gives, and writing takes.
import { type Output, printedBy } from "./puzzle.js";
import { guarded } from "./terms/build.js";
import { type Clause, isComparison, type Name, type Term } from "./terms/term.js";
import { type Mention, mentionsOf, mentionsOfPiece } from "./terms/walk.js";

export interface Routine {
  readonly text: string;
  readonly note?: string;
  readonly parameters: readonly Name[];
  /** Whether it returns true or false. */
  readonly isTest?: boolean;
  body: readonly Statement[];
}

export interface Loop {
  readonly kind: "for";
  readonly name: Name;
  readonly first: Term;
  readonly last?: Term | undefined;
  /** By default 1. If it is negative, `last` is the least value. */
  readonly step?: number;
  /** The loop ends as soon as this fails. */
  readonly proviso?: Term | undefined;
  readonly body: readonly Statement[];
}

export type Statement = { readonly note?: string | undefined } & (
  | Loop
  | { readonly kind: "if"; readonly condition: Term; readonly body: readonly Statement[] }
  | { readonly kind: "declare"; readonly name: Name; readonly value: Term; readonly isMutable?: boolean }
  | {
      readonly kind: "assign";
      readonly targets: readonly Term[];
      readonly sign?: "+" | "-" | "*";
      readonly value: Term;
    }
  | { readonly kind: "continue" | "break" }
  | { readonly kind: "return"; readonly value?: Term; readonly isTruth?: boolean }
  /** `add` writes the statement that puts a value at the end of some list. */
  | { readonly kind: "append"; readonly value: Term; readonly add: (value: string) => string }
  /** With `otherwise`, the routine is a test, and that is done if it fails. */
  | {
      readonly kind: "run";
      readonly routine: Routine;
      readonly operands: readonly Term[];
      readonly otherwise?: Statement;
    }
  | { readonly kind: "print"; readonly output: Output }
);

export const CONTINUE: Statement = { kind: "continue" };
export const RETURN: Statement = { kind: "return" };

export interface Program {
  readonly words: readonly string[];
  /** The single unknowns that are declared at the top, since several routines read them. */
  readonly shared: readonly Name[];
  readonly main: readonly Statement[];
}

function termsIn(statement: Statement): readonly Term[] {
  if (statement.kind === "for") return [statement.first, statement.last, statement.proviso].filter((term) => !!term);
  if (statement.kind === "if") return [statement.condition];
  if (statement.kind === "assign") return [...statement.targets, statement.value];
  if (statement.kind === "run") return statement.operands;
  return "value" in statement && statement.value ? [statement.value] : [];
}

/**
 * The statements without the declarations that nothing reads, of which a compiler would warn. What they read, apart from
 * the routines that they run, is added to `read`.
 */
export function withoutIdle(statements: readonly Statement[], read: Set<Mention>): Statement[] {
  const kept: Statement[] = [];
  for (const statement of statements.toReversed()) {
    if (statement.kind === "declare" && !read.has(statement.name)) continue;
    kept.push("body" in statement ? { ...statement, body: withoutIdle(statement.body, read) } : statement);
    if (statement.kind === "declare" && statement.name.role !== "unknown") read.delete(statement.name);
    const pieces = statement.kind === "print" ? printedBy(statement.output) : [];
    for (const part of [...pieces.map(mentionsOfPiece), ...termsIn(statement).map(mentionsOf)])
      for (const mention of part) read.add(mention);
  }
  return kept.reverse();
}

/** Whether it compares the result of a loop, which reads better just before the test than in a function. */
function hasOwnLoop(condition: Term): boolean {
  return (
    isComparison(condition.kind) && "operands" in condition && condition.operands.some(({ kind }) => kind === "fold")
  );
}

/** The clauses as loops and tests around `inner`. */
export function nested(clauses: readonly Clause[], inner: readonly Statement[]): readonly Statement[] {
  return clauses.reduceRight((body: readonly Statement[], clause): readonly Statement[] => {
    if (clause.kind === "for") return [{ ...clause, body }];
    if (clause.kind === "let") return body.toSpliced(0, 0, { ...clause, kind: "declare" });
    const [only] = body;
    if (body.length > 1 || only.kind !== "if" || hasOwnLoop(only.condition))
      return [{ kind: "if", condition: clause.condition, body }];
    return [{ ...only, condition: guarded(clause.condition, only.condition) }];
  }, inner);
}

export function noted(note: string | undefined, [first, ...rest]: readonly Statement[]): Statement[] {
  return first ? [{ ...first, note }, ...rest] : [];
}
