// In an item that unknowns may leave out, a constant with no value is no error. The whole has no value where it is reached,
// which the `? :`, `&&`, `||` and `->` around it decide too, just as they would if their conditions were constant.
import type { Context, ReachedFault, Thunk } from "../context.js";
import { UndefinedFault } from "../fault.js";
import { PARTS_PER_OPERATION, STEPS_PER_FAULT } from "../limits.js";
import { allOf } from "../values/logic.js";
import type { Logical } from "../values/values.js";

interface Attempt<Result> {
  /** It means nothing where a fault is reached, and is undefined if one always is. */
  readonly value: Result | undefined;
  readonly faults: readonly ReachedFault[];
}

/** Evaluates `thunk` with `faults` as the place to note them. With no such place, they are thrown. */
export function notingFaults<Result>(
  thunk: Thunk<Result>,
  faults: ReachedFault[] | undefined,
  context: Context,
): Result {
  const outer = context.faults;
  context.faults = faults;
  try {
    return thunk();
  } finally {
    context.faults = outer;
  }
}

export function attempt<Result>(thunk: Thunk<Result>, context: Context): Attempt<Result> {
  const faults: ReachedFault[] = [];
  try {
    return { value: notingFaults(thunk, faults, context), faults };
  } catch (fault) {
    if (!(fault instanceof UndefinedFault)) throw fault;
    context.budget.step(STEPS_PER_FAULT, fault.offset);
    return { value: undefined, faults: [{ fault, where: true }] };
  }
}

/** Makes the faults of a part, which is only reached if `guard` holds, those of the expression around it. */
export function passOn(faults: readonly ReachedFault[], guard: Logical, context: Context): void {
  for (const { fault, where } of faults) {
    const both = allOf([guard, where]);
    if (both === true || !context.faults) throw fault;
    context.budget.grow(4 * PARTS_PER_OPERATION, fault.offset);
    context.faults.push({ fault, where: both });
  }
}

/** The value of a part that is only reached if `guard` holds. Undefined if it has none, and that has been noted. */
export function valueIfReached<Result>(
  thunk: Thunk<Result>,
  guard: Thunk<Logical>,
  context: Context,
): Result | undefined {
  if (!context.faults) return thunk();
  const { value, faults } = attempt(thunk, context);
  if (faults.length > 0) passOn(faults, guard(), context);
  return value;
}
