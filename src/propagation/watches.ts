import type { Signed } from "./literals.js";
import { Lists, type Numbers, type NumbersType, withRoom } from "./storage.js";
import type { Trail } from "./trail.js";

const MOST_BUCKETS = 64;
/** The buckets of all variables together; past this, a variable gets one. */
const MOST_KEYS = 2_000_000;
const UNWATCHED = 0;

/**
 * Lists of watches, by the signed variable and the bound whose reaching triggers them. A variable's range is cut into
 * equal buckets with a list each, so that a small rise of a wide variable does not walk through all of its watches.
 */
export class Watches extends Lists {
  keyCount = 1;
  /** By signed variable: its first bucket, the least bound in that, and the buckets per unit of its range. */
  private firstKeys: Int32Array = new Int32Array(64);
  private origins: Numbers;
  private scales: Float32Array = new Float32Array(64);
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    super(Store);
    this.trail = trail;
    this.origins = new Store(64);
  }

  allowVariables(signedCount: number): void {
    this.firstKeys = withRoom(this.firstKeys, signedCount);
    this.origins = withRoom(this.origins, signedCount);
    this.scales = withRoom(this.scales, signedCount);
  }

  /** The list for a bound within the variable's range. It never falls as the bound rises. An unwatched variable's is empty. */
  keyOf(signed: Signed, bound: number): number {
    const scale = this.scales[signed];
    if (scale === 0) return this.firstKeys[signed];
    return this.firstKeys[signed] + (Math.max((bound - this.origins[signed]) * scale, 0) | 0);
  }

  /** Makes room for a watch of `size` numbers, and returns its position. */
  add(signed: Signed, bound: number, size: number): number {
    if (signed >= this.firstKeys.length || this.firstKeys[signed] === UNWATCHED) this.addBuckets(signed);
    // A literal that holds at the root has a bound beyond the range, whose key would be another variable's.
    return this.extend(this.keyOf(signed, Math.min(bound, 0 - this.trail.rootLower[signed ^ 1])), size);
  }

  private addBuckets(signed: Signed): void {
    const { rootLower } = this.trail;
    const width = -rootLower[signed ^ 1] - rootLower[signed];
    this.allowVariables(signed + 1);
    this.firstKeys[signed] = this.keyCount;
    this.origins[signed] = rootLower[signed] + 1;
    this.scales[signed] = width <= 1 || this.keyCount > MOST_KEYS ? 0 : Math.min(MOST_BUCKETS / width, 1);
    this.keyCount = this.keyOf(signed, 0 - rootLower[signed ^ 1]) + 1;
    this.allowKeys(this.keyCount);
  }
}
