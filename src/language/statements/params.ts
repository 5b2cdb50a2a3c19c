import { describeValue, ModelError } from "../../model/errors.js";
import { harmless } from "../../text/errors.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { checkNesting } from "../limits.js";
import { parseExpression } from "../reading/statement-parser.js";
import type { Statement, StatementOf, Syntax } from "../reading/syntax.js";
import { suggestion } from "../suggest.js";
import { describe, Interval, isSequence, itemsOf, List, toConstant, type Value } from "../values/values.js";
import { dimensionsOf, itemName } from "./dimensions.js";

/** The value of a `param`. A string is read as the language reads it: `"1..7"`, `"[2, 3]"`, `"diesel"`. */
export type Param = number | boolean | string | readonly Param[];

/** The values given for params, once each is known to name one. */
export function givenParams(params: object, statements: readonly Statement[], file: string): Map<string, unknown> {
  const names = new Set(statements.flatMap((statement) => (statement.kind === "param" ? [statement.name.text] : [])));
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(params)) {
    const name = key.normalize();
    if (!names.has(name)) {
      const listed = names.size === 0 ? "; it has no params" : `; its params are ${[...names].slice(0, 20).join(", ")}`;
      throw new ModelError(harmless(`${file} has no param \`${name}\`${suggestion(name, names) || listed}`));
    }
    given.set(name, value);
  }
  return given;
}

export function declareParam(statement: StatementOf<"param">, given: unknown, context: Context): void {
  const { name, value: written } = statement;
  const dimensions = dimensionsOf(statement.dimensions, context);
  const fallback = written && context.translate(written);
  if (given === undefined && !fallback) {
    const advice = `give it one with \`--set ${name.text}=…\` or \`--data\`, or in the option \`params\``;
    throw new Fault(name.start, `the param \`${name.text}\` has no value; ${advice}`);
  }
  const offset = given === undefined && written ? written.start : name.start;
  const value = given === undefined && fallback ? fallback() : readGiven(given, statement, context);
  checkConstant(value, offset, context);
  context.scope.declare(name, "param", shaped(value, name.text, dimensions, offset, context));
}

/** A given value has no place in the text, so its faults are shown at the param's name. */
function readGiven(given: unknown, { name, value: written }: StatementOf<"param">, context: Context): Value {
  try {
    const value = convert(given, 0, context);
    const wanted = written && kindWritten(written);
    if (wanted && isSequence(value) !== (wanted === "an array or a range")) {
      throw new Fault(0, `it should be ${wanted}, like the one written here, but it is ${describe(value)}`);
    }
    return value;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    const quoted = typeof given === "string" ? ` ${describeValue(given.slice(0, 60))}` : "";
    throw new Fault(name.start, `the value${quoted} given for \`${name.text}\` cannot be used: ${fault.message}`);
  }
}

function kindWritten({ kind }: Syntax): "a single value" | "an array or a range" | undefined {
  if (kind === "literal" || kind === "negate") return "a single value";
  return ["list", "set", "range", "comprehension"].includes(kind) ? "an array or a range" : undefined;
}

function convert(given: unknown, depth: number, context: Context): Value {
  if (typeof given === "boolean") return given;
  if (Number.isSafeInteger(given)) return (given as number) + 0;
  if (typeof given === "string") {
    // Offsets in this string mean nothing in the model's text, so it may leave none behind.
    const value = context.translate(parseExpression(given))();
    checkConstant(value, 0, context);
    return value;
  }
  if (!Array.isArray(given)) {
    const wanted = Number.isInteger(given) ? "within ±(2^53 − 1)" : "a whole number, a Boolean or an array";
    throw new Fault(0, `${describeValue(given)} is not ${wanted}`);
  }
  checkNesting(depth + 1, 0);
  context.budget.grow(given.length, 0);
  const items = Array.from(given, (item) => convert(item, depth + 1, context));
  return new List(items, 0);
}

function checkConstant(value: Value, offset: number, context: Context): void {
  if (value instanceof List) {
    context.budget.step(value.depth > 1 ? value.length : 0, offset);
    for (const item of value.items) checkConstant(item, offset, context);
  } else if (!(value instanceof Interval)) toConstant(value, offset, "a param, unlike a `let`,");
}

/** `value` with the declared indices, once it is known to have their lengths. */
function shaped(value: Value, name: string, dimensions: readonly Interval[], offset: number, context: Context): Value {
  if (dimensions.length === 0) return value instanceof List ? new List(value.items, value.base, name) : value;
  const [indices, ...rest] = dimensions;
  if (!isSequence(value) || value.length !== indices.length) {
    const found = isSequence(value) ? `has ${value.length}` : `is ${describe(value)}`;
    throw new Fault(offset, `\`${name}\` is declared with ${indices.length} items, but its value ${found}`);
  }
  const items = itemsOf(value, offset, context.budget);
  const shapeRow = (row: Value, position: number): Value =>
    shaped(row, itemName(name, indices, position), rest, offset, context);
  return new List(rest.length === 0 ? items : items.map(shapeRow), indices.min, name);
}
