// The functions that generated code calls, by the names of the operators that they compute.
import { bitCount, floorRoot, isSquare, power } from "../../model/arithmetic.js";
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

export function createRuntime(): Record<string, unknown> {
  const { isPrime, nextPrime } = new Sieve();
  return { bitCount, modulo, rank, power, root: floorRoot, isSquare, isPrime, nextPrime };
}
