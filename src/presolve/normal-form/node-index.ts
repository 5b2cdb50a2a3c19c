import { definitionOf } from "../../constraints/registry.js";
import { haveSameItems } from "../../model/domain.js";
import { type GlobalNode, isGlobal, type Node, type NodeId } from "../../model/problem.js";

const NONE: NodeId = -1;
const NO_NUMBERS: readonly number[] = [];

/** A node's own list of numbers, and its own single number, for the kinds that have them. */
function listOf(node: Node): readonly number[] {
  if (node.kind === "sum") return node.weights;
  return node.kind === "member" ? node.set : NO_NUMBERS;
}

function numberOf(node: Node): number {
  if (node.kind === "sum") return node.offset;
  return node.kind === "element" || node.kind === "digitSum" || node.kind === "reverseDigits" ? node.base : 0;
}

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value ^ (value / 2 ** 32), 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOf(node: Node): number {
  const { kind, operands } = node;
  const list = listOf(node);
  let hash = mixed(kind.length + 32 * kind.charCodeAt(0), numberOf(node));
  for (let index = 0; index < operands.length; index++) hash = mixed(hash, operands[index]);
  for (let index = 0; index < list.length; index++) hash = mixed(hash, list[index]);
  return hash;
}

function isSame(left: Node, right: Node): boolean {
  return (
    left.kind === right.kind &&
    numberOf(left) === numberOf(right) &&
    haveSameItems(left.operands, right.operands) &&
    haveSameItems(listOf(left), listOf(right)) &&
    (!isGlobal(left) || haveSameData(left, right))
  );
}

/**
 * Arrays are compared by their contents. Threads that share clauses must presolve a problem alike, and one that gets it as text
 * cannot know which arrays were one.
 */
function areEqual(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (!Array.isArray(left) || !Array.isArray(right)) return false;
  return left.length === right.length && left.every((item, index) => areEqual(item, right[index]));
}

function haveSameData(left: GlobalNode, right: Node): boolean {
  const fieldOf = (node: object, name: string): unknown => (node as Record<string, unknown>)[name];
  const names = Object.keys(definitionOf(left.kind).signature);
  return names.every((name) => areEqual(fieldOf(left, name), fieldOf(right, name)));
}

/** Finds the operation in a table that is the same as a given one: a hash table with open addressing, at most half full. */
export class NodeIndex {
  private readonly nodes: readonly Node[];
  /** Pairs of a node and its hash. */
  private slots: Int32Array = new Int32Array(16).fill(NONE);
  private count = 0;

  constructor(nodes: readonly Node[]) {
    this.nodes = nodes;
  }

  find(node: Node): NodeId | undefined {
    const { slots } = this;
    const hash = hashOf(node);
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot] !== NONE; slot = (slot + 2) & mask) {
      if (slots[slot + 1] === hash && isSame(this.nodes[slots[slot]], node)) return slots[slot];
    }
    return undefined;
  }

  /** JavaScript tests cannot be compared, and are never found. */
  add(id: NodeId): void {
    const node = this.nodes[id];
    if (node.kind === "satisfies") return;
    if (4 * ++this.count > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(4 * old.length).fill(NONE);
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot] !== NONE) this.place(old[slot], old[slot + 1]);
    }
    this.place(id, hashOf(node));
  }

  private place(id: NodeId, hash: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot] !== NONE) slot = (slot + 2) & mask;
    slots[slot] = id;
    slots[slot + 1] = hash;
  }
}
