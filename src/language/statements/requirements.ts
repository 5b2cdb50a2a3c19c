import { Expression } from "../../model/expression.js";
import { numberText } from "../../model/numbers/number-text.js";
import type { Position } from "../../text/position.js";
import type { Context } from "../context.js";
import { translateLogical } from "../expressions/chains.js";
import { unroll } from "../expressions/comprehension.js";
import { shorten } from "../expressions/long-ranges/shorten.js";
import type { Clause, StatementOf, Syntax } from "../reading/syntax.js";
import type { Binding } from "../scope.js";
import { Member, SharedMember } from "../values/enums.js";
import { allOf, implied } from "../values/logic.js";
import { conditionOf } from "../values/nodes.js";
import { Fraction, flatten, isLogical, List, type Logical, toLogical, type Value } from "../values/values.js";

const LONGEST_TEXT = 160;
const LONGEST_LABELLED_ARRAY = 8;

/** Adds a `require` to the model. An `all(… for …)` becomes one requirement for each instance, so `why` can name it. */
export function addRequirement(statement: StatementOf<"require">, file: string, at: Position, context: Context): void {
  const place = `${file}:${at.line}:${at.column}`;
  const title = titleOf(statement, at);
  const add = (logical: Logical, name: string): void => {
    if (logical !== true) context.model.requirements.push({ condition: conditionOf(logical), name, place });
  };
  const { body, clauses } = quantified(statement.condition, context);
  if (clauses.length === 0) {
    add(translateLogical(body, context)(), title);
    return;
  }

  // The names are put together last, so that a model that passes a limit is refused before it has paid for them.
  const { bindings, run } = unroll(body, clauses, "unknown", context);
  const instances: Logical[] = [];
  const labels: (string | number)[] = [];
  const emit = (item: Value, guard: Logical): void => {
    const holds = isLogical(item)
      ? item
      : allOf(flatten(item, body.start, context.budget).map((part) => toLogical(part, body.start)));
    const logical = implied(holds, guard);
    if (logical === true) return;
    if (logical === false) context.budget.grow(2 * bindings.length + 2, body.start);
    instances.push(logical);
    for (const binding of bindings) labels.push(labelOf(binding, context));
  };
  let isShortened = false;
  const { defined } = run(emit, (range) => {
    isShortened = shorten("all", range, (value) => emit(value, true), context);
    return isShortened;
  });
  // What stands for a whole range has no instances to name.
  if (isShortened) add(allOf(instances.splice(0)), title);
  for (const [instance, logical] of instances.entries()) {
    const first = instance * bindings.length;
    add(logical, instanceName(title, bindings, labels.slice(first, first + bindings.length)));
  }
  add(allOf(defined), title);
}

/** What answers call a statement: its name, or else its text and line. */
export function titleOf({ name, text }: StatementOf<"require" | "prefer">, at: Position): string {
  return name ?? `${oneLine(text)} (line ${at.line})`;
}

export function instanceName(
  title: string,
  bindings: readonly Binding[],
  labels: readonly (string | number)[],
): string {
  return `${title} (${bindings.map(({ name }, position) => `${name}=${labels[position]}`).join(", ")})`;
}

/** The condition inside any `all(… for …)` around it, and the clauses of those, outermost first. */
function quantified(condition: Syntax, context: Context): { body: Syntax; clauses: Clause[] } {
  const isAll = condition.kind === "call" && condition.name === "all" && condition.inputs.length === 1;
  const input = isAll && !context.scope.functions.has("all") ? condition.inputs[0] : undefined;
  if (input?.kind !== "comprehension") return { body: condition, clauses: [] };
  const { body, clauses } = quantified(input.body, context);
  return { body, clauses: [...input.clauses, ...clauses] };
}

function oneLine(text: string): string {
  const line = text.replace(/(?:\/\*[\s\S]*?\*\/|(?:#|\/\/).*|\s)+/g, " ");
  return line.length > LONGEST_TEXT ? `${Array.from(line.slice(0, LONGEST_TEXT)).slice(0, -1).join("")}…` : line;
}

/** A `for` name's value as the user would write it, or else which item it is. */
export function labelOf({ value, index }: Binding, context: Context): string | number {
  return typeof value === "number" ? value : (written(value, context) ?? `item ${index}`);
}

function written(value: Value, context: Context): string | undefined {
  if (typeof value !== "object") return String(value);
  if (value instanceof Member) return value.names[value.position];
  if (value instanceof Fraction) {
    const { numerator, denominator } = value;
    return typeof numerator === "number" && typeof denominator === "number"
      ? numberText(numerator / denominator)
      : undefined;
  }
  if (value instanceof SharedMember) return value.text;
  if (value instanceof Expression) return context.model.unknowns.get(value)?.name;
  if (!(value instanceof List)) return undefined;
  if (value.name !== undefined || value.depth > 1 || value.length > LONGEST_LABELLED_ARRAY) return value.name;
  const items = value.items.map((item) => written(item, context));
  return items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
}
