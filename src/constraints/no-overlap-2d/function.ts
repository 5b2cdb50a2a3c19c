import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { definition } from "./definition.js";
import { noOverlap2d as encoding } from "./encoding.js";

/** Holds if no two rectangles share a cell. Each covers the cells from its `x` and `y` on; one with no width or height has none. */
export function noOverlap2d(
  xs: readonly Nested<Operand>[],
  ys: readonly Nested<Operand>[],
  widths: readonly Nested<Operand>[],
  heights: readonly Nested<Operand>[],
): Condition {
  provide(encoding);
  return state(definition, xs, ys, widths, heights);
}
