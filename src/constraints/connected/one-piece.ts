import type { Literal } from "../../propagation/literals.js";
import { type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { ReversibleIntegers } from "../../propagation/reversible.js";
import type { Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import { NO_ENTRY, type Trail } from "../../propagation/trail.js";
import type { Neighbours } from "./graph.js";

const NONE = -1;

// What has been heard of a node.
const OPEN = 0;
const CHOSEN = 1;
const LEFT_OUT = 2;

// How an explanation marks nodes.
const UNSEEN = 0;
const SEEN = 1;
const BORDER = 2;

/**
 * Keeps every value consistent, by one depth-first search from a chosen node, the root. A node that it cannot reach is left
 * out, and a cut node, through which every path from the root to another chosen node passes, is chosen. The reason is a
 * least wall of left-out nodes between the two.
 */
export class OnePiece implements Propagator {
  readonly priority = SLOW;
  work = 0;
  readonly statement: () => Statement;
  private readonly trail: Trail;
  private readonly chosen: readonly Literal[];
  private readonly neighbours: Neighbours;
  private readonly states: ReversibleIntegers;
  /** By node: its turn in the search, from 1; the earliest turn that an edge from its subtree leads to; its next neighbour. */
  private readonly turns: Int32Array;
  private readonly lows: Int32Array;
  private readonly cursors: Int32Array;
  /** By node: a chosen node below it in the search. */
  private readonly chosenBelow: Int32Array;
  private readonly stack: Int32Array;
  private readonly marks: Uint8Array;
  /** By inference, which is twice its node, plus 1 if it chooses it: the root, and the node that was walled off from that. */
  private readonly roots: Int32Array;
  private readonly targets: Int32Array;

  constructor(trail: Trail, chosen: readonly Literal[], neighbours: Neighbours, statement: () => Statement) {
    const { length } = chosen;
    this.trail = trail;
    this.chosen = chosen;
    this.neighbours = neighbours;
    this.statement = statement;
    this.states = new ReversibleIntegers(trail.undoLog, new Int32Array(length));
    this.turns = new Int32Array(length);
    this.lows = new Int32Array(length);
    this.cursors = new Int32Array(length);
    this.chosenBelow = new Int32Array(length);
    this.stack = new Int32Array(length);
    this.marks = new Uint8Array(length);
    this.roots = new Int32Array(2 * length);
    this.targets = new Int32Array(2 * length);
  }

  subscribe(subscribe: Subscribe): void {
    for (const [node, { signed }] of this.chosen.entries()) {
      this.notify(node);
      if (!this.trail.isFixed(signed)) for (const side of [signed, signed ^ 1]) subscribe(side, node);
    }
  }

  /** Nothing follows from choosing a node beside a chosen one, or from leaving out a dead end. */
  notify(node: number): boolean {
    const { trail, states } = this;
    const isChosen = trail.holds(this.chosen[node]);
    if (!isChosen && !trail.fails(this.chosen[node])) return false;
    states.set(node, isChosen ? CHOSEN : LEFT_OUT);
    let exits = 0;
    for (const other of this.neighbours[node]) {
      if (isChosen && states.get(other) === CHOSEN) return false;
      if (states.get(other) !== LEFT_OUT) exits++;
    }
    return isChosen || exits > 1;
  }

  propagate(): boolean {
    const { states, turns } = this;
    const root = this.oldestChosen();
    this.work = turns.length;
    if (root === NONE) return true;
    if (!this.search(root)) return false;
    // Chosen nodes come first: a conflict's reason would be buried under needless inferences.
    for (let state = CHOSEN; state >= OPEN; state--) {
      for (let node = 0; node < turns.length; node++)
        if (turns[node] === 0 && states.get(node) === state && !this.infer(node, 0, root, node)) return false;
    }
    return true;
  }

  explain(entry: number, _bound: number, premises: LiteralStack): void {
    const { chosen, marks } = this;
    const inference = this.trail.details[entry];
    const root = this.roots[inference];
    const target = this.targets[inference];
    marks.fill(UNSEEN);
    premises.push(chosen[root].signed, chosen[root].bound);
    if (inference & 1) {
      premises.push(chosen[target].signed, chosen[target].bound);
      marks[inference >> 1] = SEEN;
    }
    this.flood(target, entry);
    this.flood(root, entry, premises);
  }

  /** The longer a root has been chosen, the less it adds to a learnt clause. */
  private oldestChosen(): number {
    const { trail, chosen, states } = this;
    let root = NONE;
    for (let node = 0, oldest = Infinity; node < chosen.length && oldest !== NO_ENTRY; node++) {
      if (states.get(node) !== CHOSEN || trail.latest[chosen[node].signed] >= oldest) continue;
      root = node;
      oldest = trail.latest[chosen[node].signed];
    }
    return root;
  }

  /** Hopcroft and Tarjan's search for cut nodes, which it chooses where they must be. */
  private search(root: number): boolean {
    const { states, neighbours, turns, lows, cursors, chosenBelow, stack } = this;
    turns.fill(0);
    let turn = 0;
    let depth = 0;
    for (let node = root; ; ) {
      if (turns[node] === 0) {
        turns[node] = lows[node] = ++turn;
        cursors[node] = 0;
        chosenBelow[node] = NONE;
        this.work += neighbours[node].length;
      }
      const around = neighbours[node];
      let cursor = cursors[node];
      let low = lows[node];
      for (; cursor < around.length; cursor++) {
        const seen = turns[around[cursor]];
        if (seen > 0) low = Math.min(low, seen);
        else if (states.get(around[cursor]) !== LEFT_OUT) break;
      }
      if (cursor < around.length) {
        cursors[node] = cursor + 1;
        lows[node] = low;
        stack[depth++] = node;
        node = around[cursor];
        continue;
      }
      if (depth === 0) return true;
      const target = states.get(node) === CHOSEN ? node : chosenBelow[node];
      node = stack[--depth];
      lows[node] = Math.min(lows[node], low);
      if (target === NONE) continue;
      chosenBelow[node] = target;
      if (low >= turns[node] && states.get(node) === OPEN && !this.infer(node, 1, root, target)) return false;
    }
  }

  private infer(node: number, isChosen: 0 | 1, root: number, target: number): boolean {
    const { signed, bound } = this.chosen[node];
    const inference = 2 * node + isChosen;
    this.roots[inference] = root;
    this.targets[inference] = target;
    return isChosen ? this.trail.infer(signed, bound, inference) : this.trail.infer(signed ^ 1, 1 - bound, inference);
  }

  /**
   * The first flood stops at the nodes that were left out before an entry, and marks them as its border. The second, which
   * has `premises`, stops only at that border. What it meets of it is the wall.
   */
  private flood(first: number, entry: number, premises?: LiteralStack): void {
    const { trail, chosen, neighbours, marks, stack } = this;
    marks[first] = SEEN;
    stack[0] = first;
    for (let size = 1; size > 0; ) {
      for (const node of neighbours[stack[--size]]) {
        const mark = marks[node];
        if (mark === SEEN || (mark === BORDER && !premises)) continue;
        const { signed, bound } = chosen[node];
        marks[node] = SEEN;
        if (mark === BORDER) premises?.push(signed ^ 1, 1 - bound);
        else if (!premises && trail.lowerBefore(signed ^ 1, entry) >= 1 - bound) marks[node] = BORDER;
        else stack[size++] = node;
      }
    }
  }
}
