import type { Condition, Operand, Truth } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { resource } from "../cumulative/encoding.js";
import { provide } from "../encoding.js";
import { definition, optional } from "./definition.js";

/**
 * Holds if no two tasks run at once. A task runs from its start until just before its start plus its duration.
 * With `present`, only the tasks whose condition holds take part.
 */
export function noOverlap(
  starts: readonly Nested<Operand>[],
  durations: readonly Nested<Operand>[],
  present?: readonly Nested<Truth>[],
): Condition {
  provide(resource);
  return present === undefined ? state(definition, starts, durations) : state(optional, starts, durations, present);
}
