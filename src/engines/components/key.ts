import { withRoom } from "../../propagation/storage.js";

/** A sequence of integers as bytes. Each number marks its own end, so different sequences give different bytes. */
export class Key {
  bytes: Uint8Array = new Uint8Array(256);
  size = 0;

  /** Seven bits to a byte, whose top bit says that more follow. Exact up to 2^53, which takes eight bytes. */
  writeNatural(value: number): void {
    if (this.size + 8 > this.bytes.length) this.bytes = withRoom(this.bytes, this.size + 8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.bytes[this.size++] = 128 | (rest & 127);
    this.bytes[this.size++] = rest;
  }

  /** A negative number is a zero and then its magnitude; any other is one more than itself. */
  writeInteger(value: number): void {
    if (value < 0) this.writeNatural(0);
    this.writeNatural(value < 0 ? -value : value + 1);
  }

  writeList(values: readonly number[]): void {
    this.writeNatural(values.length);
    for (let index = 0; index < values.length; index++) this.writeInteger(values[index]);
  }
}
