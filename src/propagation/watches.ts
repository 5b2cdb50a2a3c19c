import type { Signed } from "./literals.js";
import { FIRST_ROOM, Lists, type Numbers, type NumbersType, withRoom } from "./storage.js";
import { CLAUSE_WATCHES } from "./subscribers.js";
import type { Trail } from "./trail.js";

const MOST_BUCKETS = 64;
/** The buckets of all variables together; past this, a variable gets one. */
const MOST_KEYS = 2_000_000;

/**
 * Lists of watches, by the signed variable and the bound whose reaching triggers them. A variable's range is cut into
 * equal buckets with a list each, so that a small rise of a wide variable does not walk through all of its watches.
 */
export class Watches extends Lists {
  keyCount = 0;
  /** By signed variable: its first bucket, the least bound in that, and the buckets per unit of its range. */
  private firstKeys: Int32Array = new Int32Array(FIRST_ROOM);
  private origins: Numbers;
  private scales: Float32Array = new Float32Array(FIRST_ROOM);
  private readonly trail: Trail;

  constructor(trail: Trail, Store: NumbersType) {
    super(Store);
    this.trail = trail;
    this.origins = new Store(FIRST_ROOM);
  }

  /** The list for a bound within a watched variable's range. It never falls as the bound rises. */
  keyOf(signed: Signed, bound: number): number {
    const scale = this.scales[signed];
    if (scale === 0) return this.firstKeys[signed];
    return this.firstKeys[signed] + (Math.max((bound - this.origins[signed]) * scale, 0) | 0);
  }

  /** Makes room for a watch of `size` numbers, and returns its position. */
  add(signed: Signed, bound: number, size: number): number {
    if ((this.trail.subscribers[signed] & CLAUSE_WATCHES) === 0) this.addBuckets(signed);
    return this.extend(this.keyOf(signed, bound), size);
  }

  private allowVariables(signedCount: number): void {
    this.firstKeys = withRoom(this.firstKeys, signedCount);
    this.origins = withRoom(this.origins, signedCount);
    this.scales = withRoom(this.scales, signedCount);
  }

  /** They span the declared range: a watch may be on any bound in that, however the root has narrowed since. */
  private addBuckets(signed: Signed): void {
    const { declaredLower, subscribers } = this.trail;
    subscribers[signed] |= CLAUSE_WATCHES;
    const width = -declaredLower[signed ^ 1] - declaredLower[signed];
    if (signed >= this.firstKeys.length) this.allowVariables(this.trail.signedCount);
    this.firstKeys[signed] = this.keyCount;
    this.origins[signed] = declaredLower[signed] + 1;
    this.scales[signed] = width <= 1 || this.keyCount > MOST_KEYS ? 0 : Math.min(MOST_BUCKETS / width, 1);
    this.keyCount = this.keyOf(signed, 0 - declaredLower[signed ^ 1]) + 1;
    this.allowKeys(this.keyCount);
  }
}
