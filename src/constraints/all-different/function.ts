import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { allDifferent as encoding } from "./encoding.js";

/** Holds if no two items are equal. */
export function allDifferent(...items: Nested<Operand>[]): Condition {
  provide(encoding);
  return state(definition, items);
}
