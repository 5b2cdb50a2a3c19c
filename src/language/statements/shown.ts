import { Choice } from "../../model/expression.js";
import type { Shown } from "../../model/shown.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import type { Word } from "../reading/syntax.js";
import { Member, SharedMember } from "../values/enums.js";
import { conditionOf, expressionOf } from "../values/nodes.js";
import { Fraction, flatten, Interval, itemsOf, List, toInteger, type Value } from "../values/values.js";

/** A value as the library sees it: expressions, in plain arrays from 0. Fractions and ranges have no such form. */
export function toShown(value: Value, offset: number, context: Context): Shown | undefined {
  if (value instanceof Fraction || value instanceof Interval) return undefined;
  if (value instanceof SharedMember) return toShown(value.fallback ?? value.options[0], offset, context);
  if (value instanceof Member) return new Choice({ kind: "constant", value: value.position }, [], value.names);
  if (!(value instanceof List)) return typeof value === "boolean" ? conditionOf(value) : expressionOf(value);
  const items = itemsOf(value, offset, context.budget).map((item) => toShown(item, offset, context));
  return items.every((item) => item !== undefined) ? items : undefined;
}

/** What a name in a `show` statement puts in a solution. */
export function shownAs(name: Word, context: Context): Shown {
  const { kind, value } = context.scope.resolve(name);
  const shown = context.model.named.get(name.text);
  if (shown) return shown;
  if (kind !== "let") {
    throw new Fault(name.start, `\`show\` takes variables and \`let\` names, but \`${name.text}\` is a constant`);
  }
  const fraction = value instanceof Interval ? undefined : flatten(value, name.start, context.budget).find(isFraction);
  if (fraction) toInteger(fraction, name.start);
  throw new Fault(name.start, "a range cannot be shown");
}

function isFraction(value: Value): value is Fraction {
  return value instanceof Fraction;
}
