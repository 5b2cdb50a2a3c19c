// Mask: an `allDifferent` over a small range keeps the values taken so far as bits.
import type { NodeId } from "../../../model/problem.js";
import { BITS_PER_WORD, combine, isEmpty, lacksBit, placed, shifted, word } from "../bits.js";
import type { Formula } from "../plan.js";
import type { Workspace } from "../planning/workspace.js";

/** One `allDifferent`. Bit `i` of its words, taken together, stands for the value `least + i`. */
export class DistinctGroup {
  private readonly workspace: Workspace;
  private readonly least: number;
  private readonly size: number;
  private readonly items: Map<number, NodeId[]> = new Map();
  private taken: Formula[];
  private takenCount = 0;

  constructor(id: NodeId, workspace: Workspace) {
    const { operands } = workspace.facts.table.nodes[id];
    const [least, greatest] = workspace.facts.spanOf(operands);
    this.workspace = workspace;
    this.least = least;
    this.size = greatest - least + 1;
    this.taken = Array.from({ length: Math.ceil(this.size / BITS_PER_WORD) }, () => word(workspace.formulas, 0));
    for (const item of operands)
      this.items.set(workspace.stageOf(item), [...this.itemsAt(workspace.stageOf(item)), item]);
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

  /** Tests and takes the stage's other items. */
  addChecks(stage: number): void {
    const { workspace } = this;
    const { formulas } = workspace;
    const positions = this.itemsAt(stage).map((item) => formulas.plus(workspace.formulaOf(item), -this.least));
    // Taking a value touches every word, and looking one up only its own, so all are looked up before any is taken.
    if (this.taken.length > 1 && positions.length > 1) {
      for (const position of positions.toReversed()) workspace.check(stage, lacksBit(formulas, this.taken, position));
    }
    for (const position of positions) {
      const bits = this.taken.map((_, index) => placed(formulas, 1, formulas.plus(position, -index * BITS_PER_WORD)));
      const clashes = bits.map((bit, index) => combine(formulas, "bitAnd", [this.taken[index], bit]));
      workspace.check(stage, isEmpty(formulas, combine(formulas, "bitOr", clashes)));
      this.take(bits);
    }
  }

  /** How far up a bit of the item's own mask moves to its place in one of the group's words. */
  private distance(item: NodeId, wordIndex: number): number {
    return this.workspace.facts.table.min[item] - this.least - wordIndex * BITS_PER_WORD;
  }

  private take(bits: readonly Formula[]): void {
    this.taken = this.taken.map((taken, index) => combine(this.workspace.formulas, "bitOr", [taken, bits[index]]));
    for (const taken of this.taken) taken.name ??= "taken";
    this.takenCount++;
  }
}
