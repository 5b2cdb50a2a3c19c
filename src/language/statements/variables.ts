import { domainOf, interval } from "../../model/domain.js";
import type { Expression } from "../../model/expression.js";
import type { Shown } from "../../model/shown.js";
import type { Context } from "../context.js";
import { Fault, placed } from "../fault.js";
import type { StatementOf, Syntax } from "../reading/syntax.js";
import { settled } from "../values/mixing.js";
import {
  describe,
  Fraction,
  flatten,
  Interval,
  isSequence,
  List,
  sharedNames,
  toConstant,
  type Value,
} from "../values/values.js";
import { declareValue, dimensionsOf, itemName } from "./dimensions.js";
import { toShown } from "./shown.js";

type Maker = (name: string) => Expression;

export function declareVariables({ declarators, values }: StatementOf<"var">, context: Context): void {
  const { model, scope } = context;
  const make: Maker = values === "bool" ? (name) => model.addBoolean(name) : makerFor(values, context);
  for (const { name, dimensions } of declarators) {
    scope.checkUnused(name);
    const shape = dimensionsOf(dimensions, context);
    const create = (): Shown => {
      const value = build(name.text, shape, 0, make);
      declareValue(name, "var", value, context);
      return toShown(value, name.start, context) as Shown;
    };
    placed(name.start, () => model.declare(name.text, sizeOf(shape), create));
  }
}

/** The number of unknowns, or of rows if that is more: a billion empty rows are too many as well. */
function sizeOf(shape: readonly Interval[]): number {
  const empty = shape.findIndex(({ length }) => length === 0);
  if (empty === 0) return 0;
  return shape.slice(0, empty < 0 ? shape.length : empty).reduce((size, { length }) => size * length, 1);
}

function build(name: string, shape: readonly Interval[], level: number, make: Maker): Value {
  if (level === shape.length) return make(name);
  const indices = shape[level];
  const items = Array.from({ length: indices.length }, (_, position) =>
    build(itemName(name, indices, position), shape, level + 1, make),
  );
  return new List(items, indices.min, name, indices);
}

/** An unknown over values of one enum prints by name, and one over `true` and `false` is a condition. */
function makerFor(syntax: Syntax, context: Context): Maker {
  const { model } = context;
  const { start } = syntax;
  const values = context.translate(syntax)();
  if (!isSequence(values)) {
    const forms = "a range such as `1..9`, a set such as `{2, 3, 5}`, an array, an enum or `bool`";
    throw new Fault(start, `expected ${forms}, but this is ${describe(values)}`);
  }
  const items = values instanceof Interval ? [] : settled(flatten(values, start, context.budget));
  if (items.some((item) => item instanceof Fraction && item.slash === undefined)) {
    const advice = "count in a smaller unit, or let it index the values, as in `let size = [0.5, 2.5][i]`";
    throw new Fault(start, `an unknown is a whole number; ${advice}`);
  }
  const domain =
    values instanceof Interval
      ? interval(values.min, values.max)
      : domainOf(items.map((item) => toConstant(item, start, "a variable's possible values")));
  const names = values instanceof Interval ? values.names : sharedNames(items);
  const isBoolean = items.length > 0 && items.every((item) => typeof item === "boolean");
  if (!names && !isBoolean) return (name) => model.addUnknown(name, domain);
  return (name) => {
    const unknown = names ? model.addChoice(name, names) : model.addBoolean(name);
    model.unknowns.set(unknown, { name, domain });
    return unknown;
  };
}
