import type { Signed } from "./literals.js";
import type { Statement } from "./statement.js";
import type { LiteralStack } from "./storage.js";

// A propagator only runs when none of an earlier priority is waiting. Clauses, differences and sums come before all.
/** It looks at a few variables. */
export const FAST = 0;
/** It looks at each of its operands. */
export const LINEAR = 1;
/** It sorts, or worse. */
export const SLOW = 2;
/** It only pays once the others have nothing left to say. */
export const COSTLY = 3;
export type Priority = typeof FAST | typeof LINEAR | typeof SLOW | typeof COSTLY;

/** Asks to hear of a signed variable's rises under a tag, which is the propagator's own name for it. */
export type Subscribe = (signed: Signed, tag?: number) => void;

/**
 * Enforces one constraint by raising bounds. A checklist:
 * - Never remove a value that some solution has, and always fail once every variable is fixed and the constraint is not met.
 * - Give each inference premises that hold before it, and that imply it by this constraint alone: at once, with
 *   `trail.given` and `trail.conclude`, or when asked, with `trail.infer` and `explain`.
 * - Keep whatever depends on the bounds in `reversible.ts`'s types: nothing is told of backtracking.
 * - Allocate nothing. There is no need to reach a fixed point, since a propagator is woken by its own changes too.
 */
export interface Propagator extends Partial<Explainer> {
  readonly priority: Priority;
  /** About how many steps its last call took. */
  readonly work: number;
  /** Names the signed variables whose rise may let it infer more. It runs once in any case. */
  subscribe(subscribe: Subscribe): void;
  /** Hears of one rise, and says whether it needs to run. It may not raise a bound. Without this, it always runs. */
  notify?(tag: number): boolean;
  /** Returns false on a conflict. */
  propagate(): boolean;
  /** Raises the bounds that it has put off raising, on an operand that is about to be decided. It may not fail. */
  refresh?(tag: number): void;
  /** The constraint that it enforces, which the checking mode holds its reasons against. */
  statement(): Statement;
}

/** Gives the premises of an inference afterwards, if they are ever needed. */
export interface Explainer {
  /** Pushes literals that held before `entry` and imply that its signed variable is at least `bound`. */
  explain(entry: number, bound: number, premises: LiteralStack): void;
  /**
   * If the inference only added a constant to another signed variable's bound, returns that variable, and pushes the
   * premises under which it would add the same to any bound. Otherwise returns -1.
   */
  explainShift?(entry: number, premises: LiteralStack): Signed;
}

/** Subscribes to both bounds of each variable, with its position as the tag. */
export function subscribeToBounds(variables: readonly Signed[], subscribe: Subscribe): void {
  for (let position = 0; position < variables.length; position++) {
    subscribe(variables[position], position);
    subscribe(variables[position] ^ 1, position);
  }
}
