import type { Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";

/** A condition that every solution meets, and the name of the requirement that it is a part of. */
export interface Required {
  readonly condition: Expression;
  readonly name: string | undefined;
}

/** The conditions of these kinds that the model requires outright: alone or within `and`, but under no other operator. */
export function requiredOf(model: Model | undefined, kinds: readonly string[]): Required[] {
  const found: Required[] = [];
  const seen = new Set<Expression>();
  for (const { condition: whole, name } of model?.requirements ?? []) {
    const open: Expression[] = [whole];
    for (let condition = open.pop(); condition; condition = open.pop()) {
      const { kind } = condition.operation;
      if ((kind !== "and" && !kinds.includes(kind)) || seen.has(condition)) continue;
      seen.add(condition);
      if (kind !== "and") found.push({ condition, name });
      else for (const operand of condition.operands.toReversed()) open.push(operand);
    }
  }
  return found;
}
