import type { Model } from "../model/model.js";
import type { UndefinedFault } from "./fault.js";
import type { Budget, Extent } from "./limits.js";
import type { Syntax } from "./reading/syntax.js";
import type { Scope } from "./scope.js";
import type { RangeFinder } from "./values/ranges.js";
import type { Integer, Logical, Value } from "./values/values.js";

/** Gives an expression's value for the current values of the `for` names and arguments around it. */
export type Thunk<Result = Value> = () => Result;

/** A constant with no value that only some values of the unknowns lead to. */
export interface ReachedFault {
  readonly fault: UndefinedFault;
  readonly where: Logical;
}

/** What the parts of the language share while they build one model. */
export interface Context {
  readonly model: Model;
  readonly scope: Scope;
  readonly budget: Budget;
  readonly extent: Extent;
  readonly ranges: RangeFinder;
  /** By the rule `releasedRange`. */
  readonly releasedRanges: RangeFinder;
  /** The operations translated so far, outside comprehensions. The difference across a body is that body's size. */
  operations: number;
  /** How many `for` and `if` clauses stand around the place being translated. */
  clauses: number;
  /** Whether unknowns can lead a `for` to a constant that has no value. */
  mayReachFault: boolean;
  /** Those found so far in the part being evaluated, if it belongs to an item that unknowns may leave out. */
  faults: ReachedFault[] | undefined;
  /** While an item is being sampled: all that it has divided by. A fraction's nodes do not show that. */
  divisors: Integer[] | undefined;
  /** Resolves an expression's names, once, however often it is then evaluated, and even if it never is. */
  translate(syntax: Syntax): Thunk;
  /** Reports a likely mistake, once for each place. */
  warn(offset: number, message: string): void;
}
