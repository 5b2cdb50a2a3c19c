// The objective as cells. Many objectives are flat almost everywhere, so the search is led by a version that slopes.
import type { Objective } from "../../model/problem.js";
import {
  type Blueprint,
  type Cell,
  cellOf,
  DISTANCE,
  EXTREME,
  FOLLOWER,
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
const MOST_BOTTLENECKS = 4;

export interface CostCells {
  /** The cost is this cell's value times `sign`. */
  readonly objective: number;
  readonly sign: number;
  /** The cell that the search makes small. */
  readonly guide: number;
  /** How many of the guide's terms are soft. Beside true ones, they misjudge how the two weigh against each other. */
  readonly softness: "none" | "some" | "all";
  /** A cost that is one bottleneck has no guide: it is capped below the best so far, and only the penalties lead. */
  readonly whole: Bottleneck | undefined;
  /** The weightiest bottlenecks among the terms of any other cost. */
  readonly bottlenecks: readonly Bottleneck[];
}

/** A term that is the greatest of several parts. Each part has a cap: a violation whose `high` is at first infinite. */
export interface Bottleneck {
  /** The parts are the inputs of this cell, times `weight`. */
  readonly cell: number;
  readonly weight: number;
  readonly caps: readonly number[];
}

function isBottleneck({ operation, low }: Cell, weight: number): boolean {
  return operation === EXTREME && low * weight > 0;
}

function cap(blueprint: Blueprint, cell: number, weight: number, offset: number): Bottleneck {
  const capOf = (part: number): number =>
    blueprint.linear(DISTANCE, { inputs: [part], weights: [weight], offset }, -Infinity, Infinity);
  return { cell, weight, caps: blueprint.cells[cell].inputs.map(capOf) };
}

/** For a Boolean that is true if any of its rules demands it: how much they demand in all, if none is ever slack. */
function softCharge(blueprint: Blueprint, { inputs, weights, divisors = [] }: Cell): number | undefined {
  const terms = { inputs: [] as number[], weights: [] as number[], offset: 0 };
  for (let at = 0; at < inputs.length; at += 2) {
    const [guard, source] = [blueprint.cells[inputs[at]], blueprint.cells[inputs[at + 1]]];
    const [least, most] = blueprint.rangeOf({
      inputs: [inputs[at + 1]],
      weights: [weights[at + 1]],
      offset: weights[at],
    });
    const isAlways = guard.min === 1;
    if (least < 0 || (!isAlways && source.min < source.max)) return undefined;
    terms.inputs.push(inputs[isAlways ? at + 1 : at]);
    terms.weights.push(isAlways ? weights[at + 1] : most);
    if (isAlways) terms.offset += weights[at];
  }
  const high = Math.min(
    blueprint.rangeOf(terms)[1],
    divisors.reduce((sum, divisor) => sum + divisor, 0),
  );
  if (high < FEWEST_SOFTENED || blueprint.rangeOf(terms)[1] > LARGEST_TOTAL) return undefined;
  return blueprint.add(cellOf(SOFT_ANY, 0, 1, { inputs: [blueprint.sum(terms)], high }));
}

/** A term of the cost, or a soft version if it only falls when the last of many inputs does. */
function softened(blueprint: Blueprint, input: number, weight: number): number {
  const cell = blueprint.cells[input];
  const { operation, inputs, min, max } = cell;
  if (operation === FOLLOWER && min === 0 && max === 1 && weight > 0 && cell.weights[0] > 0)
    return softCharge(blueprint, blueprint.cells[inputs[0]]) ?? input;
  if (inputs.length < FEWEST_SOFTENED) return input;
  if (isBottleneck(cell, weight))
    return blueprint.add(cellOf(SOFT_EXTREME, min - 1, max + 1, { inputs, low: Math.sign(weight) }));
  if (operation !== WITHIN || weight < 0) return input;
  const [least, most] = blueprint.rangeOf(cell);
  if (cell.low !== least + 1 || cell.high < most) return input;
  const count = blueprint.linear(SUM, { inputs, weights: cell.weights, offset: cell.offset - least });
  return blueprint.add(cellOf(SOFT_ANY, 0, 1, { inputs: [count], high: most - least }));
}

export function costCellsOf(translator: Translator, stated: Objective | undefined): CostCells {
  const { blueprint } = translator;
  const zero = blueprint.constant(0);
  const flat: CostCells = {
    objective: zero,
    sign: 1,
    guide: zero,
    softness: "none",
    whole: undefined,
    bottlenecks: [],
  };
  if (!stated) return flat;
  const sign = stated.sense === "maximize" ? -1 : 1;
  const objective = translator.cell(stated.node);
  const signed = (form: Form): Form => (sign > 0 ? form : opposite(form));
  const cost = signed(translator.form(stated.node));
  const { inputs, weights, offset } = cost;
  const isExact = blueprint.rangeOf(cost).every((end) => Math.abs(end) <= LARGEST_TOTAL);
  const necks = [...inputs.keys()].filter((at) => isExact && isBottleneck(blueprint.cells[inputs[at]], weights[at]));
  if (inputs.length === 1 && necks.length === 1)
    return { ...flat, objective, sign, whole: cap(blueprint, inputs[0], weights[0], offset) };
  const bottlenecks = necks
    .filter((at) => blueprint.cells[inputs[at]].inputs.length >= FEWEST_SOFTENED)
    .sort((one, other) => Math.abs(weights[other]) - Math.abs(weights[one]))
    .slice(0, MOST_BOTTLENECKS)
    .map((at) => cap(blueprint, inputs[at], weights[at], 0));
  const soft = inputs.map((input, index) => softened(blueprint, input, weights[index]));
  const softCount = soft.filter((input, index) => input !== inputs[index]).length;
  const softness = softCount === 0 ? "none" : softCount < inputs.length ? "some" : "all";
  const guide = blueprint.sum(softCount === 0 ? signed(formOf(objective)) : { inputs: soft, weights, offset });
  return { objective, sign, guide, softness, whole: undefined, bottlenecks };
}
