import { describeValue } from "../../model/errors.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import { type Flaw, GivenFault } from "../param-error.js";
import { parseMembers } from "../reading/statement-parser.js";
import type { StatementOf, Word } from "../reading/syntax.js";
import { Enum } from "../values/enums.js";

export function declareEnum({ name, members }: StatementOf<"enum">, given: unknown, context: Context): void {
  const declared = new Enum(name.text);
  if (!members) addGiven(declared, name, given, context);
  for (const { text, start } of members ?? []) {
    if (text === "") throw new Fault(start, "a member's name cannot be empty");
    if (!declared.add(text)) throw new Fault(start, `\`${text}\` is already declared`);
  }
  context.scope.declareEnum(name, declared, members ?? []);
}

/** The strings in an array are text, whatever they look like. One string lists the members, as `--set` has them. */
function addGiven(declared: Enum, { text: param, start }: Word, given: unknown, context: Context): void {
  const refusal = (kind: Flaw["kind"], indices: number[], reason: string): GivenFault =>
    new GivenFault(start, `the members given for \`${param}\` cannot be used: ${reason}`, {
      param,
      indices,
      kind,
      reason,
    });
  if (given === undefined) {
    const reason = `the enum \`${param}\` has no members`;
    const advice = `list them, as in \`enum ${param} {a, b}\`, or give them with \`--data\` or in the option \`params\``;
    throw new GivenFault(start, `${reason}; ${advice}`, { param, indices: [], kind: "missing", reason });
  }
  let members = given;
  try {
    if (typeof given === "string") members = parseMembers(given);
  } catch (fault) {
    throw fault instanceof Fault ? refusal("value", [], fault.message) : fault;
  }
  if (!Array.isArray(members))
    throw refusal("kind", [], `they should be an array of names, not ${describeValue(given)}`);
  context.budget.grow(members.length, start);
  for (const [position, member] of members.entries()) {
    if (typeof member !== "string")
      throw refusal("value", [position], `a member is a string, not ${describeValue(member)}`);
    if (member === "") throw refusal("value", [position], "a member's name is empty");
    if (!declared.add(member)) throw refusal("value", [position], `${describeValue(member)} is listed twice`);
  }
}
