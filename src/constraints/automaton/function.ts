import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { automaton as encoding } from "./encoding.js";

/**
 * Holds if the items, read in order, lead from the state `start` to one that is `accepting`. A move is
 * `[state, value, next state]`. Where none fits it does not hold, and where several do, any may be taken.
 */
export function automaton(
  items: readonly Nested<Operand>[],
  moves: readonly (readonly number[])[],
  start: number,
  accepting: readonly number[],
): Condition {
  provide(encoding);
  return state(definition, items, moves, start, accepting);
}
