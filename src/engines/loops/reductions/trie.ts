// Test early, for a `table`: each column, once known, must lead on from the columns before it to some row.
import type { NodeOf } from "../../../model/problem.js";
import type { Formula } from "../plan.js";
import type { Workspace } from "../planning/workspace.js";

function ascendingSet(values: readonly number[]): number[] {
  return [...new Set(values)].sort((left, right) => left - right);
}

/** The rows as a tree of their beginnings, walked one column at a time in the order of the stages. */
export class Trie {
  private readonly node: NodeOf<"table">;
  private readonly workspace: Workspace;
  /** For each row, the number of its branch among those of the current depth. */
  private branches: number[];
  private branch: Formula;

  constructor(node: NodeOf<"table">, workspace: Workspace) {
    this.node = node;
    this.workspace = workspace;
    this.branches = node.rows.map(() => 0);
    this.branch = workspace.formulas.constant(0);
    workspace.check(0, workspace.formulas.constant(Number(node.rows.length > 0), "truth"));
  }

  addChecks(stage: number): void {
    const { workspace, node } = this;
    if (node.rows.length === 0) return;
    for (const [column, item] of node.operands.entries()) {
      if (workspace.stageOf(item) !== stage) continue;
      const [letter, letters] = this.find(
        stage,
        workspace.formulaOf(item),
        node.rows.map((row) => row[column]),
      );
      const keys = letters.map((rowLetter, row) => this.branches[row] * node.rows.length + rowLetter);
      [this.branch, this.branches] = this.find(
        stage,
        workspace.formulas.sum([
          [node.rows.length, this.branch],
          [1, letter],
        ]),
        keys,
      );
    }
  }

  /** Checks that `value` is one of `keys`. Returns its position among the distinct keys, and that of each key. */
  private find(stage: number, value: Formula, keys: readonly number[]): [Formula, number[]] {
    const { formulas } = this.workspace;
    const sorted = ascendingSet(keys);
    const positions = new Map(sorted.map((key, position) => [key, position]));
    const position = formulas.rank(sorted.slice(0, -1), value);
    this.workspace.check(stage, formulas.apply("equal", formulas.lookup(sorted, position), value));
    return [position, keys.map((key) => positions.get(key) as number)];
  }
}
