// Makes the tables of a tree. Counts outgrow a double, and bigints are slow, so it is done modulo several primes.
import { isPrime } from "../../../model/numbers/arithmetic.js";
import type { Steps } from "../../../model/steps.js";
import { type Meter, type Term, termsOf } from "./axis.js";
import { roomFor, type Tree } from "./tree.js";

/** The primes are the greatest below 2 to this power. */
export const BITS_PER_PRIME = 24;
export const WORK_PER_TERM = 0.6;
export const WORK_PER_TABLE = 1500;
const WORK_PER_COMBINATION = 20;
const BLOCKS_PER_PAUSE = 64;
/** Below this, sums are exact, and so is the floor of a quotient. */
const EXACT = 2 ** 52;
const BLOCK_TERMS = 512;

function reduce(value: number, prime: number): number {
  return value - Math.floor(value / prime) * prime;
}

/** Adds to a term one from each list, chosen by the digits of `index`. The offsets add up, and the weights multiply. */
function combine(term: Term, lists: readonly (readonly Term[])[], index: number, prime: number): Term {
  let digits = index;
  for (const list of lists) {
    const own = list[digits % list.length];
    digits = Math.floor(digits / list.length);
    for (let table = 0; table < 3; table++) term[table] += own[table];
    term[3] = reduce(term[3] * own[3], prime);
  }
  return term;
}

/** The terms of a join for each of its variables, with positions scaled to offsets in the three tables. */
function termsByVariable({ children: [left, right] }: Tree): Term[][] {
  const stars = new Set([...left.axes, ...right.axes].map(({ star }) => star));
  const strides = [1, 1, 1];
  return [...stars]
    .sort((one, other) => one.variable - other.variable)
    .map((star) => {
      const axes = [left, right].map((table) => table.axes.find((axis) => axis.star === star) ?? star.axisOf(0n));
      axes.push(star.axisOf(axes[0].links | axes[1].links));
      const terms = termsOf(axes[0], axes[1], axes[2]);
      for (const [table, { length }] of axes.entries()) {
        for (const term of terms) term[table] *= strides[table];
        strides[table] *= length;
      }
      return terms;
    });
}

/** Adds a block of terms, each combined with one more, to the result. */
function addBlock(stack: Float64Array, block: Int32Array, term: Term, prime: number): void {
  // Offsets that are known to be integers make the loop several times as fast.
  const left = term[0] | 0;
  const right = term[1] | 0;
  const result = term[2] | 0;
  const weight = term[3];
  for (let at = 0; at < block.length; at += 4) {
    const target = result + block[at + 2];
    const product = stack[left + block[at]] * stack[right + block[at + 1]];
    const factor = weight * block[at + 3];
    const sum = stack[target] + product * factor;
    stack[target] = sum < EXACT ? sum : reduce(stack[target], prime) + reduce(product, prime) * reduce(factor, prime);
  }
}

/** Leaves a tree's table, modulo a prime, at `start` in the stack. What lies above is scratch. */
function* makeTable(tree: Tree, stack: Float64Array, start: number, prime: number, meter: Meter): Steps<void> {
  if (tree.entries) return stack.set(tree.entries, start);
  const [left, right] = tree.children;
  const middle = start + left.size;
  const end = middle + right.size;
  yield* makeTable(left, stack, start, prime, meter);
  yield* makeTable(right, stack, middle, prime, meter);
  stack.fill(0, end, end + tree.size);
  // The first variables, whose entries lie close together, make a block. It is repeated for each term of the others.
  const outer = termsByVariable(tree);
  const inner: Term[][] = [];
  let terms = 1;
  while (terms < Math.min(Math.sqrt(tree.cost), BLOCK_TERMS)) {
    terms *= outer[0].length;
    inner.push(outer.shift() as Term[]);
  }
  const block = new Int32Array(4 * terms);
  for (let index = 0; index < terms; index++) block.set(combine([0, 0, 0, 1], inner, index, prime), 4 * index);
  meter.work += WORK_PER_TABLE + WORK_PER_COMBINATION * terms + tree.size;
  for (let index = 0; index * terms < tree.cost; index++) {
    addBlock(stack, block, combine([start, middle, end, 1], outer, index, prime), prime);
    meter.work += WORK_PER_COMBINATION + Math.ceil(WORK_PER_TERM * terms);
    if (index % BLOCKS_PER_PAUSE === 0) yield;
  }
  for (let entry = 0; entry < tree.size; entry++) stack[start + entry] = reduce(stack[end + entry], prime);
}

/** The one entry of a whole tree's table, which is at most `bound`, by the Chinese remainder theorem. */
export function* evaluate(tree: Tree, bound: bigint, meter: Meter): Steps<bigint> {
  const stack = new Float64Array(roomFor(tree));
  let count = 0n;
  let modulus = 1n;
  for (let prime = 2 ** BITS_PER_PRIME - 1; modulus <= bound; prime -= 2) {
    if (!isPrime(prime)) continue;
    yield* makeTable(tree, stack, 0, prime, meter);
    const big = BigInt(prime);
    // By Fermat's little theorem, dividing by the modulus is multiplying by its power `prime - 2`.
    let digit = BigInt(stack[0]) + big - (count % big);
    for (let rest = prime - 2, power = modulus % big; rest > 0; rest >>= 1, power = (power * power) % big) {
      if (rest & 1) digit = (digit * power) % big;
    }
    count += digit * modulus;
    modulus *= big;
  }
  return count;
}
