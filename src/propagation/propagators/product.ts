import type { Signed } from "../literals.js";
import { FAST, type Propagator, type Subscribe, subscribeToBounds } from "../propagator.js";
import { applying, type Statement, yielding } from "../statement.js";
import type { Trail } from "../trail.js";

/** `result = left * right`. It keeps the result within the corners; a factor whose sign is known bounds the other. */
export class Product implements Propagator {
  readonly priority = FAST;
  readonly work = 8;
  private readonly trail: Trail;
  private readonly left: Signed;
  private readonly right: Signed;
  private readonly result: Signed;

  constructor(trail: Trail, left: Signed, right: Signed, result: Signed) {
    this.trail = trail;
    this.left = left;
    this.right = right;
    this.result = result;
  }

  statement(): Statement {
    return yielding(this.result, applying({ kind: "multiply" }, this.left, this.right));
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds([this.left, this.right, this.result], subscribe);
  }

  propagate(): boolean {
    const { lower } = this.trail;
    const leftFlip = lower[this.left] >= 0 ? 0 : 1;
    const rightFlip = lower[this.right] >= 0 ? 0 : 1;
    const left = this.left ^ leftFlip;
    const right = this.right ^ rightFlip;
    const result = this.result ^ leftFlip ^ rightFlip;
    if (lower[left] < 0 || lower[right] < 0) {
      if (!this.boundByCorners(left, right, result) || !this.boundByCorners(left ^ 1, right, result ^ 1)) return false;
      const factor = lower[left] < 0 ? left : right;
      const other = factor === left ? right : left;
      return (
        lower[other] < 0 || (this.boundFactor(factor, other, result) && this.boundFactor(factor ^ 1, other, result ^ 1))
      );
    }
    return (
      this.boundResult(left, right, result) &&
      this.boundFactor(left, right, result) &&
      this.boundFactor(right, left, result)
    );
  }

  private boundByCorners(left: Signed, right: Signed, result: Signed): boolean {
    const { trail } = this;
    const { lower } = trail;
    const least = Math.min(
      lower[left] * lower[right],
      lower[left] * trail.upper(right),
      trail.upper(left) * lower[right],
      lower[left ^ 1] * lower[right ^ 1],
    );
    trail.givenBounds(left);
    trail.givenBounds(right);
    return trail.conclude(result, least + 0);
  }

  private boundResult(left: Signed, right: Signed, result: Signed): boolean {
    const { trail } = this;
    const { lower } = trail;
    trail.givenLower(left);
    trail.givenLower(right);
    if (!trail.conclude(result, lower[left] * lower[right])) return false;
    trail.given(left, 0);
    trail.given(right, 0);
    trail.givenLower(left ^ 1);
    trail.givenLower(right ^ 1);
    return trail.conclude(result ^ 1, 0 - lower[left ^ 1] * lower[right ^ 1]);
  }

  /** `other` is not negative. `factor` may have either sign. */
  private boundFactor(factor: Signed, other: Signed, result: Signed): boolean {
    const { trail } = this;
    const { lower } = trail;
    if (lower[result] > 0 && trail.upper(other) > 0) {
      trail.given(other, 0);
      trail.givenLower(other ^ 1);
      trail.givenLower(result);
      if (!trail.conclude(factor, Math.ceil(lower[result] / trail.upper(other)))) return false;
    }
    if (lower[other] === 0 || trail.upper(result) < 0) return true;
    trail.givenLower(other);
    trail.givenLower(result ^ 1);
    return trail.conclude(factor ^ 1, 0 - Math.floor(trail.upper(result) / lower[other]));
  }
}
