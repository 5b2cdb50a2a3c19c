// The language's functions of number theory. Constants are worked out at once, and all else is left to the library's.
import { Expression } from "../../model/expression.js";
import { baseArgument, digits, lengthArgument } from "../../model/number-functions.js";
import { digitsOf, numberFunction } from "../../model/numbers/number-theory.js";
import { LEAST_OPERANDS, type NumberOperation } from "../../model/problem.js";
import { placed, UndefinedFault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import { expressionOf } from "../values/nodes.js";
import { addTerms, exact } from "../values/terms.js";
import { flatten, type Integer, listOf, toConstant, toInteger, type Value } from "../values/values.js";
import { type Call, type Definition, flat, isConstant, sequence, term } from "./arguments.js";

/** Factorising takes about one step of the budget for this many trial divisors. */
const TRIALS_PER_STEP = 256;

export const NUMBER_THEORY: readonly (readonly [string, Definition])[] = [
  ["gcd", { apply: (call) => applied({ kind: "gcd" }, flat(call, toInteger), call) }],
  ["lcm", { apply: (call) => applied({ kind: "lcm" }, flat(call, toInteger), call) }],
  ["factorial", { forms: [["n"]], apply: (call) => applied({ kind: "factorial" }, [term(call, 0)], call) }],
  ["digits", { forms: withBase("n", "length"), apply: lastDigits }],
  ["fromDigits", { forms: withBase("array"), apply: joinDigits }],
  ["digitSum", { forms: withBase("n"), apply: (call) => ofDigits("digitSum", call) }],
  ["reverseDigits", { forms: withBase("n"), apply: (call) => ofDigits("reverseDigits", call) }],
  ["divisorCount", { forms: [["n"]], apply: (call) => ofDivisors("divisorCount", call) }],
  ["divisorSum", { forms: [["n"]], apply: (call) => ofDivisors("divisorSum", call) }],
];

function withBase(...parameters: string[]): string[][] {
  return [parameters, [...parameters, "base"]];
}

function applied(operation: NumberOperation, terms: readonly Integer[], call: Call): Integer {
  if (!isConstant(terms)) return new Expression(operation, terms.map(expressionOf));
  const value = numberFunction(operation, terms);
  if (!Number.isNaN(value)) return exact(value, call.start);
  const least = LEAST_OPERANDS.get(operation.kind);
  throw new UndefinedFault(call.start, `\`${call.name}\` is undefined below ${least}, but got ${terms[0]}`);
}

/** A constant argument, which `check` may object to. */
function setting(call: Call, position: number, role: string, check: typeof baseArgument): number {
  const offset = call.offsets[position];
  const value = toConstant(call.inputs[position], offset, `the ${role} of \`${call.name}\``);
  return placed(offset, () => check(value, `\`${call.name}\``));
}

function baseAt(call: Call, position: number): number {
  return position < call.inputs.length ? setting(call, position, "base", baseArgument) : 10;
}

function ofDigits(kind: "digitSum" | "reverseDigits", call: Call): Integer {
  return applied({ kind, base: baseAt(call, 1) }, [term(call, 0)], call);
}

function ofDivisors(kind: "divisorCount" | "divisorSum", call: Call): Integer {
  const number = term(call, 0);
  if (typeof number === "number" && number > 0)
    call.budget.step(Math.floor(Math.sqrt(number) / TRIALS_PER_STEP), call.start);
  return applied({ kind }, [number], call);
}

function lastDigits(call: Call): Value {
  const [number, length, base] = [term(call, 0), setting(call, 1, "length", lengthArgument), baseAt(call, 2)];
  call.budget.grow(length * (typeof number === "number" ? 1 : 4 * PARTS_PER_OPERATION), call.start);
  if (typeof number !== "number") return listOf(digits(number, length, base), 0, call.start);
  const own = digitsOf(applied({ kind: "natural" }, [number], call) as number, base);
  return listOf(Array.from({ length }, (_, place) => own[place] ?? 0).reverse(), 0, call.start);
}

function joinDigits(call: Call): Integer {
  const [offset] = call.offsets;
  const base = baseAt(call, 1);
  const items = flatten(sequence(call, 0), offset, call.budget).map((item) => toInteger(item, offset));
  if (!isConstant(items)) call.budget.grow(items.length * PARTS_PER_OPERATION, call.start);
  return items.reduce((total, digit) => addTerms([total, digit], [base, 1], call.start), 0);
}
