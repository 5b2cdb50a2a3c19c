// The functions that a program may need beside the model's own. Each is written once, in what C and JavaScript share:
// `number` is the type of whole numbers, and `quotient(a, b)` a division that drops the remainder.
import { evaluate } from "../../evaluation/evaluate.js";
import { floorRoot, greatestCommonDivisor, power } from "../../model/numbers/arithmetic.js";
import { digitsOf, factorialOf, numberFunction } from "../../model/numbers/number-theory.js";
import type { Node } from "../../model/problem.js";
import type { Span } from "./term.js";

interface Helper {
  readonly source: string;
  /** What JavaScript has built in for it. */
  readonly builtIn?: string;
  readonly needs?: readonly string[];
  readonly value?: (...operands: number[]) => number;
  /** Without it, the helper is a condition. */
  readonly span?: (...operands: Span[]) => Span;
}

export const QUOTIENT: RegExp = /quotient\((\w+), (\w+)\)/g;

export function magnitudeOf({ min, max }: Span): number {
  return Math.max(-min, max);
}

function mostDigits(value: Span, base: Span): number {
  return Number.isFinite(value.max) ? digitsOf(value.max, Math.max(2, base.min)).length : Infinity;
}

function meaningOf(kind: string): (...values: number[]) => number {
  return (...values) => evaluate({ kind, operands: [...values.keys()] } as Node, values);
}

export const HELPERS: Readonly<Record<string, Helper>> = {
  min: { source: "number min(number a, number b) { return a < b ? a : b; }", builtIn: "Math.min" },
  max: { source: "number max(number a, number b) { return a > b ? a : b; }", builtIn: "Math.max" },
  absolute: {
    source: "number absolute(number a) { return a < 0 ? -a : a; }",
    builtIn: "Math.abs",
    value: Math.abs,
    span: (span) => ({ min: Math.max(0, span.min, -span.max), max: magnitudeOf(span) }),
  },
  power: {
    source: `number power(number base, number exponent) {
  if (exponent == 0) return 1;
  number half = power(base, quotient(exponent, 2));
  return exponent % 2 == 0 ? half * half : half * half * base;
}`,
    value: meaningOf("power"),
    span(base, exponent) {
      const max = Math.max(1, power(magnitudeOf(base), Math.min(Math.max(0, exponent.max), 2 ** 20)));
      return { min: base.min < 0 ? -max : Math.min(base.min, 1), max };
    },
  },
  // JavaScript has a version of its own.
  squareRoot: {
    source: `// The whole part of a square root, by Newton's method. It is 0 below 0.
number squareRoot(number value) {
  number root = value > 0 ? value : 0;
  while (root > 0 && root > value / root) root -= (root - value / root + 1) / 2;
  return root;
}`,
    value: (value) => floorRoot(Math.max(0, value), 2),
    span: ({ min, max }) => ({ min: floorRoot(Math.max(0, min), 2), max: floorRoot(Math.max(0, max), 2) }),
  },
  isSquare: {
    source: "bool isSquare(number value) { return squareRoot(value) * squareRoot(value) == value; }",
    needs: ["squareRoot"],
    value: meaningOf("isSquare"),
  },
  isPrime: {
    source: `bool isPrime(number value) {
  for (number divisor = 2; divisor <= value / divisor; divisor++) {
    if (value % divisor == 0) return false;
  }
  return value > 1;
}`,
    value: meaningOf("isPrime"),
  },
  gcd: {
    source: "number gcd(number a, number b) { return b != 0 ? gcd(b, a % b) : a < 0 ? -a : a; }",
    value: (left, right) => greatestCommonDivisor(Math.abs(left), Math.abs(right)),
    span: (left, right) => ({ min: 0, max: Math.max(magnitudeOf(left), magnitudeOf(right)) }),
  },
  lcm: {
    source: `number lcm(number a, number b) {
  number multiple = a == 0 ? 0 : a / gcd(a, b) * b;
  return multiple < 0 ? -multiple : multiple;
}`,
    needs: ["gcd"],
    value: (left, right) => left && Math.abs((left / greatestCommonDivisor(Math.abs(left), Math.abs(right))) * right),
    span: (left, right) => ({ min: 0, max: magnitudeOf(left) * magnitudeOf(right) }),
  },
  factorial: {
    source: "number factorial(number value) { return value > 1 ? value * factorial(value - 1) : 1; }",
    value: meaningOf("factorial"),
    span: ({ max }) => ({ min: 1, max: factorialOf(max) }),
  },
  digit: {
    source: `// The last digit is at place 0.
number digit(number value, number place, number base) {
  return place > 0 ? digit(quotient(value, base), place - 1, base) : value % base;
}`,
    value: (value, place, base) => digitsOf(value, base)[place] ?? 0,
    span: (_, __, base) => ({ min: 0, max: base.max - 1 }),
  },
  digitSum: {
    source: `number digitSum(number value, number base) {
  return value > 0 ? value % base + digitSum(quotient(value, base), base) : 0;
}`,
    value: (value, base) => numberFunction({ kind: "digitSum", base }, [value]),
    span: (value, base) => ({ min: 0, max: (base.max - 1) * mostDigits(value, base) }),
  },
  reverseDigits: {
    source: `number reverseDigits(number value, number base) {
  number reversed = 0;
  for (; value > 0; value = quotient(value, base)) reversed = reversed * base + value % base;
  return reversed;
}`,
    value: (value, base) => numberFunction({ kind: "reverseDigits", base }, [value]),
    span: (value, base) => ({ min: 0, max: base.max ** mostDigits(value, base) - 1 }),
  },
  divisorCount: {
    source: `// Divisors come in pairs, of which the smaller is at most the square root.
number divisorCount(number value) {
  number count = 0;
  for (number small = 1; small <= value / small; small++) {
    if (value % small == 0) count += small * small == value ? 1 : 2;
  }
  return count;
}`,
    value: meaningOf("divisorCount"),
    span: ({ max }) => ({ min: 0, max: 2 * Math.ceil(Math.sqrt(Math.max(0, max))) }),
  },
  divisorSum: {
    source: `// Divisors come in pairs, of which the smaller is at most the square root.
number divisorSum(number value) {
  number sum = 0;
  for (number small = 1; small <= value / small; small++) {
    if (value % small == 0) sum += small * small == value ? small : small + value / small;
  }
  return sum;
}`,
    value: meaningOf("divisorSum"),
    // By Robin's bound, no number within the limit has divisors that add up to seven times as much.
    span: ({ max }) => ({ min: 0, max: 7 * Math.max(0, max) }),
  },
  isDistinct: {
    source: `bool isDistinct(number items[], number length) {
  for (number j = 1; j < length; j++) {
    for (number i = 0; i < j; i++) if (items[i] == items[j]) return false;
  }
  return true;
}`,
  },
  isCircuit: {
    source: `// The walk from the first place must come back at its last step, and no sooner.
bool isCircuit(number next[], number length, number first) {
  number place = 0;
  for (number step = 1; step <= length; step++) {
    place = next[place] - first;
    if (place < 0 || place >= length || (place == 0) != (step == length)) return false;
  }
  return true;
}`,
  },
  isSubcircuit: {
    source: `// The same walk as for a circuit, among the places that do not lead to themselves.
bool isSubcircuit(number next[], number length, number first) {
  number visited = 0, start = 0;
  for (number i = 0; i < length; i++) if (next[i] - first != i && visited++ == 0) start = i;
  for (number step = 1, place = start; step <= visited; step++) {
    place = next[place] - first;
    if (place < 0 || place >= length || (place == start) != (step == visited)) return false;
  }
  return true;
}`,
  },
  isAccepted: {
    source: `// A move is three numbers: a state, an item and the next state. alive[m] says whether move m can have been the last.
bool isAccepted(number items[], number length, number moves[], number size, number start, number ends[], number count) {
  bool alive[size + 1];
  bool before[size + 1];
  for (number i = 0; i < length; i++) {
    for (number m = 0; m < size; m += 3) before[m] = i > 0 && alive[m];
    for (number m = 0; m < size; m += 3) {
      bool isThere = i == 0 && moves[m] == start;
      for (number p = 0; p < size; p += 3) isThere = isThere || (before[p] && moves[p + 2] == moves[m]);
      alive[m] = isThere && moves[m + 1] == items[i];
    }
  }
  for (number e = 0; e < count; e++) {
    if (length == 0 && ends[e] == start) return true;
    for (number m = 0; m < size && length > 0; m += 3) if (alive[m] && moves[m + 2] == ends[e]) return true;
  }
  return false;
}`,
  },
  isInRuns: {
    source: `// Reads off each run in turn. The row has "open" more cells to come, and a length of 0 stands for no run.
bool isInRuns(number row[], number length, number runs[], number count, number open) {
  number at = 0;
  for (number r = 0; r < count; r++) {
    while (at < length && !row[at]) at++;
    for (number end = at + runs[r]; at < end; at++) if (at < length ? !row[at] : at >= length + open) return false;
    if (runs[r] > 0 && at++ < length && row[at - 1]) return false;
  }
  while (at < length && !row[at]) at++;
  return at >= length;
}`,
  },
  isConnected: {
    source: `// Each chosen node begins as a piece of its own, and each edge may join two pieces. An edge is two numbers.
bool isConnected(number chosen[], number length, number first, number edges[], number size) {
  number leader[length + 1];
  number pieces = 0;
  for (number i = 0; i < length; i++) leader[i] = i;
  for (number i = 0; i < length; i++) pieces += chosen[i];
  for (number e = 0; e < size; e += 2) {
    number a = edges[e] - first, b = edges[e + 1] - first;
    if (!chosen[a] || !chosen[b]) continue;
    while (leader[a] != a) a = leader[a];
    while (leader[b] != b) b = leader[b];
    if (a != b) pieces--;
    leader[a] = b;
  }
  return pieces <= 1;
}`,
  },
  isOnePiece: {
    source: `// Rubs out the piece that a cell belongs to.
void flood(number cells[], number length, number width, number at) {
  if (at < 0 || at >= length || !cells[at]) return;
  cells[at] = 0;
  flood(cells, length, width, at - width);
  flood(cells, length, width, at + width);
  if (at % width > 0) flood(cells, length, width, at - 1);
  if (at % width < width - 1) flood(cells, length, width, at + 1);
}

// The cells are listed row by row.
bool isOnePiece(number grid[], number length, number width) {
  number cells[length + 1];
  number pieces = 0;
  for (number at = 0; at < length; at++) cells[at] = grid[at];
  for (number at = 0; at < length; at++) {
    pieces += cells[at];
    flood(cells, length, width, at);
  }
  return pieces <= 1;
}`,
  },
};
