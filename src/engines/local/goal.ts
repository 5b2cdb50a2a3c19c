// The objective as cells. Many objectives are flat almost everywhere, so the search is led by a version that slopes.
import type { Objective } from "../../model/problem.js";
import {
  type Blueprint,
  cellOf,
  DISTANCE,
  EXTREME,
  type Form,
  formOf,
  LARGEST_TOTAL,
  SOFT_ANY,
  SOFT_EXTREME,
  SUM,
  WITHIN,
} from "./blueprint.js";
import { opposite, type Translator } from "./translate.js";

const FEWEST_SOFTENED = 8;

export interface Goal {
  /** The cost is this cell's value times `sign`. */
  readonly objective: number;
  readonly sign: number;
  /** The cell that the search makes small. */
  readonly guide: number;
  /** A cost that is the greatest of several parts has no guide. Instead each part has a violation, of passing a cap. */
  readonly caps: readonly number[];
}

/** A term of the cost, or a soft version if it only falls when the last of many inputs does. */
function softened(blueprint: Blueprint, input: number, weight: number): number {
  const cell = blueprint.cells[input];
  const { operation, inputs, min, max } = cell;
  if (inputs.length < FEWEST_SOFTENED) return input;
  if (operation === EXTREME && cell.low * weight > 0)
    return blueprint.add(cellOf(SOFT_EXTREME, min - 1, max + 1, { inputs, low: Math.sign(weight) }));
  if (operation !== WITHIN || weight < 0) return input;
  const [least, most] = blueprint.rangeOf(cell);
  if (cell.low !== least + 1 || cell.high < most) return input;
  const count = blueprint.linear(SUM, { inputs, weights: cell.weights, offset: cell.offset - least });
  return blueprint.add(cellOf(SOFT_ANY, 0, 1, { inputs: [count], high: most - least }));
}

export function goalOf(translator: Translator, stated: Objective | undefined): Goal {
  const { blueprint } = translator;
  const zero = blueprint.constant(0);
  if (!stated) return { objective: zero, sign: 1, guide: zero, caps: [] };
  const sign = stated.sense === "maximize" ? -1 : 1;
  const objective = translator.cell(stated.node);
  const cost: Form = sign > 0 ? translator.form(stated.node) : opposite(translator.form(stated.node));
  const { inputs, weights, offset } = cost;
  const isExact = blueprint.rangeOf(cost).every((end) => Math.abs(end) <= LARGEST_TOTAL);
  const only = inputs.length === 1 ? blueprint.cells[inputs[0]] : undefined;
  if (isExact && only?.operation === EXTREME && only.low * weights[0] > 0) {
    const caps = only.inputs.map((part) =>
      blueprint.linear(DISTANCE, { inputs: [part], weights, offset }, -Infinity, Infinity),
    );
    return { objective, sign, guide: zero, caps };
  }
  const soft = inputs.map((input, index) => softened(blueprint, input, weights[index]));
  const isSame = soft.every((input, index) => input === inputs[index]);
  const guide = isSame
    ? sign > 0
      ? formOf(objective)
      : opposite(formOf(objective))
    : { inputs: soft, weights, offset };
  return { objective, sign, guide: blueprint.sum(guide), caps: [] };
}
