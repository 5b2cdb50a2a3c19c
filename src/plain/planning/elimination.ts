// An equation gives its last unknown a value in place of a loop. What that asks of the earlier unknowns is handed to them.

import { greatestCommonDivisor } from "../../model/numbers/arithmetic.js";
import type { Test } from "../puzzle.js";
import { compare, divide, helper, linear, minus, number, ONE, sum, times, ZERO } from "../terms/build.js";
import { spanOf } from "../terms/spans.js";
import type { Name, Term } from "../terms/term.js";
import { mentionsOf, substitution } from "../terms/walk.js";
import type { Stage } from "./stage.js";
import { isolate } from "./tests.js";

export interface Solved {
  readonly value: Term;
  /** What must hold of the earlier unknowns. */
  readonly needs: readonly Term[];
  /** Whether the equation then holds. If not, the value is only the one that could meet it. */
  readonly isEnough: boolean;
  readonly isLinear: boolean;
}

export function factorsOf(term: Term): Term[] {
  return term.kind === "*" ? term.operands.flatMap(factorsOf) : [term];
}

function divides(divisor: Term, dividend: Term): Term {
  return compare("==", divide("%", dividend, divisor), ZERO);
}

/** The value that an equation gives `name`, if it has that once: alone, squared, or as a factor. */
export function solveFor(name: Name, equation: Term): Solved | undefined {
  const isolated = equation.kind === "==" && isolate(equation, (term) => mentionsOf(term).has(name));
  if (!isolated) return undefined;
  const parts = linear(isolated.rest);
  const common = [parts.offset, ...parts.weights].map(Math.abs).reduce(greatestCommonDivisor, isolated.weight);
  const weights = parts.weights.map((weight) => weight / common);
  const rest = sum(parts.operands, weights, parts.offset / common);
  const weight = number(isolated.weight / common);
  const factors = factorsOf(isolated.subject);
  const others = factors.filter((factor) => factor !== name);
  if (factors.length === 2 && others.length === 0 && name.min >= 0)
    return { value: helper("squareRoot", divide("div", rest, weight)), needs: [], isEnough: false, isLinear: false };
  if (others.length !== factors.length - 1) return undefined;
  if (others.some((factor) => mentionsOf(factor).has(name) || spanOf(factor).min < 1)) return undefined;
  const divisor = times(weight, others.reduce(times, ONE));
  const needs = [...(others.length > 1 ? others : []), divisor].map((factor) => divides(factor, rest));
  const isLinear = others.length === 0 && parts.operands.every(({ kind }) => kind === "name");
  return { value: divide("/", rest, divisor), needs, isEnough: true, isLinear };
}

export interface Elimination {
  readonly value: Term;
  readonly label: string;
  /** Whether earlier tests see to it that the value is between the unknown's ends. */
  readonly isWithin: boolean;
}

/** Takes an equation from the stage's tests, if one can be solved. `restate` files a test with the stage that can make it. */
export function eliminate(stage: Stage, restate: (test: Test) => void): Elimination | undefined {
  const { tests, unknown } = stage;
  const name = unknown.holder as Name;
  const options = tests.flatMap((test) => {
    const solved = test.clauses.length === 0 && !stage.isAboutBest(test) && solveFor(name, test.body);
    return solved ? [{ test, ...solved }] : [];
  });
  const chosen = options.find(({ value, isLinear }) => isLinear && value.kind !== "/") ?? options[0];
  if (!chosen) return undefined;
  const { test, value, needs, isEnough, isLinear } = chosen;
  const { label } = test;
  if (isEnough) tests.splice(tests.indexOf(test), 1);
  for (const body of needs) restate({ label, clauses: [], body });
  if (!isLinear) return { value, label, isWithin: false };

  const [dividend, divisor] = value.kind === "/" ? value.operands : [value, ONE];
  const ends = [
    compare(">=", dividend, times(divisor, unknown.first)),
    compare("<=", dividend, times(divisor, unknown.last)),
  ];
  for (const body of ends) restate({ label: `${name.text} stays in its range`, clauses: [], body });
  for (const other of value.kind === "/" ? [] : options) {
    if (other === chosen || !other.isLinear || other.test.body.kind !== "==") continue;
    const [left, right] = other.test.body.operands.map(substitution([name], [value]));
    tests.splice(tests.indexOf(other.test), 1);
    restate({ ...other.test, body: compare("==", minus(left, right), ZERO) });
  }
  return { value, label, isWithin: true };
}
