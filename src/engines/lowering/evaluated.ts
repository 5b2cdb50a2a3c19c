// The operations that have no propagator of their own, and rest on the evaluator.

import { postElement } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { evaluate } from "../../evaluation/evaluate.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Node } from "../../model/problem.js";
import { constantView, shifted, type View } from "../../propagation/literals.js";
import { Check } from "../../propagation/propagators/check.js";

/** A function of one operand with at most this many values is tabled. */
const MOST_TABLED_VALUES = 64;

/** Lists the values of a function of one small operand. Says whether it is one. */
export function tabulate(result: View, node: Node, operands: readonly View[], encoder: Encoder): boolean {
  const open = operands.filter((view) => encoder.span(view) > 1);
  if (
    open.length !== 1 ||
    encoder.span(open[0]) > MOST_TABLED_VALUES ||
    Math.abs(encoder.min(open[0])) > LARGEST_ADDEND
  )
    return false;
  const least = encoder.min(open[0]);
  const items = Array.from({ length: encoder.span(open[0]) }, (_, step) =>
    constantView(
      evaluate(
        { ...node, operands: [...operands.keys()] },
        operands.map((view) => (view === open[0] ? least + step : encoder.min(view))),
      ) || 0,
    ),
  );
  postElement(result, items, shifted(open[0], -least), encoder);
  return true;
}

/** Any function of any operands, as a test that waits for their values. */
export function check(result: View, node: Node, operands: readonly View[], encoder: Encoder): void {
  const local = { ...node, operands: [...operands.keys()] };
  const plain = operands.map((view) => encoder.plain(view));
  const opaque = { operation: node, compute: (values: readonly number[]): number => evaluate(local, values) };
  encoder.network.addPropagator(new Check(encoder.trail, opaque, plain, encoder.plain(result)));
}
