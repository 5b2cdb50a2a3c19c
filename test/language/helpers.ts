import { count, type ParseOptions, parse, solutions, type Value } from "../../src/index.js";
import { ParseError } from "../../src/text/errors.js";

/** Every solution, in declaration order and ascending values, from the engine that takes the model as written. */
export function solutionsOf(text: string | Uint8Array, options?: ParseOptions): Record<string, Value>[] {
  return [...solutions(parse(text, options), { engine: "backtrack" })];
}

export function countOf(text: string | Uint8Array, options?: ParseOptions): number {
  return Number(count(parse(text, options), { engine: "backtrack" }).count);
}

/** The value of an expression without unknowns. */
export function constantValue(expression: string): Value {
  return solutionsOf(`let value = ${expression}\nshow value`)[0].value;
}

/** The first line of each warning for a text. */
export function warningsFor(text: string, options?: ParseOptions): string[] {
  const warnings: string[] = [];
  parse(text, { ...options, onWarning: (message) => warnings.push(message.split("\n")[0]) });
  return warnings;
}

/** The first line of the error for a text. */
export function faultIn(text: string, options?: ParseOptions): string {
  try {
    parse(text, options);
  } catch (error) {
    if (error instanceof ParseError) return error.message.split("\n")[0];
    throw error;
  }
  throw new Error("the text was accepted");
}
