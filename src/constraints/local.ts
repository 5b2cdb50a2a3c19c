// What a global may offer to local search. Its operands are cells: positions in an array of current values.
import type { Domain } from "../model/domain.js";
import type { Random } from "../model/numbers/random.js";
import type { GlobalKind } from "../model/problem.js";
import type { ArgumentsOf } from "./definition.js";

export interface Cells {
  readonly values: Float64Array;
  readonly min: ArrayLike<number>;
  readonly max: ArrayLike<number>;
}

/** How far a global is from holding. It is made from the current values. */
export interface Measure {
  /** What the last call of `violation` cost. */
  readonly work: number;
  /** 0 if the global holds, and otherwise positive. */
  violation(): number;
  /** Hears of each change to an operand, and of each that is taken back. */
  onChange?(from: number, to: number): void;
  /** Whether an operand with this value has a part in the violation. By default, all have. */
  isAtFault?(value: number): boolean;
}

/** A move that is being put together. The values stay as they were until it is complete. */
export interface Draft extends Cells {
  readonly random: Random;
  allows(cell: number, value: number): boolean;
  /** A value worth trying for a cell: cheap ones come more often. */
  suggest(cell: number): number;
  /** Adds a change. One that is not allowed spoils the whole move. */
  change(cell: number, value: number): void;
  charge(work: number): void;
}

/** Changes the operands of a global only in ways that keep it true. A move that drafts no change is skipped. */
export interface Keeper {
  /** Tries to draft values for all the operands under which the global holds, and says whether it did. */
  start(): boolean;
  /** Drafts a small move that gives the operand at a position a new value. */
  assign(position: number, value: number): void;
  /** Other kinds of move towards the same end. The search learns which of them pay. */
  readonly moves: readonly ((position: number, value: number) => void)[];
}

export interface LocalForm<Name extends GlobalKind> {
  /** Without one, the evaluator says whether the global holds, and nothing says how nearly. */
  measure?(cells: ArgumentsOf<Name, number>, state: Cells): Measure | undefined;
  /** What the keeper needs of the operands' domains, if anything. */
  canKeep?(domains: ArgumentsOf<Name, Domain>): boolean;
  /** Is asked for if each operand is a constant or a variable of its own, which no other keeper has. */
  keeper?(cells: ArgumentsOf<Name, number>, draft: Draft): Keeper;
}
