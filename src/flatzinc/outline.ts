import type { Axis } from "../model/axis.js";
import { Model } from "../model/model.js";
import type { Shown } from "../model/shown.js";
import type { OutputItem } from "./read.js";

/** The shape of a solution, with a stand-in of the right type for each value. Arrays nest, first index first. */
export function outlineOf(outputs: readonly OutputItem[]): Shown {
  const model = new Model();
  const [truth, integer] = [model.bool("truth"), model.int("integer", { min: 0, max: 0 })];
  const shapeOf = ({ isBoolean, dimensions }: OutputItem): Shown =>
    dimensions.some(([first, last]) => last < first)
      ? []
      : dimensions.reduceRight<Shown>(
          (inner, [first, last]) => Array(last - first + 1).fill(inner),
          isBoolean ? truth : integer,
        );
  return Object.fromEntries(outputs.map((output) => [output.name, shapeOf(output)]));
}

/** The indices of each array, by its name. */
export function axesOf(outputs: readonly OutputItem[]): Map<string, Axis[]> {
  const axisOf = ([min, max]: readonly number[]): Axis => ({
    name: undefined,
    min,
    length: max - min + 1,
    members: undefined,
  });
  return new Map(outputs.map(({ name, dimensions }) => [name, dimensions.map(axisOf)]));
}
