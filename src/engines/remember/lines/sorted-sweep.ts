import type { Steps } from "../../../model/steps.js";
import type { Presolved } from "../../../presolve/presolve.js";
import type { Outcome } from "../../search.js";
import { decline } from "../planning/conditions.js";
import type { Sweep } from "../sweep.js";
import { StateTable } from "../table.js";
import { Lines, type Move } from "./lines.js";

const MOST_BYTES = 128 * 2 ** 20;
const STATES_PER_SLICE = 64;
const WORK_PER_STEP = 6;
/** With no class of this many lines, sorting costs more than it merges. */
const LEAST_CLASS = 3;

/** One stage, ready to run. */
interface Step {
  readonly moves: readonly Move[];
  /** The lines that it takes from, each with the most that later stages can take. */
  readonly touched: readonly (readonly [line: number, rest: number])[];
  /** The lines in a key before it and after it. */
  readonly before: readonly number[];
  readonly after: readonly number[];
  readonly classes: readonly (readonly number[])[];
}

/**
 * A sweep whose state is the room left in each line. The rooms of lines that can trade are sorted, so that it only matters
 * how many columns still need so much, and not which. It declines when its memory is full.
 */
export class SortedSweep implements Sweep {
  readonly engine = "remember";
  readonly values: ArrayLike<number> = [];
  readonly share = undefined;
  /** Its keys are long, but few of them can occur. */
  readonly bits = 0;
  readonly hasSpilled = false;
  nodes = 0;
  count = 0n;
  states = 1;
  merging = 1;
  private readonly problem: Lines;
  private readonly slices: Steps<void> = this.sweep();
  /** The bits that a room takes in a key, and how many rooms share a word. */
  private readonly roomBits: number;
  private readonly roomsPerWord: number;
  /** By line: its room in the state that is open, and after one move from that. */
  private readonly rooms: Int32Array;
  private readonly moved: Int32Array;
  private sweepWork = 0;

  constructor(problem: Lines) {
    this.problem = problem;
    this.rooms = Int32Array.from(problem.lines, ({ room }) => Math.max(room, -1));
    this.moved = this.rooms.slice();
    this.roomBits = 32 - Math.clz32(Math.max(1, ...this.rooms));
    this.roomsPerWord = Math.floor(32 / this.roomBits);
  }

  get work(): number {
    return this.sweepWork + this.problem.work;
  }

  run(budget: number): Outcome {
    for (const end = this.work + budget; this.work < end; ) if (this.slices.next().done) return "finished";
    return "paused";
  }

  private *sweep(): Steps<void> {
    const { problem } = this;
    const { lines, stages } = problem;
    const dearest = stages.map((moves) => {
      const costs = new Map<number, number>();
      for (const [line, cost] of moves.flat()) costs.set(line, Math.max(cost, costs.get(line) ?? 0));
      return costs;
    });
    const rests = lines.map((_, line) => dearest.reduce((total, costs) => total + (costs.get(line) ?? 0), 0));
    if (lines.some(({ room, slack }, line) => room < 0 || room - slack > rests[line])) return;
    let table = StateTable.initial();
    let before: readonly number[] = [];
    for (const [index, moves] of stages.entries()) {
      for (const [line, cost] of dearest[index]) rests[line] -= cost;
      const touched = [...dearest[index].keys()].map((line) => [line, rests[line]] as const);
      const after = [...new Set([...before, ...dearest[index].keys()])].filter((line) => rests[line] > 0);
      const step = { moves, touched, before, after, classes: yield* problem.classesAt(index + 1) };
      const next = new StateTable(Math.ceil(after.length / this.roomsPerWord), table.size);
      for (let entry = 0; entry < table.size; entry += STATES_PER_SLICE) {
        this.advance(step, table, entry, next);
        this.states = Math.max(table.size, next.size);
        // A table doubles as it grows.
        if (table.bytes + 2 * next.bytes > MOST_BYTES) decline("it has too many states");
        yield;
      }
      if (next.size === 0) return;
      [table, before] = [next, after];
      this.merging = Math.max(this.merging, table.meanWays());
    }
    this.count = table.waysOf(0);
  }

  /** Makes every move from a slice of the states. */
  private advance(step: Step, from: StateTable, start: number, to: StateTable): void {
    const { rooms, roomBits, roomsPerWord } = this;
    const { moves, before, after } = step;
    const key = new Int32Array(to.words);
    const end = Math.min(start + STATES_PER_SLICE, from.size);
    for (let entry = start; entry < end; entry++) {
      for (let place = 0; place < before.length; place++) {
        const word = from.keys[entry * from.words + ((place / roomsPerWord) | 0)];
        rooms[before[place]] = (word >>> ((place % roomsPerWord) * roomBits)) & ((1 << roomBits) - 1);
      }
      for (let index = 0; index < moves.length; index++) {
        if (!this.move(moves[index], step)) continue;
        this.pack(step, key);
        to.addWays(to.enter(key), from, entry);
        this.sweepWork += after.length;
      }
    }
    this.nodes += (end - start) * moves.length;
    this.sweepWork += (end - start) * (before.length + moves.length * WORK_PER_STEP + 1);
  }

  /** Whether every line can still be met after a move. If so, `moved` has the rooms that it leaves. */
  private move(move: Move, { touched }: Step): boolean {
    const { rooms, moved } = this;
    for (let index = 0; index < move.length; index++) if (rooms[move[index][0]] < move[index][1]) return false;
    moved.set(rooms);
    for (let index = 0; index < move.length; index++) moved[move[index][0]] -= move[index][1];
    for (let index = 0; index < touched.length; index++) {
      const line = touched[index][0];
      const rest = touched[index][1];
      const { slack } = this.problem.lines[line];
      if (moved[line] - slack > rest) return false;
      // More room than can be used is no different from just enough.
      if (slack === Infinity && moved[line] > rest) moved[line] = rest;
    }
    return true;
  }

  /** Sorts each class of `moved` by insertion, since it is nearly in order, and writes the key. */
  private pack({ classes, after }: Step, key: Int32Array): void {
    const { moved, roomBits, roomsPerWord } = this;
    for (let index = 0; index < classes.length; index++) {
      const members = classes[index];
      for (let sorted = 1; sorted < members.length; sorted++) {
        const room = moved[members[sorted]];
        let place = sorted;
        for (; place > 0 && moved[members[place - 1]] > room; place--)
          moved[members[place]] = moved[members[place - 1]];
        moved[members[place]] = room;
      }
    }
    for (let word = 0, place = 0; word < key.length; word++) {
      let packed = 0;
      for (let field = 0; field < roomsPerWord && place < after.length; field++)
        packed |= moved[after[place++]] << (field * roomBits);
      key[word] = packed;
    }
  }
}

/** Declines unless the problem is made of lines, of which several can trade halfway. */
export function* startSortedSweep(presolved: Presolved): Steps<SortedSweep> {
  const lines = yield* Lines.of(presolved);
  const classes = yield* lines.classesAt(lines.stages.length >> 1);
  if (!classes.some(({ length }) => length >= LEAST_CLASS)) decline("its lines cannot trade");
  return new SortedSweep(lines);
}
