import { Fault } from "./fault.js";

const MOST_NESTING = 200;
const MOST_TOKENS = 8_000_000;
const MOST_STEPS = 20_000_000;
const MOST_PARTS = 20_000_000;

/** An operation takes about as much memory as this many array items. */
export const PARTS_PER_OPERATION = 5;

export function checkNesting(depth: number, offset: number): void {
  if (depth > MOST_NESTING) throw new Fault(offset, `this is nested too deeply: the limit is ${MOST_NESTING} levels`);
}

/** A syntax tree takes far more memory than its text. */
export function checkLength(tokens: number, offset: number): void {
  if (tokens <= MOST_TOKENS) return;
  throw new Fault(offset, "the text is too long: the limit is 8,000,000 words and symbols; pass large arrays as data");
}

/** Bounds the time and the memory that a short text can demand. Work is charged before it is done where possible. */
export class Budget {
  private steps = 0;
  private parts = 0;

  /** Charges for turns of a `for`. */
  step(count: number, offset: number): void {
    this.steps += count;
    if (this.steps <= MOST_STEPS) return;
    throw new Fault(offset, "too many steps: the limit is 20,000,000 to unroll a model's comprehensions");
  }

  /** Charges for operations built, and for array items copied into them. */
  grow(parts: number, offset: number): void {
    this.parts += parts;
    if (this.parts <= MOST_PARTS) return;
    throw new Fault(offset, "the model is too large: the limit is 4,000,000 operations or 20,000,000 array items");
  }
}
