import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { allDifferentExcept as encoding } from "./encoding.js";

/** Holds if no two items are equal, unless both are `value`. */
export function allDifferentExcept(items: readonly Nested<Operand>[], value: number): Condition {
  provide(encoding);
  return state(definition, items, value);
}
