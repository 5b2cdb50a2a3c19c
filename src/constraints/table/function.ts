import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { table as encoding } from "./encoding.js";

/** Holds if the items, in order, equal one of the rows. */
export function table(items: readonly Nested<Operand>[], rows: readonly (readonly number[])[]): Condition {
  provide(encoding);
  return state(definition, items, rows);
}
