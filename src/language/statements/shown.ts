// The values that leave the language: what is shown or looked up, and the objectives.
import { Choice, type Expression, fractionOver } from "../../model/expression.js";
import type { Shown } from "../../model/shown.js";
import type { Context } from "../context.js";
import { Fault } from "../fault.js";
import type { StatementOf, Word } from "../reading/syntax.js";
import { Member, SharedMember } from "../values/enums.js";
import { toRational } from "../values/fractions.js";
import { conditionOf, expressionOf } from "../values/nodes.js";
import { Quotient } from "../values/quotient.js";
import { Fraction, flatten, Interval, itemsOf, List, type Value } from "../values/values.js";

const TOO_WIDE =
  "its denominator is unknown, and the ranges are too wide to keep it exact; narrow them, or make it whole, as in `100*a div b`";

/** A value as the library sees it: expressions, in plain arrays from 0. Ranges, and a few fractions, have no such form. */
export function toShown(value: Value, offset: number, context: Context): Shown | undefined {
  if (value instanceof Interval) return undefined;
  if (value instanceof Fraction) return fractional(value, context);
  if (value instanceof SharedMember) return toShown(value.fallback ?? value.options[0], offset, context);
  if (value instanceof Member) return new Choice({ kind: "constant", value: value.position }, [], value.names);
  if (!(value instanceof List)) return typeof value === "boolean" ? conditionOf(value) : expressionOf(value);
  context.budget.foresee(value.size, offset);
  const items = itemsOf(value, offset, context.budget).map((item) => toShown(item, offset, context));
  return items.every((item) => item !== undefined) ? items : undefined;
}

function fractional(fraction: Fraction, { model, ranges }: Context): Expression | undefined {
  const { denominator } = fraction;
  if (typeof denominator !== "number") return Quotient.of(fraction, ranges);
  const numerator = expressionOf(fraction.numerator);
  const { operation, operands } = numerator;
  const isPenalty =
    operands.length === 1 &&
    operands[0] === model.totalPenalty &&
    operation.kind === "sum" &&
    operation.weights[0] === 1 &&
    operation.offset === 0;
  if (isPenalty && denominator === model.totalPenalty.denominator) return model.totalPenalty;
  return fractionOver(numerator, denominator);
}

/** What a name in a `show` statement puts in a solution. */
export function shownAs(name: Word, context: Context): Shown {
  const { kind, value } = context.scope.resolve(name);
  const shown = context.model.named.get(name.text);
  if (shown) return shown;
  if (kind !== "let") {
    throw new Fault(name.start, `\`show\` takes variables and \`let\` names, but \`${name.text}\` is a constant`);
  }
  const items = value instanceof Interval ? [] : flatten(value, name.start, context.budget);
  const isTooWide = items.some((item) => item instanceof Fraction && !fractional(item, context));
  throw new Fault(name.start, isTooWide ? `this fraction cannot be shown: ${TOO_WIDE}` : "a range cannot be shown");
}

export function addObjective({ kind, value: syntax }: StatementOf<"minimize" | "maximize">, context: Context): void {
  const value = toRational(context.translate(syntax)(), syntax.start);
  const objective = value instanceof Fraction ? fractional(value, context) : value;
  if (objective === undefined) throw new Fault(syntax.start, `this fraction cannot be an objective: ${TOO_WIDE}`);
  context.model[kind](objective);
}
