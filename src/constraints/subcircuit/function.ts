import type { Condition, Operand } from "../../model/expression.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { subcircuit as encoding } from "./encoding.js";

/** Holds if the indices `i` with `next[i]` other than `i` make one tour, or there are none. They count from 0. */
export function subcircuit(next: readonly Operand[]): Condition {
  provide(encoding);
  return state(definition, next);
}
