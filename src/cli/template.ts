import type { LinePart, Slot } from "../model/line.js";
import type { Output } from "./output.js";

/** The sign and the 16 digits of the longest exact integer. */
const LONGEST_NUMBER = 17;
/** Longer than any fraction that `numberText` writes. */
const LONGEST_FRACTION = 40;
const NO_NAMES = -1;
const FRACTION = -2;
const MINUS = 0x2d;
const ZERO = 0x30;

/**
 * A line of fixed texts with slots between them, encoded once so that filling it in allocates nothing.
 *
 * Text `i` is `sizes[i]` bytes from `words[starts[i]]` on. Text `i` comes before slot `i`, one more ends the line, and
 * the slots' names follow. Texts are copied a whole word at a time: what is written next covers the excess.
 */
export class Template {
  private readonly words: Int32Array;
  private readonly starts: Int32Array;
  private readonly sizes: Int32Array;
  /** For each slot, the text that is its first name. */
  private readonly firstNames: Int32Array;
  private readonly fractions: readonly Slot["fraction"][];
  private readonly longestLine: number;
  private bytes?: Buffer;
  private view: DataView = new DataView(new ArrayBuffer(0));

  constructor(parts: readonly LinePart[]) {
    const texts = [""];
    const slots: Slot[] = [];
    for (const part of parts) {
      if (typeof part === "string") texts[slots.length] += part;
      else texts[slots.push(part)] = "";
    }
    let longestLine = Buffer.byteLength(texts.join("")) + 4;
    const placed = new Map<readonly string[], { first: number; longest: number }>();
    this.firstNames = Int32Array.from(slots, ({ names, fraction }) => {
      if (fraction) {
        longestLine += LONGEST_FRACTION;
        return FRACTION;
      }
      if (names && !placed.has(names)) {
        const longest = names.reduce((most, name) => Math.max(most, Buffer.byteLength(name)), 0);
        placed.set(names, { first: texts.length, longest });
        for (const name of names) texts.push(name);
      }
      const place = names && placed.get(names);
      longestLine += place?.longest ?? LONGEST_NUMBER;
      return place?.first ?? NO_NAMES;
    });
    this.fractions = slots.map(({ fraction }) => fraction);
    this.longestLine = longestLine;
    this.sizes = Int32Array.from(texts, (text) => Buffer.byteLength(text));
    this.starts = new Int32Array(texts.length + 1);
    for (let text = 0; text < texts.length; text++) {
      this.starts[text + 1] = this.starts[text] + Math.ceil(this.sizes[text] / 4);
    }
    const encoded = Buffer.alloc(4 * this.starts[texts.length]);
    for (let text = 0; text < texts.length; text++) encoded.write(texts[text], 4 * this.starts[text]);
    this.words = new Int32Array(encoded.length / 4).map((_, word) => encoded.readInt32LE(4 * word));
  }

  /** Adds the line to `output`, with `values[i]` in slot `i`. */
  fill(output: Output, values: Float64Array): void {
    output.reserve(this.longestLine);
    const { bytes } = output;
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const { firstNames } = this;
    let position = output.length;
    for (let slot = 0; slot < firstNames.length; slot++) {
      position = this.writeText(slot, position);
      const value = values[slot];
      if (firstNames[slot] >= 0) position = this.writeText((firstNames[slot] + value) | 0, position);
      else if (firstNames[slot] === FRACTION)
        position += bytes.write(this.fractions[slot]?.print(value) ?? "", position);
      else if (value >= 0 && value < 10) bytes[position++] = ZERO + value;
      else position = writeInteger(bytes, position, value);
    }
    output.length = this.writeText(firstNames.length, position);
  }

  private writeText(text: number, position: number): number {
    const { view, words, starts } = this;
    const end = starts[text + 1];
    for (let word = starts[text], target = position; word < end; word++, target += 4) {
      view.setInt32(target, words[word], true);
    }
    return position + this.sizes[text];
  }
}

/** Writes `value` in decimal, and returns the position after it. */
function writeInteger(bytes: Buffer, position: number, value: number): number {
  const magnitude = Math.abs(value);
  if (magnitude > 0x7fffffff) return position + bytes.write(String(value), position, "latin1");
  if (value < 0) bytes[position++] = MINUS;
  let end = position + 1;
  for (let power = 10; power <= magnitude; power *= 10) end++;
  for (let rest = magnitude | 0, digit = end - 1; digit >= position; digit--) {
    const quotient = (rest / 10) | 0;
    bytes[digit] = ZERO + rest - 10 * quotient;
    rest = quotient;
  }
  return end;
}
