import type { Axis, Cell, Cells } from "../contents.js";
import type { Outline } from "../outline.js";
import { isNumeric } from "../values/numerals.js";
import { truthOf } from "../values/truth.js";

/**
 * A side of a grid or a list, along a dimension that `enumName` indexes. If no enum does, labels that are whole numbers
 * or members still give the order, and any others are only for people.
 */
export function labelledAxis(
  length: number,
  stepOf: Axis["stepOf"],
  labels: Cells | undefined,
  enumName: string | undefined,
  outline: Outline,
): Axis {
  if (!labels) return { length, stepOf };
  if (enumName !== undefined) return { length, stepOf, labels, enumName };
  if (labels.values.every((label) => /^-?\d+$/.test(String(label)))) return { length, stepOf, labels };
  const owner = outline.ownerOf(labels.values);
  return owner === undefined ? { length, stepOf } : { length, stepOf, labels, enumName: owner, isPart: true };
}

/** In line with a number, `x`, `y` and `n` are labels, and not truth values. */
export function headsNumbers(label: Cell, value: Cell | undefined): boolean {
  return typeof label === "string" && truthOf(label) !== undefined && isNumeric(value ?? "");
}

/** `param shift` holds members of `enum Shift`, unless they index it. */
export function valueEnum(param: string, outline: Outline): string | undefined {
  const enumName = outline.enumHeaded(param);
  return outline.indicesOf(param).includes(enumName) ? undefined : enumName;
}
