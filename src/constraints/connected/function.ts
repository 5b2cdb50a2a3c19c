import type { Condition, Truth } from "../../model/expression.js";
import { state } from "../call.js";
import { provide } from "../encoding.js";
import { connectedGrid, definition } from "./definition.js";
import { connected as encoding, connectedGrid as gridEncoding } from "./encoding.js";

/** Holds if the cells whose conditions hold form one piece, or there are none. Cells touch by a side. */
export function connected(grid: readonly (readonly Truth[])[]): Condition;
/** Holds if the nodes whose conditions hold form one piece, or there are none. An edge is a pair of indices from 0. */
export function connected(chosen: readonly Truth[], edges: readonly (readonly number[])[]): Condition;
export function connected(
  chosen: readonly (Truth | readonly Truth[])[],
  edges?: readonly (readonly number[])[],
): Condition {
  provide(encoding, gridEncoding);
  return edges === undefined ? state(connectedGrid, chosen) : state(definition, chosen, edges);
}
