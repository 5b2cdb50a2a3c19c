import type { Condition, Operand } from "../../model/expression.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { inverse as encoding } from "./encoding.js";

/** Holds if `f[i]` is `j` exactly when `g[j]` is `i`, so that each is a permutation of the indices, which count from 0. */
export function inverse(f: readonly Operand[], g: readonly Operand[]): Condition {
  provide(encoding);
  return state(definition, f, g);
}
