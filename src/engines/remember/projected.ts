import type { Steps } from "../../model/steps.js";
import type { Outcome } from "../search.js";
import { Transitions } from "./pass.js";
import type { Plan } from "./plan.js";
import { decline } from "./planning/conditions.js";
import { type Limits, MOST_BYTES, type Sweep } from "./sweep.js";
import { StateTable } from "./table.js";

const WORK = { slice: 20_000, member: 12, set: 120 };
const BYTES = { step: 100, member: 24, set: 300 };

/** The states that some shown values can lead to, with any hidden ones, and how many such shown values there are. */
interface StateSet {
  readonly members: readonly number[];
  ways: bigint;
}

/** By state: pairs of a value and the state that it leads to. */
type Moves = (readonly [value: number, to: number])[][];

/**
 * Counts distinct shown solutions where hidden variables leave a choice, by the subset construction: equal sets of states
 * are merged. A set cannot be counted in parts, so this declines when its memory is full.
 */
export class ProjectedSweep implements Sweep {
  readonly engine = "remember";
  readonly values: ArrayLike<number> = [];
  readonly share = undefined;
  readonly bits = Infinity;
  readonly hasSpilled = false;
  nodes = 0;
  work = 0;
  count = 0n;
  states = 1;
  merging = 1;
  private readonly limits: Limits;
  private readonly steps: Steps<void>;
  private bytes = 0;

  constructor(plan: Plan, limits: Limits = {}) {
    this.limits = limits;
    this.steps = this.sweep(plan);
  }

  run(budget: number): Outcome {
    for (const end = this.work + budget; this.work < end; ) if (this.steps.next().done) return "finished";
    return "paused";
  }

  private *sweep(plan: Plan): Steps<void> {
    const transitions = new Transitions(plan, this);
    let table = StateTable.initial();
    let sets: StateSet[] = [{ members: [0], ways: plan.factor }];
    for (const [index, { isShown }] of plan.stages.entries()) {
      const pass = transitions.pass(index, table);
      const next = new StateTable(pass.transition.key.length);
      const moves: Moves = Array.from({ length: table.size }, () => []);
      this.bytes = 0;
      while (!pass.isDone) {
        pass.advance(WORK.slice, (key, entry, value) => {
          moves[entry].push([isShown ? value : 0, next.enter(key)]);
          this.take(BYTES.step + 2 * next.bytesPerState());
          return true;
        });
        this.states = Math.max(sets.length, next.size);
        yield;
      }
      table = next;
      sets = yield* this.follow(sets, moves);
      const ways = sets.reduce((total, set) => total + Number(set.ways), 0);
      this.merging = Math.max(this.merging, ways / Math.max(sets.length, 1));
    }
    this.count = sets[0]?.ways ?? 0n;
  }

  private *follow(sets: readonly StateSet[], moves: Moves): Steps<StateSet[]> {
    const reached = new Map<string, StateSet>();
    for (const { members, ways } of sets) {
      const byValue = new Map<number, Set<number>>();
      for (const member of members) {
        for (const [value, to] of moves[member]) byValue.set(value, (byValue.get(value) ?? new Set<number>()).add(to));
        this.work += WORK.member * (1 + moves[member].length);
      }
      for (const states of byValue.values()) {
        const sorted = [...states].sort((left, right) => left - right);
        const key = sorted.join();
        const set = reached.get(key) ?? { members: sorted, ways: 0n };
        if (set.ways === 0n) this.take(BYTES.set + BYTES.member * sorted.length);
        set.ways += ways;
        reached.set(key, set);
      }
      this.work += WORK.set * byValue.size;
      this.states = Math.max(this.states, reached.size);
      yield;
    }
    return [...reached.values()];
  }

  /** A stage has half of the memory, since what the stage before it made is still held. */
  private take(bytes: number): void {
    this.bytes += bytes;
    const { mostBytes = MOST_BYTES, isHopeless } = this.limits;
    if (2 * this.bytes > mostBytes || isHopeless?.(this)) decline("it has too many sets of states");
  }
}
