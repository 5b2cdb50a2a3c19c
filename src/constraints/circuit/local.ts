import { contains, highest, lowest } from "../../model/domain.js";
import { Holders } from "../all-different/holders.js";
import type { Draft, Keeper, LocalForm } from "../local.js";

const SHORT_STRETCH = 3;
const SUGGESTIONS = 8;

/** The classic moves on a tour. Each makes one place, `from`, lead to another, `to`. */
class Tour implements Keeper {
  readonly moves: Keeper["moves"] = [
    (from, value) => this.twoOpt(from, value - this.base),
    (from, value) => this.orOpt(from, value - this.base, this.draft.random.below(this.next.length), false),
    (from, value) => this.orOpt(from, value - this.base, 1 + this.draft.random.below(SHORT_STRETCH), true),
    (from, value) => this.exchange(this.after(from), value - this.base),
    (from, value) => this.crossOver(from, value - this.base),
  ];
  private readonly next: readonly number[];
  private readonly base: number;
  private readonly draft: Draft;
  private readonly holders: Holders;

  constructor(next: readonly number[], base: number, draft: Draft) {
    this.next = next;
    this.base = base;
    this.draft = draft;
    this.holders = new Holders(next, draft);
  }

  /** Walks from the first place, to a suggested one if it can. */
  start(): boolean {
    const { next, base, draft } = this;
    const isTaken = new Uint8Array(next.length);
    // A place that a fixed arc leads to is kept for that arc.
    for (const cell of next) if (draft.min[cell] === draft.max[cell]) isTaken[draft.min[cell] - base] = 1;
    isTaken[0] = 1;
    let from = 0;
    for (let step = 1; step < next.length; step++) {
      const cell = next[from];
      let to = draft.suggest(cell) - base;
      if (draft.min[cell] < draft.max[cell]) {
        let tries = 0;
        for (; isTaken[to] !== 0 || !draft.allows(cell, to + base); tries++) {
          if (tries > next.length + SUGGESTIONS) return false;
          to = tries < SUGGESTIONS ? draft.suggest(cell) - base : (to + 1) % next.length;
        }
        draft.charge(tries);
      }
      if (to === 0 || isTaken[to] === 2) return false;
      isTaken[to] = 2;
      this.link(from, to);
      from = to;
    }
    this.link(from, 0);
    return true;
  }

  assign(from: number, value: number): void {
    this.orOpt(from, value - this.base, this.draft.random.below(SHORT_STRETCH), false);
  }

  private after(place: number): number {
    return (this.draft.values[this.next[place]] - this.base) | 0;
  }

  private before(place: number): number {
    return this.holders.of(place + this.base);
  }

  private link(from: number, to: number): void {
    this.draft.change(this.next[from], to + this.base);
  }

  /** Turns round the arcs on the way from one place to another. */
  private reverse(first: number, last: number): void {
    for (let place = first; place !== last; place = this.after(place)) this.link(this.after(place), place);
  }

  /** Joins the two places, and their two successors, by turning round the shorter of the stretches between. */
  private twoOpt(from: number, to: number): void {
    let one = from;
    let other = to;
    while (one !== to && other !== from) {
      one = this.after(one);
      other = this.after(other);
    }
    const head = one === to ? from : to;
    const tail = one === to ? to : from;
    this.link(head, tail);
    this.reverse(this.after(head), tail);
    this.link(this.after(head), this.after(tail));
  }

  /** Takes out `to` and up to `extra` places after it (or before it, turned round), and puts them in after `from`. */
  private orOpt(from: number, to: number, extra: number, isReversed: boolean): void {
    let end = to;
    let length = 0;
    for (; length < extra; length++) {
      const onward = isReversed ? this.before(end) : this.after(end);
      if (onward === from || onward === this.after(from)) break;
      end = onward;
    }
    this.draft.charge(length);
    if (isReversed) this.reverse(end, to);
    this.link(this.before(isReversed ? end : to), this.after(isReversed ? to : end));
    this.link(from, to);
    this.link(end, this.after(from));
  }

  /** Two places that are not neighbours take each other's turn. */
  private exchange(one: number, other: number): void {
    if (this.after(one) === other || this.after(other) === one) return;
    this.link(this.before(one), other);
    this.link(other, this.after(one));
    this.link(this.before(other), one);
    this.link(one, this.after(other));
  }

  /** The double bridge: one exchange of successors splits the tour in two, and a second joins the halves elsewhere. */
  private crossOver(from: number, to: number): void {
    const { draft } = this;
    const last = this.before(to);
    const third = draft.random.below(this.next.length);
    const fourth = this.before(draft.suggest(this.next[third]) - this.base);
    if (third === from || third === last || fourth === from || fourth === last) return;
    let met = 0;
    for (let place = to; place !== from; place = this.after(place)) {
      if (place === third || place === fourth) met++;
      draft.charge(1);
    }
    if (met !== 1 || third === fourth) return;
    this.link(from, to);
    this.link(last, this.after(from));
    this.link(third, this.after(fourth));
    this.link(fourth, this.after(third));
  }
}

export const local: LocalForm<"circuit"> = {
  /** The places that the walk from the first one misses, and one more if it does not come back. */
  measure({ next, base }, { values }) {
    const isSeen = new Uint8Array(next.length);
    return {
      work: next.length,
      violation() {
        isSeen.fill(0);
        let missed = next.length;
        let place = 0;
        for (; place >= 0 && place < next.length && isSeen[place] === 0; place = values[next[place]] - base) {
          isSeen[place] = 1;
          missed--;
        }
        return missed + (place === 0 ? 0 : 1);
      },
    };
  },
  canKeep: ({ next, base }) =>
    next.every(
      (domain, place) =>
        lowest(domain) >= base && highest(domain) < base + next.length && !contains(domain, base + place),
    ),
  keeper: ({ next, base }, draft) => new Tour(next, base, draft),
};
