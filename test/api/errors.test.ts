// Mistakes that JavaScript lets a caller make, and what the library says about each.
import { expect, test } from "vitest";
import {
  type Condition,
  connected,
  count,
  type EngineName,
  type Expression,
  element,
  emit,
  lexLess,
  Model,
  ModelError,
  min,
  ParseError,
  parse,
  runs,
  solutions,
  solve,
  solveAsync,
  table,
  trace,
  why,
} from "../../src/index.js";

const DIGIT = { min: 0, max: 9 };

/** `value` as it arrives from code that has no types. */
function untyped<Wanted>(value: unknown): Wanted {
  return value as Wanted;
}

const MISTAKES: [string, (model: Model, x: Expression) => unknown, RegExp][] = [
  ["x + 1", (_, x) => untyped<number>(x) + 1, /\.plus\(\)/],
  ["x < 3", (_, x) => untyped<number>(x) < 3, /\.lessThan\(\)/],
  ["require(x === y)", (model, x) => model.require(untyped<Condition>(x === x.plus(1))), /\.equals\(\)/],
  ["a number as a condition", (model, x) => model.require(untyped<Condition>(x)), /require\(\) needs a condition/],
  ["a fraction", (_, x) => x.pow(0.5), /pow\(\) needs a whole number, but got 0\.5/],
  [
    "a fraction as an index",
    (_, x) => element([1], x.times(0.5)),
    /element\(\) needs a whole number, but got a fraction/,
  ],
  ["too many digits", (_, x) => x.times(1 / 3), /times\(\) needs a number rounded to 15 digits/],
  ["an inexact number", (_, x) => x.plus(2 ** 53), /plus\(\).*2\^53/],
  ["a missing item", (_, x) => x.equals(untyped<number>(undefined)), /equals\(\).*undefined/],
  ["a name declared twice", (model) => model.bool("x"), /"x" is already declared/],
  ["a negative length", (model) => model.ints("a", -1, DIGIT), /ints\(\).*0 or more/],
  ["too many variables", (model) => model.grid("g", 2000, 2000, DIGIT), /limit/],
  ["an unknown choice", (model) => model.choice<string>("fuel", ["petrol"]).is("coal"), /"coal".*"petrol"/],
  ["an unknown name", (model) => model.lookup("y"), /nothing named "y"/],
  ["min of nothing", () => min([]), /empty/],
  ["unequal lengths", (_, x) => lexLess([x], [x, x]), /equal length/],
  ["a short table row", (_, x) => table([x, x], [[1]]), /rows of 2 values, but one has 1/],
  ["a number in a grid", (_, x) => connected([[untyped<Condition>(x)]]), /connected\(\) needs a condition/],
  ["a flat grid", () => connected(untyped<boolean[][]>([true])), /each row of connected\(\) needs an array/],
  ["an edge to nowhere", () => connected([true], [[0, 1]]), /indices 0\.\.0, but got 1/],
  ["an unknown length", (_, x) => runs([true], [untyped<number>(x)]), /runs\(\) needs a whole number/],
  ["a negative weight", (model, x) => model.prefer(x.equals(1), -1), /weight that is a number, 0 or more/],
  [
    "a decimal weight after penalty()",
    (model, x) => model.prefer("one", x.equals(model.penalty()), 0.5),
    /before calling penalty/,
  ],
  ["another model's unknown", (_, x) => solve(new Model(), { show: x }), /another model/],
  ["text for a model", () => solve(untyped<Model>("var x in 1..3")), /expected a Model/],
  ["a name for an expression in show", (model) => solve(model, { show: untyped<Expression>("x") }), /show/],
  ["an unknown engine", (model) => solve(model, { engine: untyped<EngineName>("magic") }), /magic/],
  ["a negative time limit", (model) => solve(model, { timeLimit: -1 }), /timeLimit/],
  ["a fractional limit", (model) => [...solutions(model, { limit: 1.5 })], /limit/],
  ["a limit on a count", (model) => count(model, untyped({ limit: 2 })), /use solutions\(model, \{ limit \}\)/],
  ["a limit on solve", (model) => solve(model, untyped({ limit: 2 })), /only a listing/],
  ["a limit on why", (model) => why(model, untyped({ limit: 2 })), /only a listing/],
  ["a time limit on emit", (model) => emit(model, "c", untyped({ timeLimit: 1 })), /no option "timeLimit"/],
  ["an engine for trace", (model) => trace(model, untyped({ engine: "loops" })), /no option "engine"/],
  ["a param outside params", () => parse("param n = 1", untyped({ n: 2 })), /no option "n"; there are params/],
  ["params in an array", () => parse("param n = 1", untyped({ params: [2] })), /params must be an object/],
  ["an array of conditions", (model, x) => model.require(untyped([x.atLeast(1)])), /join several with all\(\)/],
  ["counting without end", (model) => [model.int("apples", { min: 1 }), count(model)], /apples/],
];

test.each(MISTAKES)("%s is a ModelError that says what to change", (_, mistake, message) => {
  const attempt = (): unknown => {
    const model = new Model();
    return mistake(model, model.int("x", DIGIT));
  };
  expect(attempt).toThrow(ModelError);
  expect(attempt).toThrow(message);
});

test("an async question rejects, rather than throws", async () => {
  await expect(solveAsync(new Model(), { timeLimit: -1 })).rejects.toThrow(ModelError);
});

test("a fault in text is a ParseError with its position", () => {
  const attempt = (): Model => parse("var x in 1..9\nrequire x = 3", { file: "mine.riddle" });
  expect(attempt).toThrow(ParseError);
  expect(attempt).toThrow(expect.objectContaining({ file: "mine.riddle", line: 2, column: 11 }));
});
