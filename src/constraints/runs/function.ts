import type { Condition, Truth } from "../../model/expression.js";
import { automaton } from "../automaton/encoding.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { runs as encoding } from "./encoding.js";

/** Holds if the unbroken runs of conditions that hold have these lengths, in order. A length of 0 stands for no run. */
export function runs(row: readonly Truth[], lengths: readonly number[]): Condition {
  provide(encoding, automaton);
  return state(definition, row, lengths);
}
