import type { Signed } from "./literals.js";
import type { LiteralStack } from "./storage.js";

/**
 * Enforces one constraint by raising bounds. A checklist:
 * - Never remove a value that some solution has, and always fail once every variable is fixed and the constraint is not met.
 * - Give each inference premises that hold before it, and that imply it by this constraint alone.
 * - Keep no state that depends on the bounds: nothing is told of backtracking.
 * - Allocate nothing. There is no need to reach a fixed point, since a propagator is woken by its own changes too.
 */
export interface Propagator {
  /** The signed variables whose rise may let it infer more. */
  readonly triggers: readonly Signed[];
  /** About how many steps one call takes. Cheap propagators run first. */
  readonly cost: number;
  /** Returns false on a conflict. */
  propagate(): boolean;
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

export function bothSigns(variables: readonly Signed[]): Signed[] {
  return variables.concat(variables.map((signed) => signed ^ 1));
}
