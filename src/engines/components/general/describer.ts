import { definitionOf, named } from "../../../constraints/registry.js";
import { type GlobalNode, isGlobal, type Node, type NodeId } from "../../../model/problem.js";
import type { Key } from "../key.js";
import type { Part } from "../space.js";
import type { Residue } from "./residue.js";

/** Ends a list of numbers above zero. */
const END = 0;
const WORK_PER_OPERAND_SUMMARISED = 20;

/**
 * Describes parts, so that two with the same key have the same solutions. A key lists the open variables with their
 * domains, and then what is left of each node that is not *intact*. A node is intact if nothing below it is fixed: its
 * variables are then all in the part, so the first list already says all about it.
 *
 * Each list has a length or an end mark, so a key can be read in only one way.
 */
export class Describer {
  work = 0;
  private readonly residue: Residue;
  private readonly isIntact: Uint8Array;

  constructor(residue: Residue) {
    this.residue = residue;
    this.isIntact = new Uint8Array(residue.problem.nodes.length);
  }

  describe(part: Part, key: Key): void {
    const { domains } = this.residue;
    let previous = -1;
    for (let index = 0; index < part.length; index++) {
      const id = part[index];
      const isIntact = this.hasIntactInputs(id);
      this.isIntact[id] = Number(isIntact);
      if (isIntact && id >= domains.length) continue;
      key.writeNatural(id - previous);
      previous = id;
      if (id < domains.length) key.writeList(domains[id]);
      else this.writeNode(this.residue.problem.nodes[id], key);
    }
    this.work += 3 * part.length;
  }

  private hasIntactInputs(id: NodeId): boolean {
    const { min, max, inputs } = this.residue;
    for (let index = inputs.starts[id]; index < inputs.starts[id + 1]; index++) {
      const input = inputs.items[index];
      if (min[input] === max[input] || this.isIntact[input] === 0) return false;
    }
    return true;
  }

  /** Which operands are fixed, and as much of their values as still matters. */
  private writeNode(node: Node, key: Key): void {
    const { residue } = this;
    const { operands } = node;
    // The list of variables tells which of those are open.
    for (let index = 0; index < operands.length; index++) {
      if (operands[index] >= residue.domains.length && residue.isFixed(operands[index])) key.writeNatural(index + 1);
    }
    key.writeNatural(END);
    this.work += 3 * operands.length;
    switch (node.kind) {
      case "and":
      case "or":
        // While a junction is open, its fixed operands are neutral.
        break;
      case "sum":
        this.writeTotal(operands, node.weights, key);
        break;
      case "allDifferent":
        // While it is open its fixed values differ, so only those matter that another item could repeat.
        key.writeList(residue.contestedValues(node).sort((left, right) => left - right));
        break;
      default:
        if (isGlobal(node) && this.writeSummary(node, key)) break;
        for (const operand of operands) if (residue.isFixed(operand)) key.writeInteger(residue.min[operand]);
    }
  }

  /** Says whether the global has one. */
  private writeSummary(node: GlobalNode, key: Key): boolean {
    const { residue } = this;
    const { summary } = definitionOf(node.kind);
    if (!summary) return false;
    const values = node.operands.map((id) => (residue.isFixed(id) ? residue.min[id] : Number.NaN));
    key.writeList(summary(named(node, values)));
    this.work += WORK_PER_OPERAND_SUMMARISED * values.length;
    return true;
  }

  /** The total of the fixed terms. Where leaving out the others makes it too large to be exact, it goes in pieces. */
  private writeTotal(operands: readonly NodeId[], weights: readonly number[], key: Key): void {
    const { residue } = this;
    const pieces: number[] = [];
    let total = 0;
    for (let index = 0; index < operands.length; index++) {
      if (!residue.isFixed(operands[index])) continue;
      const term = weights[index] * residue.min[operands[index]];
      if (Number.isSafeInteger(total + term)) total += term;
      else pieces.push(index, term);
    }
    key.writeInteger(total);
    key.writeList(pieces);
  }
}
