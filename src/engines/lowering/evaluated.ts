// The operations that have no propagator of their own, and rest on the evaluator.
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import { evaluate } from "../../model/evaluate.js";
import type { Node } from "../../model/problem.js";
import type { View } from "../../propagation/literals.js";
import { Check } from "../../propagation/propagators/check.js";
import { postElement } from "./arithmetic.js";
import { constantView, shifted, type Vocabulary } from "./vocabulary.js";

/** A function of one operand with at most this many values is tabled. */
const MOST_TABLED_VALUES = 64;

/** Lists the values of a function of one small operand. Says whether it is one. */
export function tabulate(result: View, node: Node, operands: readonly View[], vocabulary: Vocabulary): boolean {
  const open = operands.filter((view) => vocabulary.span(view) > 1);
  if (
    open.length !== 1 ||
    vocabulary.span(open[0]) > MOST_TABLED_VALUES ||
    Math.abs(vocabulary.min(open[0])) > LARGEST_ADDEND
  )
    return false;
  const least = vocabulary.min(open[0]);
  const items = Array.from({ length: vocabulary.span(open[0]) }, (_, step) =>
    constantView(
      evaluate(
        { ...node, operands: [...operands.keys()] },
        operands.map((view) => (view === open[0] ? least + step : vocabulary.min(view))),
      ) || 0,
    ),
  );
  postElement(result, items, shifted(open[0], -least), vocabulary);
  return true;
}

/** Any function of any operands, as a test that waits for their values. */
export function check(result: View, node: Node, operands: readonly View[], vocabulary: Vocabulary): void {
  const local = { ...node, operands: [...operands.keys()] };
  const plain = operands.map((view) => vocabulary.plain(view));
  vocabulary.network.agenda.add(
    new Check(vocabulary.trail, plain, (values) => evaluate(local, values), vocabulary.plain(result)),
  );
}
