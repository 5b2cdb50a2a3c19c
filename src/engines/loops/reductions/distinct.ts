// Mask: an `allDifferent` over a small range keeps the values taken so far as bits.

import { appendTo } from "../../../model/multimap.js";
import type { NodeId } from "../../../model/problem.js";
import { areDisjoint, BITS_PER_WORD, combine, lacksBit, shifted, singleBit, word } from "../bits.js";
import type { Formula } from "../plan.js";
import type { Workspace } from "../planning/workspace.js";
import { type Blocked, Differences } from "./differences.js";

/** One `allDifferent`. Bit `i` of its words, taken together, stands for the value `least + i`. */
export class DistinctGroup {
  private readonly workspace: Workspace;
  private readonly least: number;
  private readonly size: number;
  private readonly items: Map<number, NodeId[]> = new Map();
  private readonly differences: Differences;
  private taken: Formula[];
  private takenCount = 0;

  constructor(id: NodeId, workspace: Workspace) {
    const { operands } = workspace.facts.table.nodes[id];
    const [least, greatest] = workspace.facts.spanOf(operands);
    this.workspace = workspace;
    this.least = least;
    this.differences = new Differences(operands, least, workspace);
    this.size = greatest - least + 1;
    this.taken = Array.from({ length: Math.ceil(this.size / BITS_PER_WORD) }, () => word(workspace.formulas, 0));
    for (const item of operands) appendTo(this.items, workspace.stageOf(item), item);
    workspace.note("mask", id, (name) => `${name} keeps the values taken as bits, so no two are compared`, "distinct");
  }

  itemsAt(stage: number): NodeId[] {
    return this.items.get(stage) ?? [];
  }

  /** The most values that are still free. */
  get freeCount(): number {
    return Math.max(this.size - this.takenCount, 0);
  }

  /** The item that is the stage's variable plus a constant, if there is one. */
  shiftedItem(stage: number, variable: NodeId): NodeId | undefined {
    const { nodes } = this.workspace.facts.table;
    return this.itemsAt(stage).find((item) => {
      const node = nodes[item];
      return (
        item === variable ||
        (node.kind === "sum" && node.operands.length === 1 && node.operands[0] === variable && node.weights[0] === 1)
      );
    });
  }

  /** The taken values as a mask of the variable in a shifted item. */
  takenFor(item: NodeId): Formula {
    const { formulas } = this.workspace;
    return combine(
      formulas,
      "bitOr",
      this.taken.map((bits, index) => shifted(formulas, bits, -this.distance(item, index))),
    );
  }

  /** Takes a shifted item whose loop has already left out what is taken; `bit` is its variable's. */
  takeBit(stage: number, item: NodeId, bit: Formula): void {
    const { formulas, facts } = this.workspace;
    const width = facts.table.max[item] - facts.table.min[item];
    this.take(
      this.taken.map((_, index) =>
        this.distance(item, index) < -width ? word(formulas, 0) : shifted(formulas, bit, this.distance(item, index)),
      ),
    );
    this.items.set(
      stage,
      this.itemsAt(stage).filter((other) => other !== item),
    );
  }

  /** Values of the stage's variable that would repeat a difference, if it has any among the items. */
  blockedAt(stage: number): Blocked | undefined {
    return this.differences.blocked(this.itemsAt(stage), this.taken);
  }

  /** An upper bound on a variable that is about to be looped over, if differences that are still to come give one. */
  ceilingOf(variable: NodeId, greatestOf: (id: NodeId) => Formula): Formula | undefined {
    return this.differences.ceiling(variable, this.taken[0], greatestOf);
  }

  /** Tests and takes the stage's other items. */
  addChecks(stage: number): void {
    const { workspace } = this;
    const { formulas } = workspace;
    const families = [1, -1].flatMap(
      (sign) => this.differences.family(this.itemsAt(stage), sign, this.taken.length) ?? [],
    );
    const singles = this.itemsAt(stage).filter((item) => !families.some(({ members }) => members.includes(item)));
    const positions = singles.map((item) => formulas.plus(workspace.formulaOf(item), -this.least));
    // Taking a value touches every word, and looking one up only its own, so all are looked up before any is taken.
    if (this.taken.length > 1 && positions.length + families.length > 1) {
      for (const position of positions.toReversed()) workspace.check(stage, lacksBit(formulas, this.taken, position));
    }
    for (const { members, bits } of families) {
      workspace.check(stage, areDisjoint(formulas, this.taken, bits));
      this.take(bits, members.length);
    }
    for (const position of positions) {
      const bits = singleBit(formulas, position, this.taken.length);
      workspace.check(stage, areDisjoint(formulas, this.taken, bits));
      this.take(bits);
    }
  }

  /** How far up a bit of the item's own mask moves to its place in one of the group's words. */
  private distance(item: NodeId, wordIndex: number): number {
    return this.workspace.facts.table.min[item] - this.least - wordIndex * BITS_PER_WORD;
  }

  private take(bits: readonly Formula[], count = 1): void {
    this.taken = this.taken.map((taken, index) => combine(this.workspace.formulas, "bitOr", [taken, bits[index]]));
    for (const taken of this.taken) taken.name ??= "taken";
    this.takenCount += count;
  }
}
