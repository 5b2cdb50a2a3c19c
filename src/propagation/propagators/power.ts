import { ceilingRoot, floorRoot, power } from "../../model/arithmetic.js";
import type { Signed } from "../literals.js";
import { bothSigns, type Propagator } from "../propagator.js";
import type { Trail } from "../trail.js";

/** `result = base ** degree`, for a base that is never negative and a fixed degree above 1. */
export class Power implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost = 20;
  private readonly trail: Trail;
  private readonly base: Signed;
  private readonly degree: number;
  private readonly result: Signed;

  constructor(trail: Trail, base: Signed, degree: number, result: Signed) {
    this.trail = trail;
    this.base = base;
    this.degree = degree;
    this.result = result;
    this.triggers = bothSigns([base, result]);
  }

  propagate(): boolean {
    const { trail, base, degree, result } = this;
    trail.givenLower(base);
    if (!trail.conclude(result, power(trail.lower[base], degree))) return false;
    trail.givenLower(base ^ 1);
    if (!trail.conclude(result ^ 1, 0 - power(trail.upper(base), degree))) return false;
    if (trail.lower[result] > power(trail.lower[base], degree)) {
      const root = ceilingRoot(trail.lower[result], degree);
      trail.given(result, power(root - 1, degree) + 1);
      if (!trail.conclude(base, root)) return false;
    }
    if (trail.upper(result) >= power(trail.upper(base), degree)) return true;
    const root = floorRoot(trail.upper(result), degree);
    trail.given(result ^ 1, 1 - power(root + 1, degree));
    return trail.conclude(base ^ 1, 0 - root);
  }
}
