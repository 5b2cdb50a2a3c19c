import type { NodeId } from "../../../model/problem.js";
import type { Part } from "../space.js";
import type { Residue } from "./residue.js";

const WORK_PER_NODE = 2;
const WORK_PER_LINK = 5;
const UNREACHED = -1;

/** Finds what is independent in a residue. After its variables, a part lists the open nodes that tie them to constraints. */
export class Splitter {
  work = 0;
  private readonly residue: Residue;
  /** A union-find forest, in which a node's leader is never below it. */
  private readonly leaders: Int32Array;
  /** By leader: the position of its part. */
  private readonly positions: Int32Array;

  constructor(residue: Residue) {
    this.residue = residue;
    this.leaders = new Int32Array(residue.problem.nodes.length);
    this.positions = new Int32Array(residue.problem.nodes.length);
  }

  split(whole: Part): Part[] {
    const { leaders, positions } = this;
    this.link(whole);
    const parts: NodeId[][] = [];
    for (let index = whole.length - 1; index >= 0; index--) {
      const id = whole[index];
      if (leaders[id] === id) positions[id] = parts.push([]) - 1;
      else if (leaders[id] !== UNREACHED) positions[id] = positions[leaders[id]];
    }
    for (let index = 0; index < whole.length; index++) {
      const id = whole[index];
      if (leaders[id] !== UNREACHED) parts[positions[id]].push(id);
    }
    return parts;
  }

  /** Walks down from the open constraints, and joins each node to its open inputs. A fixed node hides what is below it. */
  private link(whole: Part): void {
    const { leaders } = this;
    const { min, max, isRequired, inputs, domains } = this.residue;
    const { starts, items } = inputs;
    for (let index = 0; index < whole.length; index++) {
      const id = whole[index];
      leaders[id] = min[id] !== max[id] && (isRequired[id] === 1 || id < domains.length) ? id : UNREACHED;
    }
    this.work += WORK_PER_NODE * whole.length;
    for (let index = whole.length - 1; index >= 0; index--) {
      const id = whole[index];
      if (leaders[id] === UNREACHED) continue;
      let leader = this.leaderOf(id);
      for (let position = starts[id]; position < starts[id + 1]; position++) {
        const input = items[position];
        if (min[input] === max[input]) continue;
        const other = leaders[input] === UNREACHED ? input : this.leaderOf(input);
        leaders[Math.min(leader, other)] = Math.max(leader, other);
        leader = Math.max(leader, other);
      }
      this.work += WORK_PER_LINK * (starts[id + 1] - starts[id]);
    }
  }

  private leaderOf(start: NodeId): NodeId {
    const { leaders } = this;
    let id = start;
    while (leaders[id] !== id) {
      leaders[id] = leaders[leaders[id]];
      id = leaders[id];
    }
    return id;
  }
}
