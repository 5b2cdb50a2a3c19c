// What a term mentions, and terms with some of that replaced.
import { fold, operate, sum } from "./build.js";
import { type Clause, type Name, type Piece, type Table, type Term, type TermOf, termsOf } from "./term.js";

export type Mention = Name | Table;

const mentions: WeakMap<Term, ReadonlySet<Mention>> = new WeakMap();

export function mentionsOfPiece({ clauses, body }: Piece): Set<Mention> {
  const found = new Set([...clauses.flatMap(termsOf), body].flatMap((term) => [...mentionsOf(term)]));
  for (const clause of clauses) if (clause.kind !== "if") found.delete(clause.name);
  return found;
}

/** The tables that a term reads, and the names that it does not bind itself. */
export function mentionsOf(term: Term): ReadonlySet<Mention> {
  const known = mentions.get(term);
  if (known) return known;
  const found = new Set<Mention>();
  const add = (others: Iterable<Mention>): void => {
    for (const other of others) found.add(other);
  };
  if (term.kind === "name") found.add(term);
  if (term.kind === "item") found.add(term.table);
  if (term.kind === "fold") for (const piece of term.pieces) add(mentionsOfPiece(piece));
  if (term.kind === "call") {
    add(mentionsOf(term.body));
    for (const parameter of term.parameters) found.delete(parameter);
  }
  if ("operands" in term) for (const operand of term.operands) add(mentionsOf(operand));
  mentions.set(term, found);
  return found;
}

/** Whether its value is known before the search, given those of the loops' indices. */
export function isFixed(term: Term): boolean {
  return [...mentionsOf(term)].every(({ role }) => role === "constant" || role === "index");
}

/** Whether it has one value throughout. */
export function isClosed(term: Term): boolean {
  return [...mentionsOf(term)].every(({ role }) => role === "constant");
}

export function mapClause(clause: Clause, change: (term: Term) => Term): Clause {
  if (clause.kind === "for") return { ...clause, first: change(clause.first), last: change(clause.last) };
  if (clause.kind === "if") return { ...clause, condition: change(clause.condition) };
  return { ...clause, value: change(clause.value) };
}

function mapPiece({ clauses, body }: Piece, change: (term: Term) => Term): Piece {
  return { clauses: clauses.map((clause) => mapClause(clause, change)), body: change(body) };
}

/** Rebuilds the parts that mention one of `concerned`, outermost first, with whatever `replacement` gives for them. */
export function rewriting(
  concerned: readonly Mention[],
  replacement: (part: Term) => Term | undefined,
): (term: Term) => Term {
  const done = new Map<Term, Term>();
  const rebuild = (term: Term): Term => {
    if (term.kind === "number" || term.kind === "name") return term;
    if (term.kind === "fold")
      return fold(
        term.folding,
        term.pieces.map((piece) => mapPiece(piece, change)),
      );
    const operands = term.operands.map(change);
    if (term.kind === "sum") return sum(operands, term.weights, term.offset);
    if (term.kind === "call") return { ...term, operands, body: change(term.body) };
    return term.kind === "item" || term.kind === "helper" ? { ...term, operands } : operate(term.kind, operands);
  };
  const change = (term: Term): Term => {
    if (!concerned.some((mention) => mentionsOf(term).has(mention))) return term;
    const result = done.get(term) ?? replacement(term) ?? rebuild(term);
    done.set(term, result);
    return result;
  };
  return change;
}

export function substitution(names: readonly Name[], values: readonly Term[]): (term: Term) => Term {
  return rewriting(names, (part) => (part.kind === "name" ? values[names.indexOf(part)] : undefined));
}

/** The body of a `let`, with its operands in place. */
export function expanded({ parameters, operands, body }: TermOf<"call">): Term {
  return substitution(parameters, operands)(body);
}

/** Each reading of an item of `table`, with the clauses around it. */
export function readingsOf(table: Table, whole: Term): Piece<readonly Term[]>[] {
  const found: Piece<readonly Term[]>[] = [];
  const seen = new Map<Term, readonly Clause[]>();
  const visit = (term: Term, clauses: readonly Clause[]): void => {
    if (!mentionsOf(term).has(table) || seen.get(term) === clauses) return;
    seen.set(term, clauses);
    if (term.kind === "item" && term.table === table) found.push({ clauses, body: term.operands });
    if (term.kind === "call") visit(expanded(term), clauses);
    if ("operands" in term) for (const operand of term.operands) visit(operand, clauses);
    for (const piece of term.kind === "fold" ? term.pieces : []) {
      let around = clauses;
      for (const clause of piece.clauses) {
        for (const part of termsOf(clause)) visit(part, around);
        around = [...around, clause];
      }
      visit(piece.body, around);
    }
  };
  visit(whole, []);
  return found;
}
