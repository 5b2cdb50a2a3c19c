// A fold as the loops that compute it.
import { nested, type Statement } from "../program.js";
import { extreme, FALSE, helper, is, not, number, ONE, TRUE, ZERO } from "../terms/build.js";
import { spanOf } from "../terms/spans.js";
import { isTruth, type Name, type Term, type TermOf } from "../terms/term.js";

const TEXTS: Readonly<Record<string, string>> = {
  sum: "sum",
  product: "product",
  all: "allHold",
  any: "oneHolds",
  min: "least",
  max: "greatest",
  gcd: "divisor",
  lcm: "multiple",
  distinct: "allDiffer",
};

export function textOf({ folding, pieces }: TermOf<"fold">): string {
  return folding === "sum" && isTruth(pieces[0].body) ? "count" : TEXTS[folding];
}

function until(statements: readonly Statement[], proviso: Term): Statement[] {
  return statements.map((statement) => {
    if (!("body" in statement)) return statement;
    return { ...statement, ...(statement.kind === "for" && { proviso }), body: until(statement.body, proviso) };
  });
}

function startOf(term: TermOf<"fold">): Term {
  const { min, max } = spanOf(term);
  if (term.folding === "min" || term.folding === "max") return number(term.folding === "min" ? max : min);
  return ["product", "all", "lcm"].includes(term.folding) ? ONE : ZERO;
}

/** Declares `result`, and leaves the fold's value in it. */
export function accumulation(term: TermOf<"fold">, result: Name): Statement[] {
  const { folding, pieces } = term;
  const assign = (value: Term, sign?: "+" | "*"): Statement => ({ kind: "assign", targets: [result], sign, value });
  const step = (item: Term): Statement => {
    if (folding === "all" || folding === "any") return assign(item);
    if (folding === "min" || folding === "max") return assign(extreme(folding, [result, item]));
    if (folding === "gcd" || folding === "lcm") return assign(helper(folding, result, item));
    if (folding === "product") return assign(item, "*");
    if (isTruth(item)) return { kind: "if", condition: item, body: [assign(ONE, "+")] };
    const [condition, chosen, otherwise] = item.kind === "choose" ? item.operands : [];
    return otherwise && is(otherwise, 0) ? { kind: "if", condition, body: [assign(chosen, "+")] } : assign(item, "+");
  };
  const loops = pieces.flatMap(({ clauses, body }) => nested(clauses, [step(body)]));
  const isSettled = folding === "all" || folding === "any";
  const stopping = isSettled ? until(loops, folding === "all" ? result : not(result)) : loops;
  return [{ kind: "declare", name: result, value: startOf(term), isMutable: true }, ...stopping];
}

/** The body of a function that gives a term. */
export function returning(term: Term): Statement[] {
  if (term.kind !== "fold" || (term.folding !== "all" && term.folding !== "any"))
    return [{ kind: "return", value: term }];
  const [{ clauses, body }] = term.pieces;
  const [condition, early, late] = term.folding === "all" ? [not(body), FALSE, TRUE] : [body, TRUE, FALSE];
  return [
    ...nested(clauses, [{ kind: "if", condition, body: [{ kind: "return", value: early, isTruth: true }] }]),
    { kind: "return", value: late, isTruth: true },
  ];
}
