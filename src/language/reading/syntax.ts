// The syntax tree. A run of operators of one level is one node, so the tree is only as deep as the text is nested.

/** A name or an operator, and its offset in the text. */
export interface Word {
  readonly text: string;
  readonly start: number;
}

/** `operators[i]` stands between `operands[i]` and `operands[i + 1]`. */
export interface Chain {
  readonly kind: "iff" | "implies" | "or" | "and" | "comparison" | "sum" | "product";
  readonly operands: readonly Syntax[];
  readonly operators: readonly Word[];
}

export type Pattern = Word | { readonly start: number; readonly parts: readonly Pattern[] };

export type Clause =
  | { readonly kind: "for"; readonly pattern: Pattern; readonly source: Syntax }
  | { readonly kind: "if"; readonly condition: Syntax };

export interface Branch {
  readonly condition: Syntax;
  readonly value: Syntax;
}

export type Syntax = { readonly start: number } & (
  | Chain
  | { readonly kind: "literal"; readonly value: number | boolean }
  | { readonly kind: "decimal" | "name"; readonly text: string }
  /** `Roof.none`, or with no owner, `"camp stove"`. */
  | { readonly kind: "member"; readonly owner: Word | undefined; readonly member: Word }
  | { readonly kind: "list"; readonly items: readonly Syntax[] }
  | { readonly kind: "comprehension"; readonly body: Syntax; readonly clauses: readonly Clause[] }
  /** `contents` is the list or comprehension between the braces. */
  | { readonly kind: "set"; readonly contents: Syntax }
  | { readonly kind: "range"; readonly min: Syntax; readonly max: Syntax | undefined }
  | { readonly kind: "call"; readonly name: string; readonly inputs: readonly Syntax[] }
  | { readonly kind: "index"; readonly target: Syntax; readonly indices: readonly Syntax[] }
  | { readonly kind: "negate" | "not"; readonly operand: Syntax }
  | { readonly kind: "power"; readonly base: Syntax; readonly exponent: Syntax }
  /** `a ? b : c ? d : otherwise` */
  | { readonly kind: "conditional"; readonly branches: readonly Branch[]; readonly otherwise: Syntax }
);

export type SyntaxOf<Kind extends Syntax["kind"]> = Syntax & { readonly kind: Kind };

/** A name being declared, and what stands in each pair of brackets after it. */
export interface Declarator {
  readonly name: Word;
  readonly dimensions: readonly Syntax[];
}

/** A member in quotes claims no name, so a variable may have the same. */
export interface MemberWord extends Word {
  readonly isQuoted: boolean;
}

export type Statement = { readonly start: number } & (
  | ({ readonly kind: "param"; readonly value: Syntax | undefined } & Declarator)
  | { readonly kind: "enum"; readonly name: Word; readonly members: readonly MemberWord[] | undefined }
  | { readonly kind: "var"; readonly declarators: readonly Declarator[]; readonly values: Syntax | "bool" }
  | { readonly kind: "let"; readonly name: Word; readonly value: Syntax }
  | { readonly kind: "function"; readonly name: Word; readonly parameters: readonly Pattern[]; readonly body: Syntax }
  /** `text` is the condition as it was written. */
  | { readonly kind: "require"; readonly name: string | undefined; readonly condition: Syntax; readonly text: string }
  | {
      readonly kind: "prefer";
      readonly name: string | undefined;
      readonly weight: Syntax | undefined;
      readonly condition: Syntax;
      readonly text: string;
      readonly clauses: readonly Clause[];
    }
  | { readonly kind: "minimize" | "maximize"; readonly value: Syntax }
  | { readonly kind: "show"; readonly names: readonly Word[] }
);

export type StatementOf<Kind extends Statement["kind"]> = Statement & { readonly kind: Kind };
