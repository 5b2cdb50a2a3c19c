// The functions that generated code calls, by the names of the operators that they compute.
import {
  bitCount,
  floorRoot,
  greatestCommonDivisor,
  isSquare,
  lowestBit,
  power,
} from "../../model/numbers/arithmetic.js";
import { leastCommonMultiple } from "../../model/numbers/number-theory.js";
import { divisorSieve } from "./divisor-sieve.js";
import { Sieve } from "./sieve.js";

const WORK_PER_ROOT = 6;

export function modulo(dividend: number, modulus: number): number {
  const remainder = dividend - Math.trunc(dividend / modulus) * modulus;
  return remainder < 0 ? remainder + modulus : remainder;
}

export function rank(value: number, table: ArrayLike<number>, length: number): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (table[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** It has no rare branch, which would make V8 compile again every loop that it is part of. */
function nextFree(from: number, origin: number, low: number, high: number): number {
  const at = from - origin;
  const near = (~low >>> at) & (at < 32 ? -1 : 0);
  const start = Math.max(at, 32);
  const far = (~high >>> start) | 0;
  const skip = lowestBit(near || far);
  const inLow = from + skip;
  const inHigh = origin + start + skip;
  const beyond = origin + 64;
  return at >>> 6 ? from : near ? inLow : far ? inHigh : beyond;
}

/** A function whose work depends on its operand tells `charge` of it. */
export function createRuntime(charge: (work: number) => void): Record<string, unknown> {
  const { isPrime, nextPrime } = new Sieve();
  return {
    bitCount,
    nextFree,
    modulo,
    rank,
    power,
    root(value: number, degree: number): number {
      charge(WORK_PER_ROOT);
      return floorRoot(value, degree);
    },
    isSquare,
    isPrime,
    nextPrime,
    gcd: greatestCommonDivisor,
    lcm: leastCommonMultiple,
    divisorCount: divisorSieve(false, charge),
    divisorSum: divisorSieve(true, charge),
  };
}
