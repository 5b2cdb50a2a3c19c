import { ModelError } from "../../model/errors.js";
import { harmless } from "../../text/errors.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { GivenFault } from "../param-error.js";
import type { Statement, StatementOf } from "../reading/syntax.js";
import { suggestion } from "../suggest.js";
import type { List } from "../values/values.js";
import { declareValue, dimensionsOf } from "./dimensions.js";
import { GivenReader } from "./given.js";
import { checkConstant, shaped } from "./shapes.js";

/**
 * The value of a `param`, or the members of an `enum` that lists none. A string is the name of a member, or else is read as
 * the language reads it: `"1..7"`, `"[2, 3]"`, `"1/3"`. An object gives an array's items by member or by index.
 */
export type Param = number | boolean | string | readonly Param[] | { readonly [index: string]: Param };

/** The values given for params and enums, once each is known to name one. */
export function givenParams(params: object, statements: readonly Statement[], file: string): Map<string, unknown> {
  const open = statements.flatMap((statement) =>
    statement.kind === "param" || (statement.kind === "enum" && !statement.members) ? [statement.name.text] : [],
  );
  const names = new Set(open);
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(params)) {
    const name = key.normalize();
    if (names.has(name)) given.set(name, value);
    else if (statements.some((statement) => statement.kind === "enum" && statement.name.text === name)) {
      throw new ModelError(
        harmless(`${file} lists the members of \`${name}\` itself; to give them, write only \`enum ${name}\``),
      );
    } else {
      const listed = names.size === 0 ? "; it has no params" : `; its params are ${open.slice(0, 20).join(", ")}`;
      throw new ModelError(harmless(`${file} has no param \`${name}\`${suggestion(name, names) || listed}`));
    }
  }
  return given;
}

export function declareParam(statement: StatementOf<"param">, given: unknown, context: Context): void {
  const { name, value: written } = statement;
  const dimensions = dimensionsOf(statement.dimensions, context);
  const fallback = written && context.translate(written);
  if (given !== undefined) {
    declareValue(name, "param", new GivenReader(statement, context).read(given, dimensions), context);
  } else if (written && fallback) {
    const value = fallback();
    checkConstant(value, written.start, context);
    if (written.kind === "set" && dimensions.length > 0 && (value as List).length < dimensions[0].length)
      throw new Fault(
        written.start,
        "this set has too few items, and a set drops repeats; an array is written `[1, 1]`",
      );
    declareValue(name, "param", shaped(value, name.text, dimensions, written.start, context), context);
  } else {
    const reason = `the param \`${name.text}\` has no value`;
    const advice = `give it one with \`--set ${name.text}=…\` or \`--data\`, or in the option \`params\``;
    throw new GivenFault(name.start, `${reason}; ${advice}`, {
      param: name.text,
      indices: [],
      kind: "missing",
      reason,
    });
  }
}
