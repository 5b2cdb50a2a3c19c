// Moves that exchange values between decisions, and so leave many counts as they were.
import { FLAG, FOLLOWER } from "./blueprint.js";
import type { Mover } from "./mover.js";

const TRIES = 12;
const LONGEST_RUN = 7;
const MOST_RELABELLED = 2000;

export class Exchanges {
  private readonly mover: Mover;

  constructor(mover: Mover) {
    this.mover = mover;
  }

  /** Any two decisions swap values. */
  swapAny(): void {
    const one = this.anyLoose();
    for (let tries = TRIES; tries > 0 && !this.swap(one, this.anyLoose()); tries--);
  }

  /** Two that are counted together swap values, and so do some pairs that follow them in their arrays. */
  swapRun(): void {
    const { random } = this.mover;
    const one = this.anyLoose();
    const other = this.swapWithPeer(one);
    if (other < 0) return;
    const step = random.next() < 0.5 ? 1 : -1;
    const length = Math.min(1 + random.below(LONGEST_RUN), Math.abs(other - one));
    for (let index = 1; index < length; index++) this.swap(one + step * index, other + step * index);
  }

  /** Two swaps at the corners of a rectangle, which can keep the counts of both its rows and both its columns. */
  swapCorners(): void {
    const { values } = this.mover;
    const one = this.anyLoose();
    const other = this.swapWithPeer(one);
    for (let tries = TRIES; other >= 0 && tries > 0; tries--) {
      const third = this.peerOf(other);
      const fourth = third + one - other;
      if (third === one || fourth === other || third < 0) continue;
      if ((values[third] === values[one] || values[fourth] === values[other]) && this.swap(third, fourth)) return;
    }
  }

  /** All the decisions with one value take another, and perhaps the other way round too. */
  relabel(): void {
    const { mover } = this;
    const { loose, values } = mover;
    if (loose.length > MOST_RELABELLED) return;
    const cell = this.anyLoose();
    const from = values[cell];
    const to = mover.suggest(cell);
    const isMutual = mover.random.next() < 0.5;
    if (mover.max[cell] - mover.min[cell] < 2) return;
    mover.charge(loose.length >> 1);
    for (let index = 0; index < loose.length; index++) {
      const other = loose[index];
      if (values[other] === from) mover.assign(other, to);
      else if (isMutual && values[other] === to) mover.assign(other, from);
    }
  }

  private anyLoose(): number {
    const { loose, random } = this.mover;
    return loose[random.below(loose.length)];
  }

  private swapWithPeer(one: number): number {
    for (let tries = TRIES; tries > 0; tries--) {
      const other = this.peerOf(one);
      if (this.swap(one, other)) return other;
    }
    return -1;
  }

  /** A cell that is added to the same total as this one, directly or by a flag; or -1. */
  private peerOf(cell: number): number {
    const { graph, random, values } = this.mover;
    const { additions, inputs, operations } = graph;
    graph.work += 8;
    let term = graph.flagOf(cell, values[cell]);
    if (term < 0 || additions.countFrom(term) === 0) term = cell;
    if (additions.countFrom(term) === 0) return -1;
    const total = additions.targets[additions.starts[term] + random.below(additions.countFrom(term))];
    const peer = inputs.targets[inputs.starts[total] + random.below(inputs.countFrom(total))];
    const subject = operations[peer] === FLAG ? inputs.targets[inputs.starts[peer]] : peer;
    return operations[subject] === FOLLOWER ? -1 : subject;
  }

  private swap(one: number, other: number): boolean {
    const { mover } = this;
    const { values, keeperOf } = mover;
    mover.charge(3);
    if (one < 0 || other < 0 || one >= values.length || other >= values.length || values[one] === values[other])
      return false;
    if (!mover.isDecision(one) || !mover.isDecision(other) || keeperOf[one] >= 0 || keeperOf[other] >= 0) return false;
    if (!mover.allows(one, values[other]) || !mover.allows(other, values[one])) return false;
    return mover.assign(one, values[other]) && mover.assign(other, values[one]);
  }
}
