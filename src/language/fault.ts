import { ModelError } from "../model/errors.js";
import type { Word } from "./reading/syntax.js";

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

/** Runs `build`, and places at `offset` whatever the model objects to. */
export function placed<Result>(offset: number, build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    throw error instanceof ModelError ? new Fault(offset, error.message) : error;
  }
}
