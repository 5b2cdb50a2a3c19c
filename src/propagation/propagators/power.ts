import { ceilingRoot, floorRoot, power } from "../../model/numbers/arithmetic.js";
import { constantView, type Signed } from "../literals.js";
import { FAST, type Propagator, type Subscribe, subscribeToBounds } from "../propagator.js";
import { applying, type Statement, yielding } from "../statement.js";
import type { Trail } from "../trail.js";

/** `result = base ** degree`, for a base that is never negative and a fixed degree above 1. It is bounds consistent. */
export class Power implements Propagator {
  readonly priority = FAST;
  readonly work = 20;
  private readonly trail: Trail;
  private readonly base: Signed;
  private readonly degree: number;
  private readonly result: Signed;

  constructor(trail: Trail, base: Signed, degree: number, result: Signed) {
    this.trail = trail;
    this.base = base;
    this.degree = degree;
    this.result = result;
  }

  statement(): Statement {
    return yielding(this.result, applying({ kind: "power" }, this.base, constantView(this.degree)));
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds([this.base, this.result], subscribe);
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
