import type { Condition, Operand } from "../../model/expression.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { circuit as encoding } from "./encoding.js";

/** Holds if going from each index `i` to `next[i]` makes one tour through all the indices, which count from 0. */
export function circuit(next: readonly Operand[]): Condition {
  provide(encoding);
  return state(definition, next);
}
