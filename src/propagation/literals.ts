// There is one kind of literal: "a signed variable is at least a bound". Variable `v` has the signed variables `2v`, for
// itself, and `2v + 1`, for its negative, so an upper bound is a lower bound too. A Boolean is a variable in 0..1.

export type Signed = number;

/** For building constraints. While searching, a literal travels as two numbers. */
export interface Literal {
  readonly signed: Signed;
  readonly bound: number;
}

/** A signed variable plus a constant. */
export interface View {
  readonly signed: Signed;
  readonly offset: number;
}

/** Signed variable 0 is fixed at zero. */
export const ZERO: Signed = 0;
export const TRUE: Literal = { signed: ZERO, bound: 0 };
export const FALSE: Literal = { signed: ZERO, bound: 1 };

export function not({ signed, bound }: Literal): Literal {
  return { signed: signed ^ 1, bound: 1 - bound };
}

/** Holds when a Boolean variable is 1. */
export function isSet(flag: Signed): Literal {
  return { signed: flag, bound: 1 };
}
