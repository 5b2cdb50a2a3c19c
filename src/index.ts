export * from "./constraints/globals.js";
export { type ParseOptions, parse } from "./language/parse.js";
export type { Param } from "./language/statements/params.js";
export { ModelError } from "./model/errors.js";
export type { Choice, Condition, Expression, Operand, Truth, Values } from "./model/expression.js";
export {
  abs,
  all,
  any,
  constant,
  distinctCount,
  element,
  ifElse,
  increasing,
  isPrime,
  isSquare,
  max,
  min,
  type Nested,
  nondecreasing,
  product,
  satisfies,
  sum,
} from "./model/functions.js";
export type { Hint } from "./model/hint.js";
export { Model } from "./model/model.js";
export {
  digitSum,
  digits,
  divisorCount,
  divisorSum,
  factorial,
  fromDigits,
  gcd,
  lcm,
  reverseDigits,
} from "./model/number-functions.js";
export type { Shown, Solution, Value } from "./model/shown.js";
export { type Possible, type PossibleResult, possible, possibleAsync } from "./solve/asking/possible.js";
export { type AssumeOptions, Solver } from "./solve/asking/solver.js";
export { type WhyResult, why, whyAsync } from "./solve/conflicts/why.js";
export { count, countAsync } from "./solve/counting/count.js";
export { type SampleOptions, type SampleResult, sample, sampleAsync } from "./solve/counting/sample.js";
export { solutions, solutionsAsync, solve, solveAsync } from "./solve/questions.js";
export { type EmitOptions, emit } from "./solve/teaching/emit.js";
export { explain, explainAsync } from "./solve/teaching/explain.js";
export { type Trace, type TraceStep, trace } from "./solve/teaching/trace.js";
export type {
  AsyncOptions,
  AsyncSolutions,
  CountResult,
  EngineName,
  ExplainOptions,
  Explanation,
  Listing,
  ListOptions,
  OptimalOptions,
  Options,
  Progress,
  Result,
  Score,
  Solutions,
  SolveOptions,
  SolveResult,
  Stats,
  Status,
  Visits,
} from "./solve/types.js";
export { ParseError } from "./text/errors.js";
