import { ParseError } from "../text/errors.js";
import { Fault } from "./fault.js";

/** What is wrong with a value that was given for a param, or with the members given for an enum. */
export interface Flaw {
  /** The param or the enum. */
  readonly param: string;
  /**
   * The way to the place within the value as it was given: the key of each object, and the position from 0 in each array.
   * It is empty if the fault is the whole value's. For `missing`, it ends in the key that is not there.
   */
  readonly indices: readonly (string | number)[];
  /**
   * - `value`: a single value that cannot be read, or a member that is empty or repeated.
   * - `missing`: an object lacks a member or an index. With no indices, nothing was given at all.
   * - `key`: an object has a key that is none of the array's indices, or has one twice.
   * - `length`: an array has more or fewer items than are declared.
   * - `kind`: an array where a single value belongs, or the reverse.
   */
  readonly kind: "value" | "missing" | "key" | "length" | "kind";
  /** What is wrong, with no place in the model's text, to follow a data file's name, row and column. */
  readonly reason: string;
}

/** A given value has no place in the text, so its faults are shown at the declaration's name. */
export class GivenFault extends Fault {
  readonly flaw: Flaw;

  constructor(offset: number, message: string, flaw: Flaw) {
    super(offset, message);
    this.flaw = flaw;
  }
}

/** What `parse` throws for a fault in its option `params`. A reader of data catches it, to blame its own file. */
export class ParamError extends ParseError {
  readonly flaw: Flaw;

  constructor({ message, file, line, column }: ParseError, flaw: Flaw) {
    super(message, file, line, column);
    this.flaw = flaw;
  }
}
