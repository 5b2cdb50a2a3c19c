// Why a bound was raised: a kind in the low three bits of a number, a reference above them, and one number of detail.
// Together they name the author of the inference, the one constraint from which it follows.

/** The reference is a clause. */
export const BY_CLAUSE = 0;
/** The reference is an author, and the detail is where the premises that it gave end in `Trail.premises`. */
export const BY_PREMISES = 1;
/** The reference is an author, which is only asked for premises if a conflict needs them. The detail is its own. */
export const BY_EXPLAINER = 2;
const UNEXPLAINED = 3;

// One literal implied it: the reference is its signed variable, and the detail its bound. The author is what joins the two.
export const BY_BINARY_CLAUSE = 4;
export const BY_AT_MOST_ONE = 5;
export const BY_VALUE_FLAG = 6;
export const BY_DISEQUALITY = 7;

export const BY_DECISION: number = reasonOf(UNEXPLAINED, 0);
/** A clause of one literal, which needs no premises. */
export const BY_UNIT_CLAUSE: number = reasonOf(UNEXPLAINED, 1);

// The authors that every network has. Its propagators are numbered after them.
export const EQUALITIES = 0;
export const DIFFERENCES = 1;
export const SUMS = 2;
/** Several differences and sums together; see `refuteCycle`. */
export const CYCLES = 3;
export const FIRST_PROPAGATOR = 4;

export function reasonOf(kind: number, reference: number): number {
  return (reference << 3) | kind;
}

export function kindOf(reason: number): number {
  return reason & 7;
}

export function referenceOf(reason: number): number {
  return reason >> 3;
}

export function isOneLiteral(reason: number): boolean {
  return (reason & 4) !== 0;
}
