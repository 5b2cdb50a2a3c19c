import type { Position } from "../../text/position.js";
import type { Context } from "../context.js";
import { unroll } from "../expressions/comprehension.js";
import { Fault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import type { StatementOf, Syntax } from "../reading/syntax.js";
import { conditionOf } from "../values/nodes.js";
import { Fraction, type List, type Logical, toConstant, toLogical, type Value } from "../values/values.js";
import { instanceName, labelOf, titleOf } from "./requirements.js";

/** Adds a `prefer` to the model: one preference for each instance of its `for` clauses. */
export function addPreferences(statement: StatementOf<"prefer">, at: Position, context: Context): void {
  const { start, condition, clauses, weight = { kind: "literal", start, value: 1 } } = statement;
  const { model, budget } = context;
  const title = titleOf(statement, at);
  const { bindings, run } = unroll({ kind: "list", start, items: [weight, condition] }, clauses, context);

  // As for a requirement, the names are put together last.
  const instances: { logical: Logical; price: number; labels: (string | number)[] }[] = [];
  run((pair) => {
    const price = toWeight((pair as List).at(0), weight);
    const logical = toLogical((pair as List).at(1), condition.start);
    if (logical === true) return;
    budget.grow(2 * PARTS_PER_OPERATION + 2 * bindings.length, start);
    instances.push({ logical, price, labels: bindings.map((binding) => labelOf(binding, context)) });
  });
  // An empty list of wishes leaves the model with the same objectives as a full one.
  model.hasPreferences = true;
  for (const { logical, price, labels } of instances)
    model.prefer(bindings.length > 0 ? instanceName(title, bindings, labels) : title, conditionOf(logical), price);
}

function toWeight(value: Value, { start }: Syntax): number {
  if (value instanceof Fraction)
    throw new Fault(start, "a weight must be a whole number; multiply all the weights by the same factor");
  const weight = toConstant(value, start, "a weight");
  if (weight >= 0) return weight;
  throw new Fault(
    start,
    `a weight must be 0 or more, but this is ${weight}; to discourage something, prefer its opposite`,
  );
}
