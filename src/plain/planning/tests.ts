// A requirement is taken apart into the smallest tests, since each can be made as soon as its own unknowns are placed.
import { nested, noted, type Statement } from "../program.js";
import type { Test } from "../puzzle.js";
import { compare, fold, is, linear, minus, mirrored, not, or, reachable, sum } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { type Clause, type Comparison, isComparison, isSame, type Term, termsOf } from "../terms/term.js";
import { expanded, isClosed, isFixed } from "../terms/walk.js";

/** An `allDifferent` of at most so many written items is tested pair by pair. */
const MOST_PAIRED = 64;

/** A term without the name that a `let` gives it. */
export function unnamed(term: Term): Term {
  return term.kind === "call" ? unnamed(expanded(term)) : term;
}

export function split(test: Test): Test[] {
  const part = (body: Term, clauses: readonly Clause[] = []): Test[] =>
    split({ label: test.label, clauses: [...test.clauses, ...clauses], body });
  const each = (clauses: readonly Clause[], body: Term): Test[] | undefined => {
    const open = clauses.findIndex((clause) => !termsOf(clause).every(isFixed));
    if (open < 0) return part(body, clauses);
    return open > 0 ? part(fold("all", [{ clauses: clauses.slice(open), body }]), clauses.slice(0, open)) : undefined;
  };
  const body = unnamed(test.body);
  if (is(body, 1)) return [];
  if (body.kind === "and") return body.operands.flatMap((operand) => part(operand));
  if (body.kind === "or" && isFixed(body.operands[0]) && !isFixed(body))
    return part(or(body.operands.slice(1)), [{ kind: "if", condition: not(body.operands[0]) }]);
  const inner = body.kind === "not" ? unnamed(body.operands[0]) : body;
  if (inner.kind === "fold" && inner.folding === (inner === body ? "all" : "any")) {
    const [piece] = inner.pieces;
    return each(piece.clauses, inner === body ? piece.body : not(piece.body)) ?? [test];
  }
  if (body.kind === "fold" && body.folding === "distinct") {
    const { pieces } = body;
    if (pieces.length > MOST_PAIRED || pieces.some(({ clauses }) => clauses.length > 0)) return [{ ...test, body }];
    return pieces.flatMap((item, at) =>
      pieces.slice(0, at).flatMap((other) => part(compare("!=", item.body, other.body))),
    );
  }
  if (isComparison(body.kind) && "operands" in body && /[<>]/.test(body.kind)) {
    // The greatest is below a bound if each is.
    const [left, right] = [unnamed(body.operands[0]), body.operands[1]];
    const extreme = body.kind.startsWith("<") ? "max" : "min";
    const bounded = (item: Term): Term => compare(body.kind as Comparison, item, right);
    if (left.kind === extreme) return left.operands.flatMap((item) => part(bounded(item)));
    if (left.kind === "fold" && left.folding === extreme)
      return left.pieces.flatMap(({ clauses, body: item }) => part(fold("all", [{ clauses, body: bounded(item) }])));
  }
  return reachable([test]).length > 0 ? [test] : [];
}

/** `weight * subject relation rest`, with a positive weight. */
export interface Isolated {
  readonly subject: Term;
  readonly weight: number;
  readonly relation: Comparison;
  readonly rest: Term;
}

/** The subject times a named constant, with a number for that constant. Any other term is left as it is. */
function weighted(term: Term, isSubject: (term: Term) => boolean): Term {
  const factors = term.kind === "*" ? term.operands : [];
  const at = factors.findIndex(isSubject);
  const weight = at >= 0 && isClosed(factors[1 - at]) ? constantOf(factors[1 - at]) : undefined;
  return weight === undefined ? term : sum([factors[at]], [weight]);
}

/** A comparison with the one term that `isSubject` accepts on a side of its own. */
export function isolate(condition: Term, isSubject: (term: Term) => boolean): Isolated | undefined {
  if (!isComparison(condition.kind) || !("operands" in condition)) return undefined;
  const written = linear(minus(condition.operands[0], condition.operands[1]));
  const parts = written.operands.map((part) => (isSubject(part) ? part : weighted(part, isSubject)));
  const difference = linear(sum(parts, written.weights, written.offset));
  const subjects = difference.operands.filter(isSubject);
  if (subjects.length !== 1) return undefined;
  const [subject] = subjects;
  const weight = difference.weights[difference.operands.indexOf(subject)];
  const sign = Math.sign(weight);
  const others = difference.weights.map((other, at) => (isSame(difference.operands[at], subject) ? 0 : -sign * other));
  const rest = sum(difference.operands, others, -sign * difference.offset);
  return { subject, weight: sign * weight, relation: sign > 0 ? condition.kind : mirrored(condition.kind), rest };
}

/** Statements that do `reject` where a test fails. Neighbours with one label and no loop share a line. */
export function rejections(tests: readonly Test[], reject: Statement, rule = ""): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0; at < tests.length; ) {
    const { label, clauses } = tests[at];
    const isAlike = (other: Test | undefined): boolean =>
      other?.label === label &&
      other.clauses.length === clauses.length &&
      other.clauses.every((clause, level) => {
        const own = clauses[level];
        return clause === own || (clause.kind === "if" && own.kind === "if" && isSame(clause.condition, own.condition));
      });
    const failures: Term[] = [];
    for (; isAlike(tests[at]); at++) failures.push(not(tests[at].body));
    statements.push(
      ...noted(label && rule + label, nested(clauses, [{ kind: "if", condition: or(failures), body: [reject] }])),
    );
  }
  return statements;
}
