// Holds a reason against its author, the one constraint that it is said to follow from, by the evaluator.
import { evaluate } from "../../src/evaluation/evaluate.js";
import { Random } from "../../src/model/numbers/random.js";
import { type Literal, not, TRUE, times } from "../../src/propagation/literals.js";
import type { Network } from "../../src/propagation/network.js";
import * as reasons from "../../src/propagation/reasons.js";
import { applying, type Statement } from "../../src/propagation/statement.js";

/** Up to this many assignments are all tried. Of more, a sample is, mostly at the ends of the ranges. */
const MOST_ENUMERATED = 100;
const SAMPLES = 25;

/** The value of a statement, given that of each signed variable. Inequalities are added up exactly. */
export function valueOfStatement(statement: Statement, at: (signed: number) => number): number {
  if (typeof statement === "number") return at(statement);
  if ("bound" in statement) return Number(at(statement.signed) >= statement.bound);
  if ("offset" in statement) return at(statement.signed) + statement.offset;
  if ("terms" in statement) {
    let total = 0n;
    for (const { weight, signed, offset } of statement.terms)
      total += BigInt(weight) * (BigInt(at(signed)) + BigInt(offset));
    return Number(total <= BigInt(statement.limit));
  }
  const values = statement.operands.map((operand) => valueOfStatement(operand, at));
  return evaluate({ ...statement.operation, operands: [...values.keys()] }, values);
}

/** Each signed variable that a statement mentions, with the sign that makes its inequalities easier to meet when low. */
function mentionedBy(statement: Statement): number[] {
  if (typeof statement === "number") return [statement];
  if ("signed" in statement) return [statement.signed];
  if ("terms" in statement) return statement.terms.map(({ weight, signed }) => (weight > 0 ? signed : signed ^ 1));
  return statement.operands.flatMap(mentionedBy);
}

/** False if the statement's clauses and inequalities fail even at the corner of a box that suits each best. */
function mayHold(statement: Statement, lowerOf: (signed: number) => number): boolean {
  if (typeof statement === "number") return true;
  if ("bound" in statement) return -lowerOf(statement.signed ^ 1) >= statement.bound;
  if ("terms" in statement) {
    const terms = statement.terms.map(({ weight, signed, offset }) =>
      times(weight, { signed: 0, offset: offset + (weight > 0 ? lowerOf(signed) : -lowerOf(signed ^ 1)) }),
    );
    return valueOfStatement({ terms, limit: statement.limit }, () => 0) === 1;
  }
  const kind = "operation" in statement ? statement.operation.kind : undefined;
  if (kind !== "or" && kind !== "and") return true;
  return statement.operands[kind === "or" ? "some" : "every"]((operand) => mayHold(operand, lowerOf));
}

function listOf(lists, key: number): number[] {
  return Array.from(lists.data.subarray(lists.start(key), lists.end(key)));
}

/** The literals that share a binary clause with one, going by the watches on it. */
function partnersOf({ clauses: { watches } }: Network, literal: Literal): Literal[] {
  const { signed, bound } = not(literal);
  const cells = listOf(watches, watches.keyOf(signed, bound));
  return cells.flatMap((threshold, at) =>
    at % 4 === 0 && threshold === bound && cells[at + 1] < 0 ? [{ signed: cells[at + 2], bound: cells[at + 3] }] : [],
  );
}

/** What the author of an entry states; undefined where several constraints are its authors together. */
export function authorOf(network: Network, entry: number): Statement | undefined {
  const { trail, equalities, atMostOne } = network;
  const signed = trail.signed[entry];
  const reference = reasons.referenceOf(trail.reasons[entry]);
  const all = (statements: Statement[]) => applying({ kind: "and" }, statements);
  switch (reasons.kindOf(trail.reasons[entry])) {
    case reasons.BY_CLAUSE: {
      const { arena } = network.clauses;
      const cells = Array.from(arena.subarray(reference + 4, reference + arena[reference]));
      const literals = cells.flatMap((cell, at) => (at % 2 === 0 ? [{ signed: cell, bound: cells[at + 1] }] : []));
      return applying({ kind: "or" }, literals);
    }
    case reasons.BY_BINARY_CLAUSE: {
      const failed = not({ signed: reference, bound: trail.details[entry] });
      const isMutual = (partner: Literal) =>
        partnersOf(network, partner).some((back) => back.signed === failed.signed && back.bound === failed.bound);
      const partners = partnersOf(network, failed).filter((partner) => partner.signed === signed && isMutual(partner));
      return all(partners.map((partner) => applying({ kind: "or" }, failed, partner)));
    }
    case reasons.BY_AT_MOST_ONE: {
      const groups = atMostOne.groupsOf(reference);
      const terms = (group: number[]) => group.map((member) => times(1, { signed: member, offset: member & 1 }));
      return all(
        groups.filter((group) => group.includes(signed ^ 1)).map((group) => ({ terms: terms(group), limit: 1 })),
      );
    }
    case reasons.BY_DISEQUALITY: {
      const variable = equalities.ownerOf(reference);
      const cells = listOf(equalities.disequalities, variable >> 1);
      const isBetween = (at: number) => at % 2 === 0 && (cells[at] & ~1) === equalities.ownerOf(signed);
      const apart = (at: number) =>
        applying({ kind: "notEqual" }, cells[at], { signed: variable, offset: cells[at + 1] });
      return all([...cells.keys()].filter(isBetween).map(apart));
    }
    case reasons.BY_VALUE_FLAG:
      return TRUE;
  }
  if (reference === reasons.EQUALITIES) return TRUE;
  if (reference === reasons.CYCLES) return undefined;
  const author = network.authors[reference];
  return reference < reasons.FIRST_PROPAGATOR ? author.statementOf(entry) : author.statement();
}

/** An assignment within the root's domains that meets a statement and some literals, if one is found. */
export function findAssignment(network: Network, statement: Statement, literals: readonly Literal[]) {
  const { trail, equalities } = network;
  const mentioned = mentionedBy(statement);
  const own = new Set(mentioned.map((signed) => signed & ~1));
  // A flag means that its variable has its value, unless the statement knows only the flag.
  const ownerOf = (signed: number) => (own.has(signed & ~1) ? 0 : equalities.ownerOf(signed));
  const variables = [...new Set([...own, ...literals.map(({ signed }) => ownerOf(signed) || signed & ~1)])];
  const lower = new Map(variables.flatMap((one) => [one, one + 1]).map((one) => [one, trail.rootLower[one]]));
  const raise = (signed: number, bound: number) => lower.set(signed, Math.max(lower.get(signed), bound));
  for (const { signed, bound } of literals) {
    if (!ownerOf(signed)) raise(signed, bound);
    else if ((signed & 1) === 0 && bound === 1) {
      raise(ownerOf(signed), equalities.values[signed]);
      raise(ownerOf(signed) + 1, -equalities.values[signed]);
    }
  }
  const widths = variables.map((variable) => 1 - lower.get(variable) - lower.get(variable + 1));
  if (widths.some((width) => width <= 0) || !mayHold(statement, (signed) => lower.get(signed))) return undefined;

  const values = new Map<number, number>();
  const at = (signed: number) => {
    const owner = ownerOf(signed);
    const value = owner ? Number(values.get(owner) === equalities.values[signed & ~1]) : values.get(signed & ~1);
    return signed & 1 ? 0 - value : value + 0;
  };
  const isHole = (variable: number) =>
    equalities.hasFlags(variable) && trail.rootLower[equalities.flagOf(variable, values.get(variable)) ^ 1] === 0;
  const fits = (stepOf: (index: number) => number) => {
    for (const [index, variable] of variables.entries()) values.set(variable, lower.get(variable) + stepOf(index));
    return (
      literals.every(({ signed, bound }) => at(signed) >= bound) &&
      !variables.some(isHole) &&
      valueOfStatement(statement, at) === 1
    );
  };

  const size = widths.reduce((product, width) => product * width, 1);
  const random = new Random(size);
  for (let tried = 0; tried < (size <= MOST_ENUMERATED ? size : SAMPLES); tried++) {
    let rest = tried;
    const isFound = fits((index) => {
      const width = widths[index];
      if (size <= MOST_ENUMERATED) {
        const step = rest % width;
        rest = (rest - step) / width;
        return step;
      }
      if (tried === 0) return mentioned.includes(variables[index]) ? 0 : width - 1;
      return [0, width - 1, Math.floor(random.next() * width)][random.below(3)];
    });
    if (isFound) return Object.fromEntries(values);
  }
  return undefined;
}
