import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { lexLess as encoding } from "./encoding.js";

/** Holds if `left` comes strictly before `right` in dictionary order. They must be equally long. */
export function lexLess(left: readonly Nested<Operand>[], right: readonly Nested<Operand>[]): Condition {
  provide(encoding);
  return state(definition, left, right);
}
