// A loop nest as data. The code that runs, and the readable JavaScript and C, are all written from it.
import type { NodeId, Predicate } from "../../model/problem.js";

export type Operator =
  | "constant"
  /** What a loop advances. */
  | "cursor"
  /** The worst objective that a solution may still have. Its `value` is 1 if that is minimised, and -1 if not. */
  | "target"
  /** Its operand, once that is known to lie in a variable's domain. */
  | "variable"
  | "sum"
  | "multiply"
  | "divide"
  | "remainder"
  | "floorDivide"
  /** The remainder that is never negative. */
  | "modulo"
  | "power"
  /** The whole part of a root of a number that is not negative; the degree is the second operand. */
  | "root"
  | "abs"
  | "min"
  | "max"
  | "choose"
  /** These two take a pair. */
  | "gcd"
  | "lcm"
  | "divisorCount"
  | "divisorSum"
  /** `table[operand]` */
  | "lookup"
  /** How many entries of the ascending `table` are less than the operand. */
  | "rank"
  /** The least prime that is at least the operand. */
  | "nextPrime"
  | "equal"
  | "notEqual"
  | "lessEqual"
  | "not"
  | "and"
  | "or"
  | "isPrime"
  | "isSquare"
  | "satisfies"
  /** Only in a printed program that meets in the middle: the rows of its table with some key, and their values. */
  | "firstRow"
  | "nextRow"
  | "rowValue"
  | "bitAnd"
  | "bitOr"
  | "bitNot"
  | "shiftLeft"
  | "shiftRight"
  | "lowestBit"
  | "withoutLowestBit"
  /** The position of the one bit that is set. */
  | "bitIndex"
  /** The least value from the first operand on that is not blocked. Two words say which are, from the second operand on. */
  | "nextFree"
  | "bitCount";

/** "bits" is a word of 32 flags. */
export type ValueType = "number" | "truth" | "bits";

/** A value in the nest. Equal formulas are one object, so that each is computed once. */
export interface Formula {
  readonly id: number;
  readonly operator: Operator;
  readonly type: ValueType;
  readonly operands: readonly Formula[];
  /** The stage at which it is first known; 0 is before any. */
  readonly stage: number;
  /** Bounds on a number or truth. */
  readonly min: number;
  readonly max: number;
  /** False if computing it could overflow. Nothing may rely on such a formula. */
  readonly isExact: boolean;
  /** The value of a constant, or the offset of a sum. */
  readonly value: number;
  /** The weights of a sum. */
  readonly weights?: readonly number[];
  readonly table?: readonly number[];
  readonly test?: Predicate;
  /** What to call it in a readable program. This is the user's text. */
  name?: string;
}

export interface Loop {
  readonly cursor: Formula;
  readonly first: Formula;
  readonly next: Formula;
  /** The cursor rises to this. Without it the cursor is a mask, and the loop ends when no bit is left. */
  readonly last?: Formula;
  /** How many times it runs, where a formula gives that. */
  readonly size?: Formula;
  /** The most times that it can run. */
  readonly most: number;
  /** False if it only goes through values computed from others, which do not count as nodes. */
  readonly isGuess: boolean;
  /** Those of its stage's checks that, once they fail, fail for all later values too. */
  readonly stops?: readonly Formula[];
}

/** The step that gives one variable its value: by a loop, or from the values before it. */
export interface Stage {
  readonly variable: NodeId;
  readonly loop?: Loop;
  /** Tested in order. A formula may assume that the checks of the variables it uses have passed. */
  readonly checks: Formula[];
}

export type Rule =
  | "test early"
  | "eliminate"
  | "narrow"
  | "stride"
  | "invert"
  | "generate"
  | "order"
  | "mask"
  | "tally"
  | "symmetry"
  | "tightest"
  | "remember"
  | "meet"
  | "digits"
  | "divisors"
  | "best first";

export interface Reduction {
  readonly rule: Rule;
  readonly text: string;
}

export interface Plan {
  /** The checks that need no variable. */
  readonly opening: readonly Formula[];
  /** Stage `n` is at index `n - 1`. */
  readonly stages: readonly Stage[];
  /** Each variable's value. Planning may add variables, which follow the problem's own. */
  readonly values: readonly Formula[];
  /** The loops after this many only ask whether there is any way to go on. */
  readonly shownLoops: number;
  /** For a count: the innermost loop is replaced by its size. */
  readonly isTallied: boolean;
  /** For a count: the ways to set the variables that no condition mentions, which have no stage. */
  readonly factor: bigint;
  /** What an optimising search makes small. */
  readonly cost?: Formula;
  readonly reductions: readonly Reduction[];
}
