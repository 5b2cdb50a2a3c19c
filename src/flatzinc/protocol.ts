// What a solver prints for MiniZinc to read.

import { type LinePart, TRUTHS } from "../model/line.js";
import type { Status } from "../solve/types.js";
import { itemCountOf } from "./declarations.js";
import type { OutputItem } from "./read.js";

/** A solution and the line that ends it, with a slot for each value. */
export function solutionParts(outputs: readonly OutputItem[]): LinePart[] {
  const parts: LinePart[] = [];
  for (const { name, isBoolean, dimensions } of outputs) {
    const slot = isBoolean ? { names: TRUTHS } : {};
    if (dimensions.length === 0) {
      parts.push(`${name} = `, slot, ";\n");
      continue;
    }
    parts.push(`${name} = array${dimensions.length}d(${dimensions.map((range) => range.join("..")).join(", ")}, [`);
    const size = itemCountOf(dimensions);
    for (let index = 0; index < size; index++) parts.push(index > 0 ? ", " : "", slot);
    parts.push("]);\n");
  }
  parts.push("----------\n");
  return parts;
}

/** The line that says how the search ended, where the solutions do not say it all. */
export function markerOf(status: Status, hasSolution: boolean): string | undefined {
  if (status === "complete" || status === "optimal") return "==========";
  if (status === "unsatisfiable") return "=====UNSATISFIABLE=====";
  return hasSolution ? undefined : "=====UNKNOWN=====";
}

/** A block of statistics. Those that are undefined are left out. */
export function statisticsOf(figures: Readonly<Record<string, number | string | undefined>>): string {
  return Object.entries(figures)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `%%%mzn-stat: ${name}=${JSON.stringify(value)}\n`)
    .join("")
    .concat("%%%mzn-stat-end");
}
