/** A JavaScript `Set` throws at 2^24 entries, so keys are spread over several. */
const KEYS_PER_SET = 2 ** 23;

/** The solutions seen so far, where nothing but memory can keep a search from repeating one. */
export class KeySet {
  private readonly sets: Set<string>[] = [new Set()];

  /** Adds a key, and says whether it is new. */
  add(key: string): boolean {
    if (this.sets.some((set) => set.has(key))) return false;
    if (this.sets[0].size === KEYS_PER_SET) this.sets.unshift(new Set());
    this.sets[0].add(key);
    return true;
  }
}
