const MOST_SCANNED = 24;

/** A weight for each of some integer keys, added up. Most sums have two or three terms, for which a `Map` is slow. */
export class TermTotals {
  readonly keys: number[] = [];
  readonly weights: number[] = [];
  private positions: Map<number, number> | undefined;

  add(key: number, weight: number): void {
    const { keys, weights } = this;
    if (keys.length === MOST_SCANNED) this.positions ??= new Map(keys.map((known, position) => [known, position]));
    const position = this.positions ? (this.positions.get(key) ?? -1) : keys.indexOf(key);
    if (position >= 0) weights[position] += weight;
    else {
      this.positions?.set(key, keys.length);
      keys.push(key);
      weights.push(weight);
    }
  }
}
