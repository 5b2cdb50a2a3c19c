/** The largest magnitude at which arithmetic on numbers is exact. */
export const LIMIT: number = Number.MAX_SAFE_INTEGER;

/**
 * `base` to a power that is not negative. The result is exact if it is within LIMIT, and beyond LIMIT otherwise; the
 * `**` operator promises neither.
 */
export function power(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let rest = exponent; rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
    square *= square;
  }
  return result;
}

/** The greatest `root` with `root ** degree <= value`, for a value that is not negative. */
export function floorRoot(value: number, degree: number): number {
  if (value === Infinity) return value;
  let root = Math.round(degree === 3 ? Math.cbrt(value) : value ** (1 / degree));
  while (power(root, degree) > value) root--;
  return root;
}

/** The least `root` that is not negative with `root ** degree >= value`. */
export function ceilingRoot(value: number, degree: number): number {
  return value <= 0 ? 0 : floorRoot(value - 1, degree) + 1;
}

export function greatestCommonDivisor(left: number, right: number): number {
  let larger = Math.abs(left);
  let smaller = Math.abs(right);
  while (smaller > 0) {
    const rest = larger % smaller;
    larger = smaller;
    smaller = rest;
  }
  return larger;
}

export function isSquare(value: number): boolean {
  // The root of a large near-square can round to a whole number, so it is multiplied back.
  const root = Math.floor(Math.sqrt(value));
  return root * root === value;
}

/** No composite below 3×10^18 passes the Miller–Rabin test to all of these bases. */
const WITNESSES: readonly bigint[] = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n];
const LAST_TRIAL_DIVISOR = 3000;

export function isPrime(value: number): boolean {
  if (value < 4) return value > 1;
  if (value % 2 === 0) return false;
  for (let divisor = 3; divisor * divisor <= value; divisor += 2) {
    if (Math.trunc(value / divisor) * divisor === value) return false;
    if (divisor > LAST_TRIAL_DIVISOR) return WITNESSES.every((base) => isStrongProbablePrime(BigInt(value), base));
  }
  return true;
}

function isStrongProbablePrime(candidate: bigint, base: bigint): boolean {
  let oddPart = candidate - 1n;
  while (oddPart % 2n === 0n) oddPart /= 2n;
  let residue = 1n;
  for (let rest = oddPart, square = base; rest > 0n; rest /= 2n, square = (square * square) % candidate) {
    if (rest % 2n === 1n) residue = (residue * square) % candidate;
  }
  if (residue === 1n) return true;
  for (let exponent = oddPart; exponent < candidate - 1n; exponent *= 2n) {
    if (residue === candidate - 1n) return true;
    residue = (residue * residue) % candidate;
  }
  return false;
}

/** A few numbers of at most this magnitude can be added up without a check for overflow. */
export const LARGEST_ADDEND: number = 2 ** 50;

/** How many of a 32-bit word's bits are set. */
export function bitCount(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The remainder that is never negative, for a positive modulus. */
export function residue(value: number, modulus: number): number {
  return ((value % modulus) + modulus) % modulus;
}

/** The position of the lowest bit that is set in a word that is not 0. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
