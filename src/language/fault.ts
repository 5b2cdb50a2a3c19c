import { ModelError } from "../model/errors.js";
import type { Word } from "./reading/syntax.js";
import type { Logical } from "./values/values.js";

/**
 * What is wrong at an offset in the text being read; `parse` turns it into a `ParseError`. It is no `Error`, because
 * unrolling may raise and drop very many, and each would record a stack.
 */
export class Fault {
  readonly offset: number;
  readonly message: string;
  /** If the offset is in a function's body: the outermost call that led there. */
  call: Word | undefined;

  constructor(offset: number, message: string) {
    this.offset = offset;
    this.message = message;
  }
}

/** A constant index out of range or a constant division by zero: harmless where a constant condition rules it out. */
export class UndefinedFault extends Fault {}

/** One that only some values of the unknowns lead to. */
export interface ReachedFault {
  readonly fault: UndefinedFault;
  readonly where: Logical;
}

/** Runs `build`, and places at `offset` whatever the model objects to. */
export function placed<Result>(offset: number, build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    throw error instanceof ModelError ? new Fault(offset, error.message) : error;
  }
}
