import type { Literal, Signed } from "./literals.js";
import { BY_AT_MOST_ONE, reasonOf } from "./reasons.js";
import { FIRST_ROOM, withRoom } from "./storage.js";
import { AT_MOST_ONE_GROUPS } from "./subscribers.js";
import type { Trail } from "./trail.js";

/** The signed Booleans that always and never hold. */
export const ALWAYS: Signed = 1;
export const NEVER: Signed = 0;

/** A signed Boolean holds when it is at its greatest: 1 for a variable, 0 for its negative. */
export function holding(boolean: Signed): Literal {
  return { signed: boolean, bound: 1 - (boolean & 1) };
}

// A group is the position where it ends, and then an entry for each member. The entries of one member are chained.
const HEADER = 1;
const MEMBER = 0;
const GROUP = 1;
const NEXT = 2;
const ENTRY = 3;
/** A group begins at this position, so no entry does. */
const NO_ENTRY = 0;

/** Groups of signed Booleans of which at most one holds. */
export class AtMostOne {
  visits = 0;
  private cells: Int32Array = new Int32Array(FIRST_ROOM);
  private size = 0;
  /** By member: its latest entry. */
  private entries: Int32Array = new Int32Array(FIRST_ROOM);
  private readonly trail: Trail;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  /** No variable may be in it twice, and none may be fixed. */
  add(members: readonly Signed[]): void {
    const { subscribers, signedCount } = this.trail;
    const group = this.size;
    this.size += HEADER + ENTRY * members.length;
    this.cells = withRoom(this.cells, this.size);
    this.entries = withRoom(this.entries, signedCount);
    const { cells, entries } = this;
    cells[group] = this.size;
    for (let index = 0, entry = group + HEADER; index < members.length; index++, entry += ENTRY) {
      const member = members[index];
      cells[entry + MEMBER] = member;
      cells[entry + GROUP] = group;
      cells[entry + NEXT] = entries[member];
      entries[member] = entry;
      subscribers[member] |= AT_MOST_ONE_GROUPS;
    }
  }

  /** After a member came to hold. */
  propagate(member: Signed): boolean {
    const { trail, cells } = this;
    const { lower } = trail;
    const reason = reasonOf(BY_AT_MOST_ONE, member);
    const held = lower[member];
    for (let own = this.entries[member]; own !== NO_ENTRY; own = cells[own + NEXT]) {
      const group = cells[own + GROUP];
      const end = cells[group];
      this.visits += ((end - group) / ENTRY) | 0;
      for (let entry = group + HEADER; entry < end; entry += ENTRY) {
        const other = cells[entry + MEMBER];
        if (lower[other ^ 1] >= (other & 1) || other === member) continue;
        if (!trail.raise(other ^ 1, other & 1, reason, held)) return false;
      }
    }
    return true;
  }

  /** The groups that a member is in, for checking its inferences. */
  groupsOf(member: Signed): Signed[][] {
    const { cells } = this;
    const groups: Signed[][] = [];
    for (let own = this.entries[member]; own !== NO_ENTRY; own = cells[own + NEXT]) {
      const group = cells[own + GROUP];
      groups.push([...cells.subarray(group + HEADER, cells[group])].filter((_, index) => index % ENTRY === MEMBER));
    }
    return groups;
  }
}
