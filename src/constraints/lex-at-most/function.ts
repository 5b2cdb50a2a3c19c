import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { lexAtMost as encoding } from "./encoding.js";

/** Holds if `left` equals `right`, or comes before it in dictionary order. They must be equally long. */
export function lexAtMost(left: readonly Nested<Operand>[], right: readonly Nested<Operand>[]): Condition {
  provide(encoding);
  return state(definition, left, right);
}
