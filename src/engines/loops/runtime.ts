// The functions that generated code calls, by the names of the operators that they compute.
import { bitCount, floorRoot, greatestCommonDivisor, isSquare, lowestBit, power } from "../../model/arithmetic.js";
import { leastCommonMultiple } from "../../model/number-theory.js";
import { divisorSieve } from "./divisor-sieve.js";
import { Sieve } from "./sieve.js";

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

function nextFree(from: number, origin: number, low: number, high: number): number {
  const at = from - origin;
  if (at < 0 || at > 63) return from;
  const near = at < 32 ? (~low >>> at) | 0 : 0;
  if (near !== 0) return from + lowestBit(near);
  const start = Math.max(at, 32);
  const far = (~high >>> (start - 32)) | 0;
  return origin + (far !== 0 ? start + lowestBit(far) : 64);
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
    root: floorRoot,
    isSquare,
    isPrime,
    nextPrime,
    gcd: greatestCommonDivisor,
    lcm: leastCommonMultiple,
    divisorCount: divisorSieve(false, charge),
    divisorSum: divisorSieve(true, charge),
  };
}
