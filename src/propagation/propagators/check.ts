import type { Signed } from "../literals.js";
import { bothSigns, type Propagator } from "../propagator.js";
import type { Trail } from "../trail.js";

/** `result = compute(operands)`, for a function about which nothing else is known. It waits until they are all fixed. */
export class Check implements Propagator {
  readonly triggers: readonly Signed[];
  readonly cost: number;
  private readonly trail: Trail;
  private readonly operands: readonly Signed[];
  private readonly compute: (values: readonly number[]) => number;
  private readonly result: Signed;
  private readonly values: number[];

  constructor(
    trail: Trail,
    operands: readonly Signed[],
    compute: (values: readonly number[]) => number,
    result: Signed,
  ) {
    this.trail = trail;
    this.operands = operands;
    this.compute = compute;
    this.result = result;
    this.values = operands.map(() => 0);
    this.triggers = bothSigns(operands);
    this.cost = 50 + operands.length;
  }

  propagate(): boolean {
    const { trail, operands, values, result } = this;
    for (let index = 0; index < operands.length; index++) {
      if (!trail.isFixed(operands[index])) return true;
      values[index] = trail.lower[operands[index]] + 0;
    }
    const value = this.compute(values);
    return this.conclude(result, value) && this.conclude(result ^ 1, 0 - value);
  }

  private conclude(signed: Signed, bound: number): boolean {
    for (const operand of this.operands) this.trail.givenBounds(operand);
    return this.trail.conclude(signed, bound);
  }
}
