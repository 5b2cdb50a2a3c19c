import { Fault } from "./fault.js";

const MOST_NESTING = 200;
const MOST_TOKENS = 8_000_000;
const MOST_STEPS = 20_000_000;
const MOST_PARTS = 20_000_000;
const MOST_EXPANSION = 1_000_000;

/** An operation takes about as much memory as this many array items. */
export const PARTS_PER_OPERATION = 5;

/** Raising and dropping a fault takes about as long as this many turns of a `for`. */
export const STEPS_PER_FAULT = 20;

export function checkNesting(depth: number, offset: number): void {
  if (depth > MOST_NESTING) throw new Fault(offset, `this is nested too deeply: the limit is ${MOST_NESTING} levels`);
}

/** A syntax tree takes far more memory than its text. */
export function checkLength(tokens: number, offset: number): void {
  if (tokens <= MOST_TOKENS) return;
  throw new Fault(offset, "the text is too long: the limit is 8,000,000 words and symbols; pass large arrays as data");
}

/** How large and deep a function's body would be, with each call in it written out. */
interface Expansion {
  readonly size: number;
  readonly depth: number;
}

/** Measures syntax as it is translated, so that a function that would expand too far is refused before any call of it. */
export class Extent {
  private size = 0;
  private depth = 0;
  private deepest = 0;

  /** Goes one part, or several clauses, further in; `leave` comes back. */
  enter(levels = 1): void {
    this.size += levels;
    this.depth += levels;
    this.deepest = Math.max(this.deepest, this.depth);
  }

  leave(levels = 1): void {
    this.depth -= levels;
  }

  /** Counts a function's body as if it stood here. */
  include({ size, depth }: Expansion, offset: number): void {
    this.size += size;
    this.deepest = Math.max(this.deepest, this.depth + depth);
    if (this.depth + depth <= MOST_NESTING) return;
    throw new Fault(
      offset,
      `functions call each other too deeply: the limit is ${MOST_NESTING} levels, with each call written out`,
    );
  }

  /** The expansion of what `translate` translates. */
  measure<Result>(offset: number, translate: () => Result): [Result, Expansion] {
    this.size = this.deepest = 0;
    const result = translate();
    if (this.size <= MOST_EXPANSION) return [result, { size: this.size, depth: this.deepest }];
    throw new Fault(
      offset,
      "this function is too large: the limit is 1,000,000 terms, with each call in it written out",
    );
  }
}

/** Bounds the time and the memory that a short text can demand. Work is charged before it is done where possible. */
export class Budget {
  private steps = 0;
  private parts = 0;
  /** How many calls of the model's own functions are under way, and the terms of those within the outermost. */
  private calls = 0;
  private innerTerms = 0;

  /** `Extent` counts a `for` once, so functions that call each other in loops are only measured as they run. */
  enterCall(): void {
    if (this.calls++ === 0) this.innerTerms = 0;
  }

  leaveCall(): void {
    this.calls--;
  }

  /** Charges for turns of a `for`, and calls of the model's own functions. */
  step(count: number, offset: number): void {
    if (this.calls > 1) this.expand(count, offset);
    this.steps += count;
    if (this.steps <= MOST_STEPS) return;
    throw new Fault(offset, "too many steps: the limit is 20,000,000 to unroll a model's comprehensions and functions");
  }

  /** Charges for operations built, and for array items copied into them. */
  grow(parts: number, offset: number): void {
    if (this.calls > 1) this.expand(parts / PARTS_PER_OPERATION, offset);
    this.foresee(parts, offset);
    this.parts += parts;
  }

  /** Refuses at once what is sure to be charged for bit by bit. */
  foresee(parts: number, offset: number): void {
    if (this.parts + parts <= MOST_PARTS) return;
    throw new Fault(offset, "the model is too large: the limit is 4,000,000 operations or 20,000,000 array items");
  }

  private expand(terms: number, offset: number): void {
    this.innerTerms += terms;
    if (this.innerTerms <= MOST_EXPANSION) return;
    throw new Fault(offset, "the calls that one function makes are too large: the limit is 1,000,000 terms in all");
  }
}
