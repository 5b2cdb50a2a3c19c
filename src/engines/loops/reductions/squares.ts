// Generate: where a linear form in a variable must be a square, the loop walks the roots, and works the variable out.
import { highest, lowest } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import type { Formula } from "../plan.js";
import { counting, type Source, type Span } from "../planning/loop-shapes.js";
import { atomRow, weightIn, without } from "../planning/rows.js";
import type { Workspace } from "../planning/workspace.js";

export interface Walk {
  readonly source: Source;
  /** About how far apart its values lie. */
  readonly gap: number;
  /** Holds where a square gives the variable a whole value. */
  readonly isWhole?: Formula;
}

/** The values for which the node `square` is one. Undefined unless it is linear in the variable, and all stays exact. */
export function walkRoots(span: Span, square: NodeId, variable: NodeId, workspace: Workspace): Walk | undefined {
  const { formulas, domain } = span;
  const row = square === variable ? atomRow(variable) : workspace.facts.rowOf(square);
  const others = row && without(row, variable);
  if (!others || [...others.terms.keys()].some((atom) => workspace.stageOf(atom) === span.stage)) return undefined;
  const weight = Number(weightIn(row, variable));
  const rest = workspace.valueOf(others);
  const plusRest = (factor: number, value: Formula, sign: number): Formula =>
    formulas.sum([
      [factor, value],
      [sign, rest],
    ]);
  const rootBelow = (value: Formula): Formula =>
    formulas.apply(
      "choose",
      formulas.apply("lessEqual", formulas.constant(0), value),
      formulas.root(value, 2),
      formulas.constant(-1),
    );
  const ends = [span.first, span.last].map((end) => plusRest(weight, end, 1));
  const [least, greatest] = weight > 0 ? ends : ends.reverse();
  const below = formulas.plus(least, -1);
  if (weight === 0 || !below.isExact || !greatest.isExact) return undefined;
  const loop = counting(span, formulas.plus(rootBelow(below), 1), rootBelow(greatest), 1);
  const sign = Math.sign(weight);
  const size = formulas.constant(Math.abs(weight));
  const multiple = plusRest(sign, formulas.apply("power", loop.cursor, formulas.constant(2)), -sign);
  if (!multiple.isExact) return undefined;
  const width = highest(domain) - lowest(domain);
  const [min, max] = workspace.rangeOf(square).map((end) => Math.max(end, 0));
  return {
    source: { loop, value: formulas.apply("divide", multiple, size), isDescending: weight < 0 },
    gap: width / (Math.sqrt(max) - Math.sqrt(Math.max(max - size.value * width, min)) + 1),
    isWhole: formulas.apply("equal", formulas.apply("remainder", multiple, size), formulas.constant(0)),
  };
}
