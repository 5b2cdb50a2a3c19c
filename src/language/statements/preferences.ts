import type { Ratio } from "../../model/numbers/decimal.js";
import { numberText } from "../../model/numbers/number-text.js";
import type { Position } from "../../text/position.js";
import type { Context } from "../context.js";
import { unroll } from "../expressions/comprehension.js";
import { Fault } from "../fault.js";
import { PARTS_PER_OPERATION } from "../limits.js";
import type { StatementOf, Syntax } from "../reading/syntax.js";
import { denominatorOf, leastCommonMultiple, numeratorOf, toRational } from "../values/fractions.js";
import { allOf, implied } from "../values/logic.js";
import { conditionOf } from "../values/nodes.js";
import { type List, type Logical, toConstant, toLogical, type Value } from "../values/values.js";
import { instanceName, labelOf, titleOf } from "./requirements.js";

/** Thrown when `penalty()` has been used with a denominator too coarse for a later weight. The model is then built again. */
export class FinerPenalty {
  constructor(readonly denominator: number) {}
}

/** Adds a `prefer` to the model: one preference for each instance of its `for` clauses. */
export function addPreferences(statement: StatementOf<"prefer">, at: Position, context: Context): void {
  const { start, condition, clauses, weight = { kind: "literal", start, value: 1 } } = statement;
  const { model, budget } = context;
  const title = titleOf(statement, at);
  const { bindings, run } = unroll({ kind: "list", start, items: [weight, condition] }, clauses, "unknown", context);

  // As for a requirement, the names are put together last.
  const instances: { logical: Logical; price: Ratio; labels: (string | number)[] }[] = [];
  let { denominator } = model.totalPenalty;
  const wasPenaltyUsed = model.isPenaltyUsed;
  const { defined } = run((pair, guard) => {
    const price = toWeight((pair as List).at(0), weight);
    const logical = implied(toLogical((pair as List).at(1), condition.start), guard);
    if (logical === true) return;
    budget.grow(2 * PARTS_PER_OPERATION + 2 * bindings.length, start);
    denominator = leastCommonMultiple(denominator, price[1], weight.start);
    instances.push({ logical, price, labels: bindings.map((binding) => labelOf(binding, context)) });
  });
  if (model.isPenaltyUsed && !wasPenaltyUsed)
    throw new Fault(start, "a preference cannot use `penalty()`, of which it is a part");
  // As with an objective, an assignment that leaves the penalty without a value is no solution.
  if (defined.length > 0) model.require(`${title} is defined`, conditionOf(allOf(defined)));
  if (model.isPenaltyUsed && denominator !== model.totalPenalty.denominator) throw new FinerPenalty(denominator);
  // An empty list of wishes leaves the model with the same objectives as a full one.
  model.hasPreferences = true;
  for (const { logical, price, labels } of instances) {
    const name = bindings.length > 0 ? instanceName(title, bindings, labels) : title;
    model.addPreference({ condition: conditionOf(logical), name, weight: price });
  }
}

function toWeight(value: Value, { start }: Syntax): Ratio {
  const rational = toRational(value, start);
  const [numerator, denominator] = [numeratorOf(rational), denominatorOf(rational)].map((part) =>
    toConstant(part, start, "a weight"),
  );
  if (numerator >= 0) return [numerator, denominator];
  const advice = "to discourage something, prefer its opposite";
  throw new Fault(start, `a weight must be 0 or more, but this is ${numberText(numerator / denominator)}; ${advice}`);
}
