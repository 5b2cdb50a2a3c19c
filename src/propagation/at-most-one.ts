import type { Signed } from "./literals.js";
import { BY_AT_MOST_ONE, reasonOf } from "./reasons.js";
import { Lists } from "./storage.js";
import { AT_MOST_ONE_GROUPS } from "./subscribers.js";
import type { Trail } from "./trail.js";

/**
 * Groups of Booleans of which at most one holds. A member is a signed Boolean, and holds when it is at its greatest:
 * 1 for a variable, 0 for its negative.
 */
export class AtMostOne {
  visits = 0;
  /** By member: its groups. */
  private readonly groupsOf: Lists = new Lists(Int32Array);
  private readonly members: Lists = new Lists(Int32Array);
  private groupCount = 0;
  private readonly trail: Trail;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  /** No variable may be in it twice, and none may be fixed. */
  add(members: readonly Signed[]): void {
    const group = this.groupCount++;
    const start = this.members.extend(group, members.length);
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      this.members.data[start + index] = member;
      this.groupsOf.push(member, group);
      this.trail.subscribers[member] |= AT_MOST_ONE_GROUPS;
    }
  }

  /** After a member came to hold. */
  propagate(member: Signed): boolean {
    const { trail, groupsOf, members } = this;
    const { data } = members;
    const { lower } = trail;
    const reason = reasonOf(BY_AT_MOST_ONE, member);
    const held = lower[member];
    for (let index = groupsOf.start(member), last = groupsOf.end(member); index < last; index++) {
      const group = groupsOf.data[index];
      const end = members.end(group);
      this.visits += end - members.start(group);
      for (let position = members.start(group); position < end; position++) {
        const other = data[position];
        if (lower[other ^ 1] >= (other & 1) || other === member) continue;
        if (!trail.raise(other ^ 1, other & 1, reason, held)) return false;
      }
    }
    return true;
  }
}
