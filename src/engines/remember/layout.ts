// Where each part of a state lies in its key. A part keeps its place for as long as it lives, so a stage only touches
// what it reads and adds, however wide the state is.
import type { Live, Stage } from "./plan.js";
import { decline } from "./planning/conditions.js";

/** A value with more bits than this is cut into pieces. */
const FIELD_BITS = 30;
const MOST_WORDS = 128;

/** `(value - min) / scale`, as far as it fits `mask`, lies in a word of the key from bit `shift` on. */
export interface Field {
  readonly live: Live;
  readonly word: number;
  readonly shift: number;
  readonly mask: number;
  readonly scale: number;
}

export interface Layout {
  readonly read: readonly Field[];
  readonly added: readonly Field[];
  /** For each word of the key after the stage: the bits that come over from the key before it. */
  readonly kept: Int32Array;
  /** How many bits the key after the stage uses. */
  readonly bits: number;
}

/** Finds room among the bits that are not `used`, and takes it. */
function place(live: Live, used: number[]): Field[] {
  const fields: Field[] = [];
  for (let scale = 1; scale <= live.max - live.min; scale *= 2 ** FIELD_BITS) {
    const greatest = Math.min(Math.floor((live.max - live.min) / scale), 2 ** FIELD_BITS - 1);
    const spare = Math.clz32(greatest);
    const mask = -1 >>> spare;
    let word = 0;
    let shift = 0;
    while (((used[word] ?? 0) & (mask << shift)) !== 0) {
      if (used[word] !== -1 && shift < spare) shift++;
      else [word, shift] = [word + 1, 0];
    }
    if (word >= MOST_WORDS) decline("too much would have to be remembered");
    used[word] = (used[word] ?? 0) | (mask << shift);
    fields.push({ live, word, shift, mask, scale });
  }
  return fields;
}

/** Lays out the stages one after another. */
export class Allocator {
  private readonly used: number[] = [];
  private readonly fields: Map<Live, Field[]> = new Map();
  private stage = 0;
  private bits = 0;

  next({ read, added }: Stage): Layout {
    const { used, fields } = this;
    const fieldsOf = (lives: readonly Live[]): Field[] => lives.flatMap((live) => fields.get(live) ?? []);
    this.stage++;
    for (const { word, shift, mask } of fieldsOf(read.filter(({ lastUse }) => lastUse === this.stage))) {
      used[word] &= ~(mask << shift);
      this.bits -= 32 - Math.clz32(mask);
    }
    const surviving = used.slice();
    for (const live of added) fields.set(live, place(live, used));
    for (const { mask } of fieldsOf(added)) this.bits += 32 - Math.clz32(mask);
    while (used.at(-1) === 0) used.pop();
    const kept = Int32Array.from(used, (_, word) => surviving[word] ?? 0);
    return { read: fieldsOf(read), added: fieldsOf(added), kept, bits: this.bits };
  }
}
