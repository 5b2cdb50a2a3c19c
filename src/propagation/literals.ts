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

/** A weight times a view. A list of terms is the one linear form; a constant in it is a view of `ZERO`. */
export interface Term extends View {
  readonly weight: number;
}

/** The terms add up to at most `limit`. In normal form, weights are positive, offsets are 0, and no variable is there twice. */
export interface Inequality {
  readonly terms: readonly Term[];
  readonly limit: number;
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

export function viewOf(signed: Signed): View {
  return { signed, offset: 0 };
}

export function constantView(value: number): View {
  return { signed: ZERO, offset: value };
}

export function negated({ signed, offset }: View): View {
  return { signed: signed ^ 1, offset: 0 - offset };
}

export function shifted({ signed, offset }: View, shift: number): View {
  return { signed, offset: offset + shift };
}

/** Unlike the encoder's, this does not look at the current bounds, so it may be made in the middle of a search. */
export function atMost({ signed, offset }: View, bound: number): Literal {
  return { signed: signed ^ 1, bound: offset - bound };
}

export function times(weight: number, { signed, offset }: View): Term {
  return { signed, offset, weight };
}
