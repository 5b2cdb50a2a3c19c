// The ways to hold the rest of a solution while a part of it is searched again.
import type { NodeId } from "../../../model/problem.js";
import type { View } from "../../../propagation/literals.js";
import type { Core } from "../core/core.js";
import { KeptOrder } from "./kept-order.js";
import type { Structure } from "./structure.js";

/**
 * - `values`: every variable keeps its value.
 * - `order`: choices keep their values, and quantities only their order.
 * - `taken`: as `order`, but a truth value only stays if it is true, so that what is freed may go anywhere.
 * - `switches`: only the truth values that are true stay, and all else follows them: shops choose again among open depots.
 */
export type Fixing = "values" | "order" | "taken" | "switches";

/** Fixes parts of a solution on a core, within a scope. */
export class Fixer {
  private readonly core: Core;
  private readonly structure: Structure;
  private readonly orders: readonly KeptOrder[];
  private readonly isTruth: Uint8Array;
  /** By variable: whether its order matters to the rest. */
  private readonly isOrdered: Uint8Array;

  /** Outside any scope. */
  constructor(core: Core, structure: Structure) {
    const { encoder, variables } = core.lowered;
    this.core = core;
    this.structure = structure;
    this.orders = structure.resources.map((tasks) => new KeptOrder(core.trail, tasks));
    for (const order of this.orders) core.network.addPropagator(order);
    this.isTruth = Uint8Array.from(variables, (view) => Number(encoder.min(view) === 0 && encoder.max(view) === 1));
    this.isOrdered = new Uint8Array(variables.length);
    for (const part of [...structure.resources.flat(), ...structure.orderings])
      for (const variable of part.variables) this.isOrdered[variable] = 1;
  }

  /** The ways that make sense for the problem. */
  get fixings(): Fixing[] {
    const { variables, isQuantity } = this.structure;
    const hasQuantities = variables.some((variable) => isQuantity[variable] === 1);
    const isOrderEnough = variables.some((variable) => isQuantity[variable] === 0 || this.isOrdered[variable] === 1);
    const truths = variables.filter((variable) => this.isTruth[variable] === 1).length;
    const fixings: (Fixing | false)[] = [
      "values",
      hasQuantities && isOrderEnough && "order",
      2 * truths > variables.length && "taken",
      truths > 3 && variables.length - truths > 3 && this.orders.length === 0 && "switches",
    ];
    return fixings.filter((fixing) => fixing !== false);
  }

  /** The variables that a fixing restrains, given a solution. */
  restrained(fixing: Fixing, values: ArrayLike<number>): readonly NodeId[] {
    const { variables, isQuantity } = this.structure;
    if (fixing === "values") return variables;
    if (fixing === "switches")
      return variables.filter((variable) => this.isTruth[variable] === 1 && values[variable] === 1);
    return variables.filter((variable) =>
      isQuantity[variable] === 1
        ? this.isOrdered[variable] === 1
        : fixing === "order" || this.isTruth[variable] === 0 || values[variable] === 1,
    );
  }

  /** `valueAt` reads the solution. */
  fix(fixing: Fixing, restrained: readonly NodeId[], isFree: Uint8Array, valueAt: (view: View) => number): void {
    const { core, structure } = this;
    const { network } = core;
    const isKept = ({ variables }: { readonly variables: readonly NodeId[] }): boolean =>
      variables.every((variable) => isFree[variable] === 0);
    if (fixing !== "values") {
      // A task is freed whole: its time with its machine.
      for (const tasks of structure.resources)
        for (const task of tasks) if (!isKept(task)) for (const variable of task.variables) isFree[variable] = 1;
      for (const order of this.orders) {
        order.keep(isKept, valueAt);
        network.wake(order);
      }
      for (const ordering of structure.orderings) {
        const { signed, bound } = ordering.literal;
        if (valueAt({ signed, offset: 0 }) >= bound && isKept(ordering)) network.addClause([ordering.literal]);
      }
      network.charge(10 * structure.orderings.length + 60 * structure.resources.flat().length);
    }
    for (const variable of restrained) {
      if (isFree[variable] === 1 || (fixing !== "values" && structure.isQuantity[variable] === 1)) continue;
      const view = core.lowered.variables[variable];
      network.fix(view.signed, valueAt(view) - view.offset);
    }
  }

  /** Before the scope is left. */
  release(): void {
    for (const order of this.orders)
      order.keep(
        () => false,
        () => 0,
      );
  }
}
