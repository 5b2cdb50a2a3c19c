// Every function and operator, in every kind of place, on every engine, against the evaluator.
// A new function needs one row in NUMBERS or CONDITIONS. A global gets one from its signature.
import { describe, expect, it } from "vitest";
import { loadGlobals } from "../../src/constraints/catalogue.js";
import { ENCODINGS } from "../../src/constraints/encoding.js";
import { definitionOf, nameOf } from "../../src/constraints/registry.js";
import * as u from "../../src/index.js";
import { Condition, Expression } from "../../src/model/expression.js";
import * as functions from "../../src/model/functions.js";
import { type Role, rowsOf } from "../../src/model/signature.js";
import { ENGINE_NAMES } from "../../src/solve/types.js";
import { expectTruth, truthOf } from "./oracle.js";

type Four = [u.Expression, u.Expression, u.Expression, u.Expression];
type Row<Built> = (...inputs: Four) => Built;

const range = (min: number, max: number): u.Values => ({ min, max });
const unknowns = (model: u.Model, ...domains: u.Values[]): u.Expression[] =>
  domains.map((domain, index) => model.int(`x${index}`, domain));

/** The four inputs that each row is given. */
const INPUTS: Record<string, (model: u.Model) => u.Expression[]> = {
  "small ranges": (model) => unknowns(model, range(0, 3), range(0, 3), range(0, 2), range(0, 3)),
  negatives: (model) => unknowns(model, range(-3, 2), range(-2, 1), range(-1, 1), range(-1, 0)),
  holes: (model) => unknowns(model, [-3, 0, 1, 4], [-2, 0, 2], [1, 3], [0, 2, 5]),
  "repeated variables"(model) {
    const [x, y] = unknowns(model, range(-2, 3), range(-1, 3));
    return [x, x, y, x];
  },
  constants(model) {
    const [x, y] = unknowns(model, range(-2, 3), range(-1, 3));
    return [u.constant(1), x, u.constant(0), y];
  },
  "expressions, one of them partial"(model) {
    const [x, y, z] = unknowns(model, range(-1, 2), range(0, 2), range(-1, 2));
    return [x.plus(y), u.constant(2).div(z), y.times(-2).plus(3), x.lessThan(z)];
  },
};

const NUMBERS: Record<string, Row<u.Expression>> = {
  constant: () => u.constant(1),
  plus: (a, b) => a.plus(b),
  minus: (a, b) => a.minus(b),
  negated: (a) => a.negated(),
  times: (a, b) => a.times(b),
  "times, with weights": (a, b, c) => a.times(3).minus(b.times(2)).plus(c.times(0)),
  dividedBy: (a, b) => u.constant(1).times(a.dividedBy(2).atMost(b.dividedBy(-3))),
  div: (a, b) => a.div(b),
  "div, by a negative number": (a) => a.div(-2),
  mod: (a, b) => a.mod(b),
  "mod, by a negative number": (a) => a.mod(-3),
  pow: (a, b) => a.pow(b),
  "pow, cubed": (a) => a.pow(3),
  abs: (a) => u.abs(a),
  min: (a, b, c) => u.min(a, b, c),
  max: (a, b, c) => u.max(a, b, c),
  "max, of one": (a) => u.max(a),
  sum: (a, b, c) => u.sum(a, b, c),
  "sum, of none": () => u.sum([]),
  product: (a, b, c) => u.product(a, b, c),
  "product, of none": () => u.product([]),
  distinctCount: (a, b, c) => u.distinctCount(a, b, c),
  "distinctCount, of wide items": (a, b, c) => u.distinctCount(a.times(40), b.times(20), c),
  "distinctCount, of none": () => u.distinctCount([]),
  element: (a, b, c) => u.element([b, c, 1], a),
  "element, of numbers": (a) => u.element([2, -1, 2, 0], a),
  "element, of none": (a) => u.element([] as number[], a),
  ifElse: (a, b, c) => u.ifElse(a.atLeast(1), b, c),
};

const CONDITIONS: Record<string, Row<u.Condition>> = {
  equals: (a, b) => a.equals(b),
  notEquals: (a, b) => a.notEquals(b),
  lessThan: (a, b) => a.lessThan(b),
  atMost: (a, b) => a.atMost(b),
  greaterThan: (a, b) => a.greaterThan(b),
  atLeast: (a, b) => a.atLeast(b),
  in: (a, b) => a.plus(b).in([-2, 0, 1, 4]),
  "in, nothing": (a) => a.in([]),
  notIn: (_, b) => b.notIn([-2, 0, 1]),
  not: (a, b) => a.lessThan(b).not(),
  and: (a, b, c) => a.lessThan(b).and(c.notEquals(1)),
  or: (a, b, c) => a.lessThan(b).or(c.equals(1)),
  implies: (a, b, c) => a.equals(1).implies(b.atMost(c)),
  iff: (a, b, c) => a.equals(1).iff(b.atMost(c)),
  all: (a, b, c, d) => u.all(a.atMost(b), c.notEquals(d), true),
  "all, of none": () => u.all([]),
  any: (a, b, c, d) => u.any(a.equals(b), c.greaterThan(d), false),
  "any, of none": () => u.any([]),
  "ifElse, of conditions": (a, b, c, d) => u.ifElse(a.atLeast(1), b.equals(c), d.lessThan(c)),
  "element, of conditions": (a, b, c, d) => u.element([b.equals(c), d.lessThan(c)], a),
  isPrime: (a, b) => u.isPrime(a.plus(b)),
  isSquare: (a, b) => u.isSquare(a.plus(b)),
  satisfies: (a, b, c) => u.satisfies([a, b, c], (x, y, z) => (x + 2 * y - z) % 3 === 0),
  "satisfies, of none": () => u.satisfies([], () => true),
  allDifferent: (a, b, c, d) => u.allDifferent(a, b, c, d),
  "allDifferent, with offsets": (a, b, c) => u.allDifferent(a, b.plus(1), c.negated()),
  "allDifferent, of none": () => u.allDifferent([]),
  increasing: (a, b, c) => u.increasing(a, b, c),
  "increasing, of one": (_, b) => u.increasing(b),
  "increasing, of none": () => u.increasing([]),
  "allDifferentExcept, of wide items": (a, b, c) => u.allDifferentExcept([a.times(999), b.times(999), c], 999),
  nondecreasing: (a, b, c) => u.nondecreasing(a, b, c),
  subcircuit: (a, b, c, d) => u.subcircuit([a, b, c, d]),
  "several globals, of none": () =>
    u.all(
      u.subcircuit([]),
      u.inverse([], []),
      u.connected([]),
      u.connected([], []),
      u.runs([], [0]),
      u.lexAtMost([], []),
      u.allDifferentExcept([], 0),
      u.automaton([], [], 1, [1]),
    ),
  table: (a, b, c) =>
    u.table(
      [a, b, c],
      [-2, 0, 1, 2].flatMap((value) => [
        [value, value, 1],
        [1, 2, value],
      ]),
    ),
  "table, of no rows": (a, b) => u.table([a, b], []),
  "table, of no items": () => u.table([], [[]]),
  lexLess: (a, b, c, d) => u.lexLess([a, b], [c, d]),
  "lexLess, overlapping": (a, b, c, d) => u.lexLess([a, b, c], [b, c, d]),
  "lexLess, of none": () => u.lexLess([], []),
  circuit: (a, b, c, d) => u.circuit([a, b, c, d]),
  "circuit, of three": (a, b, c) => u.circuit([a, b, c]),
  "circuit, of one": (a) => u.circuit([a]),
  "circuit, of none": () => u.circuit([]),
  noOverlap: (a, b, c, d) => u.noOverlap([a, b, c, d], [2, 1, 1, 0]),
  "noOverlap, with unknown durations": (a, b, c, d) => u.noOverlap([a, c, 1], [b, d, 1]),
  "noOverlap, of none": () => u.noOverlap([], []),
  cumulative: (a, b, c, d) => u.cumulative([a, b, c, d], [2, 1, 2, 3], [1, 2, 2, 1], 3),
  "cumulative, with unknown amounts": (a, b, c, d) => u.cumulative([a, 1, 0], [2, b, 2], [c, 1, 1], d),
  "cumulative, of none": (a) => u.cumulative([], [], [], a),
};

const GLOBAL_KINDS = loadGlobals();

/** A global's arguments, dealt from the four inputs in turn. */
function bySignature(kind: (typeof GLOBAL_KINDS)[number]): Row<u.Condition> {
  return (...inputs) => {
    let dealt = 0;
    const deal = () => inputs[(dealt + (dealt++ >> 2)) % 4];
    const truths = () => [deal().atLeast(1), deal().notEquals(2)];
    const makers = {
      items: () => [inputs.slice(1)],
      column: () => [[deal(), deal()]],
      conditions: () => [truths()],
      grid: () => [[truths(), truths()]],
      number: () => [deal()],
      constant: () => [0],
      constants: () => [[1]],
      rows: () => [rowsOf([0, 1, 2, 2, -1, 0], 2)],
      pairs: () => [[[0, 1]]],
      triples: () => [rowsOf([0, 0, 0, 0, 1, 1, 0, 2, 1, 1, 0, 1, 1, -1, 0], 3)],
      base: () => [],
    };
    const definition = definitionOf(kind);
    const given = Object.values<Role>(definition.signature).flatMap<u.Nested<u.Operand>>((role) => makers[role]());
    return Reflect.get(u, nameOf(kind))(...given);
  };
}

for (const kind of GLOBAL_KINDS) CONDITIONS[`${kind}, by its signature`] = bySignature(kind);

/** Where a condition can stand. Each place asks something else of a propagator: to hold, to fail, or to say which. */
const PLACES: Record<string, (condition: u.Condition, model: u.Model) => u.Condition> = {
  plain: (condition) => condition,
  negated: (condition) => condition.not(),
  "in a disjunction": (condition, model) => condition.or(model.bool("other")),
  "counted in a sum": (condition, model) => u.sum(condition, model.bool("other")).equals(1),
};

function expectEverywhere(row: Row<u.Condition>): void {
  for (const [inputsName, declare] of Object.entries(INPUTS)) {
    for (const [placeName, place] of Object.entries(PLACES)) {
      const model = new u.Model();
      model.require(place(row(...(declare(model) as Four)), model));
      const truth = truthOf(model);
      for (const engine of ENGINE_NAMES)
        expectTruth(model, { engine }, `${inputsName}, ${placeName}, ${engine}`, truth);
    }
  }
}

describe("every engine agrees with the evaluator", () => {
  it.each(Object.entries(NUMBERS))("on %s", (_, row) => expectEverywhere((a, b, c, d) => row(a, b, c, d).equals(d)));
  it.each(Object.entries(CONDITIONS))("on %s", (_, row) => expectEverywhere(row));
});

it("has a row for every function and method that builds an expression", () => {
  const methods = [Expression, Condition].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
  const helpers = ["expressions", "flatten", "denominator", "valueAt"];
  const names = [...Object.keys(functions), ...methods].filter((name) => !helpers.includes(name));
  expect(names.filter((name) => !(name in NUMBERS || name in CONDITIONS))).toEqual([]);
});

it("a global's function provides every encoding that it needs, in a program that has no other", () => {
  const everyEncoding = [...ENCODINGS];
  try {
    for (const [name, row] of Object.entries(CONDITIONS)) {
      for (const kind of GLOBAL_KINDS) if (kind !== "allDifferent" && kind !== "table") ENCODINGS.delete(kind);
      const model = new u.Model();
      model.require(row(...([..."abcd"].map((letter) => model.int(letter, { min: 0, max: 3 })) as Four)));
      expectTruth(model, { engine: "learning" }, name);
    }
  } finally {
    for (const [kind, encoding] of everyEncoding) ENCODINGS.set(kind, encoding);
  }
});
