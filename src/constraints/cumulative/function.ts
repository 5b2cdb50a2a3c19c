import type { Condition, Operand, Truth } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition, optional } from "./definition.js";
import { resource } from "./encoding.js";

/**
 * Holds if at no time the demands of the running tasks add up to more than the capacity.
 * With `present`, only the tasks whose condition holds take part.
 */
export function cumulative(
  starts: readonly Nested<Operand>[],
  durations: readonly Nested<Operand>[],
  demands: readonly Nested<Operand>[],
  capacity: Operand,
  present?: readonly Nested<Truth>[],
): Condition {
  provide(resource);
  if (present === undefined) return state(definition, starts, durations, demands, capacity);
  return state(optional, starts, durations, demands, capacity, present);
}
