import type { Backoff } from "../backoff.js";
import type { Equalities } from "../equalities.js";
import type { View } from "../literals.js";
import type { Network } from "../network.js";
import { LINEAR, type Propagator, type Subscribe } from "../propagator.js";
import { applying, type Statement } from "../statement.js";
import type { LiteralStack } from "../storage.js";
import type { Trail } from "../trail.js";

// What lost a value. The detail of an entry is this, plus KINDS times the value's step or the position.
const RESULT = 0;
const INDEX = 1;
const ITEM = 2;
const KINDS = 3;

/**
 * The holes of `result = items[index]`, whose bounds are kept elsewhere. A value of the result needs an open position whose
 * item has it, a position needs a value that its item and the result share, and the last item left loses what the result
 * has lost. Each support is remembered, and tried first. The result has flags; its values are steps from its least.
 */
export class Element implements Propagator {
  readonly priority = LINEAR;
  work = 0;
  private readonly trail: Trail;
  private readonly equalities: Equalities;
  private readonly backoff: Backoff;
  private readonly result: View;
  private readonly items: readonly View[];
  private readonly index: View;
  private readonly least: number;
  /** By step: a position. By position: a step. */
  private readonly positions: Int32Array;
  private readonly steps: Int32Array;

  constructor({ trail, equalities }: Network, result: View, items: readonly View[], index: View, backoff: Backoff) {
    this.trail = trail;
    this.equalities = equalities;
    this.backoff = backoff;
    this.result = result;
    this.items = items;
    this.index = index;
    this.least = trail.lower[result.signed] + result.offset;
    this.positions = new Int32Array(trail.upper(result.signed) - trail.lower[result.signed] + 1);
    this.steps = new Int32Array(items.length);
  }

  statement(): Statement {
    return applying({ kind: "equal" }, this.result, applying({ kind: "element", base: 0 }, this.index, this.items));
  }

  subscribe(subscribe: Subscribe): void {
    for (const { signed } of [this.result, this.index, ...this.items])
      this.equalities.subscribeToValues(signed, subscribe);
  }

  propagate(): boolean {
    return this.backoff.run(this);
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    const { result, items, index, least } = this;
    const kind = this.trail.details[entry] % KINDS;
    const subject = (this.trail.details[entry] - kind) / KINDS;
    const wasLost = ({ signed, offset }: View, value: number): boolean =>
      this.equalities.wasLost(signed, value - offset, entry, premises);
    this.backoff.reward();
    this.equalities.explainRemoval(entry, bound, premises);
    if (kind === RESULT) {
      for (let position = 0; position < items.length; position++)
        if (!wasLost(items[position], least + subject)) wasLost(index, position);
    } else if (kind === INDEX) {
      premises.push(result.signed, least - result.offset);
      premises.push(result.signed ^ 1, result.offset + 1 - least - this.positions.length);
      for (let step = 0; step < this.positions.length; step++)
        if (!wasLost(items[subject], least + step)) wasLost(result, least + step);
    } else {
      wasLost(result, least + subject);
      premises.push(index.signed, this.trail.lower[index.signed]);
      premises.push(index.signed ^ 1, this.trail.lower[index.signed ^ 1]);
    }
  }

  filter(): boolean {
    const { trail, result, items, index, least, positions, steps } = this;
    this.work = positions.length + steps.length;
    for (let position = 0; position < steps.length; position++) {
      if (!this.has(index, position) || this.supports(position, steps[position])) continue;
      let step = positions.length - 1;
      while (step >= 0 && !this.supports(position, step)) step--;
      if (step >= 0) steps[position] = step;
      else if (!this.remove(index, position, INDEX + KINDS * position)) return false;
    }
    const chosen = trail.isFixed(index.signed) ? items[trail.lower[index.signed] + index.offset] : undefined;
    for (let step = 0; step < positions.length; step++) {
      if (!this.has(result, least + step)) {
        if (
          chosen &&
          this.equalities.hasFlags(chosen.signed) &&
          this.has(chosen, least + step) &&
          !this.remove(chosen, least + step, ITEM + KINDS * step)
        )
          return false;
      } else if (!this.supports(positions[step], step)) {
        let position = steps.length - 1;
        while (position >= 0 && !this.supports(position, step)) position--;
        if (position >= 0) positions[step] = position;
        else if (!this.remove(result, least + step, RESULT + KINDS * step)) return false;
      }
    }
    return true;
  }

  private supports(position: number, step: number): boolean {
    const value = this.least + step;
    this.work++;
    return this.has(this.index, position) && this.has(this.result, value) && this.has(this.items[position], value);
  }

  private has({ signed, offset }: View, value: number): boolean {
    return this.equalities.allows(signed, value - offset);
  }

  private remove({ signed, offset }: View, value: number, detail: number): boolean {
    return this.equalities.remove(signed, value - offset, detail);
  }
}
