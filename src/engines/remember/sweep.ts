import type { Outcome, Search } from "../search.js";
import { type Pass, Transitions } from "./pass.js";
import type { Plan } from "./plan.js";
import { decline } from "./planning/conditions.js";
import { StateTable } from "./table.js";

/** What the tables of one search may take together. */
export const MOST_BYTES = 384 * 2 ** 20;
/** The share of the memory that is left which one table may take. */
const SHARE_PER_TABLE = 0.4;
/** It is fixed, so that the moment at which a search is found hopeless does not depend on its budgets. */
const WORK_PER_SLICE = 10_000;

/** A search over states, with the figures by which to judge whether it pays. */
export interface Sweep extends Search {
  /** How many states the table that is being filled, or the one before it, has. */
  readonly states: number;
  /** The bits in a key of that table. */
  readonly bits: number;
  /** For how many partial solutions a state has stood on average, at best. */
  readonly merging: number;
  /** Whether a table has been full. */
  readonly hasSpilled: boolean;
}

export interface Limits {
  readonly mostBytes?: number;
  /** Asked as the search goes. If it holds, the search frees its memory and declines. */
  isHopeless?(sweep: Sweep): boolean;
}

interface Frame {
  readonly index: number;
  readonly pass: Pass;
  /** What the tables of this frame and those under it take, without any that is being filled. */
  readonly bytes: number;
  next?: StateTable | undefined;
}

/**
 * Counts the ways through the stages, with one table of states at a time. When the next table is full, the stages after it
 * are run on what it holds so far, and it is then begun again: the counts add up, and only some merging is lost.
 */
export class PlainSweep implements Sweep {
  readonly engine = "remember";
  readonly values: ArrayLike<number> = [];
  readonly share = undefined;
  nodes = 0;
  work = 0;
  count = 0n;
  states = 1;
  bits = 0;
  merging = 1;
  hasSpilled = false;
  private readonly plan: Plan;
  private readonly limits: Limits;
  private readonly transitions: Transitions;
  private readonly frames: Frame[] = [];

  constructor(plan: Plan, limits: Limits = {}) {
    this.plan = plan;
    this.limits = limits;
    this.transitions = new Transitions(plan, this);
    if (plan.factor > 0n) this.begin(0, StateTable.initial());
  }

  run(budget: number): Outcome {
    const { frames } = this;
    const { mostBytes = MOST_BYTES, isHopeless } = this.limits;
    for (const end = this.work + budget; frames.length > 0; ) {
      if (this.work >= end) return "paused";
      if (isHopeless?.(this)) {
        frames.length = 0;
        decline("too few of its states are equal");
      }
      const frame = frames[frames.length - 1];
      const { index, pass, bytes } = frame;
      const { from, transition } = pass;
      const words = transition.key.length;
      const room = (SHARE_PER_TABLE * (mostBytes - bytes)) / from.bytesPerState(words);
      const capacity = 2 ** Math.floor(Math.log2(Math.max(room, 2)));
      frame.next ??= new StateTable(words, Math.min(from.size, capacity));
      const { next } = frame;
      pass.advance(WORK_PER_SLICE, (key, entry) => {
        next.addWays(next.enter(key), from, entry);
        return next.size < capacity;
      });
      this.states = Math.max(from.size, next.size);
      this.bits = transition.layout.bits;
      if (pass.isDone) frames.pop();
      else if (next.size < capacity) continue;
      else this.hasSpilled = true;
      frame.next = undefined;
      this.begin(index + 1, next);
    }
    return "finished";
  }

  private begin(index: number, table: StateTable): void {
    const { frames, plan } = this;
    if (table.size === 0) return;
    this.merging = Math.max(this.merging, table.meanWays());
    // After the last stage nothing is left to remember, so there is one state.
    if (index === plan.stages.length) this.count += table.waysOf(0) * plan.factor;
    else
      frames.push({
        index,
        pass: this.transitions.pass(index, table),
        bytes: (frames.at(-1)?.bytes ?? 0) + table.bytes,
      });
  }
}
