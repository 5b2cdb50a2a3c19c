// Text with gaps, which is prepared once and filled in for each solution.
import { Choice, Condition, type Expression, Fractional } from "../model/expression.js";
import { type LinePart, type Slot, TRUTHS } from "../model/line.js";

export interface Form {
  /** What comes once, before any solution. */
  readonly heading: string;
  readonly parts: readonly LinePart[];
  /** The value for each slot, unless the slots take a solution's values in order. The result lasts until the next call. */
  readonly arrange?: (values: Float64Array) => Float64Array;
}

/** Makes the slot for a shown expression. Those that share their names share the written names too. */
export function slotMaker(
  write: (name: string) => string,
  writeFraction: (value: number) => string,
): (leaf: Expression) => Slot {
  const slots = new Map<readonly string[], Slot>();
  const [truth, number] = [{ names: TRUTHS }, {}];
  return (leaf) => {
    if (leaf instanceof Fractional)
      return { fraction: { expression: leaf, print: (result) => writeFraction(leaf.valueAt(result)) } };
    if (!(leaf instanceof Choice)) return leaf instanceof Condition ? truth : number;
    const slot = slots.get(leaf.names) ?? { names: leaf.names.map((name) => write(name)) };
    slots.set(leaf.names, slot);
    return slot;
  };
}

/** The form's text for one solution, without its heading. */
export function fill({ parts, arrange }: Form, solution: Float64Array): string {
  const values = arrange?.(solution) ?? solution;
  let slot = 0;
  return parts.map((part) => (typeof part === "string" ? part : written(part, values[slot++]))).join("");
}

function written({ names, fraction }: Slot, value: number): string {
  return names ? names[value] : (fraction?.print(value) ?? String(value));
}
