import type { Operation } from "../../model/problem.js";
import type { Signed } from "../literals.js";
import { type Propagator, SLOW, type Subscribe, subscribeToBounds } from "../propagator.js";
import { ReversibleInteger } from "../reversible.js";
import { applying, type Statement, yielding } from "../statement.js";
import type { Trail } from "../trail.js";

/** An operation about which nothing is known but how to compute it. */
interface Opaque {
  readonly operation: Operation;
  compute(values: readonly number[]): number;
}

/** `result = compute(operands)`. It fixes the result once they are all fixed, and does nothing before. */
export class Check implements Propagator {
  readonly priority = SLOW;
  work = 0;
  private readonly trail: Trail;
  private readonly opaque: Opaque;
  private readonly operands: readonly Signed[];
  private readonly result: Signed;
  private readonly values: number[];
  /** The operands before this one are fixed. */
  private readonly firstOpen: ReversibleInteger;

  constructor(trail: Trail, opaque: Opaque, operands: readonly Signed[], result: Signed) {
    this.trail = trail;
    this.opaque = opaque;
    this.operands = operands;
    this.result = result;
    this.values = operands.map(() => 0);
    this.firstOpen = new ReversibleInteger(trail.undoLog, 0);
  }

  statement(): Statement {
    return yielding(this.result, applying(this.opaque.operation, this.operands));
  }

  subscribe(subscribe: Subscribe): void {
    subscribeToBounds(this.operands, subscribe);
  }

  notify(position: number): boolean {
    return position === this.firstOpen.value && this.trail.isFixed(this.operands[position]);
  }

  propagate(): boolean {
    const { trail, operands, values, result, firstOpen } = this;
    let open = firstOpen.value;
    while (open < operands.length && trail.isFixed(operands[open])) open++;
    firstOpen.value = open;
    this.work = open < operands.length ? 2 : 50 + operands.length;
    if (open < operands.length) return true;
    for (let index = 0; index < operands.length; index++) values[index] = trail.lower[operands[index]] + 0;
    const value = this.opaque.compute(values);
    return this.conclude(result, value) && this.conclude(result ^ 1, 0 - value);
  }

  private conclude(signed: Signed, bound: number): boolean {
    for (const operand of this.operands) this.trail.givenBounds(operand);
    return this.trail.conclude(signed, bound);
  }
}
