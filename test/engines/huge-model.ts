// Seeded random models of numbers near the limits of 32 and 53 bits, with their answers by BigInt.
import * as u from "../../src/index.js";
import { LIMIT } from "../../src/model/numbers/arithmetic.js";
import { Random } from "../../src/model/numbers/random.js";

/** An expression, and its exact value for the variables' values. No operation on the way is undefined. */
type Exact<Kind, Value> = readonly [Kind, (values: readonly bigint[]) => Value];

const CENTRES = [0, 0, 46341, 94906265, 2 ** 30, 2 ** 31, 2 ** 32, 2 ** 40, 2 ** 51, 2 ** 52, LIMIT];
const FACTORS = [1, 2, 3, 7, 33, 65537, 1e9 + 7, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 1, 2 ** 45 + 3, 2 ** 52 + 1, LIMIT];
const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** One model in `showOneIn` shows an expression, and one in `optimizeOneIn` has an objective. */
export function hugeModel(seed: number, { showOneIn = 4, optimizeOneIn = 5 } = {}) {
  const random = new Random(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const clamp = (value: number): number => Math.max(Math.min(value, LIMIT), -LIMIT);
  const sharedCentre = pick(CENTRES) * pick([1, -1]);
  const model = new u.Model();
  const domains = Array.from({ length: 1 + random.below(3) }, () => {
    const centre = pick([sharedCentre, sharedCentre, pick(CENTRES) * pick([1, -1])]);
    const start = centre - random.below(5);
    const values = Array.from({ length: 2 + random.below(6) }, (_, index) => clamp(start + index));
    return [...new Set(random.below(6) === 0 ? [...values, pick(CENTRES) * pick([1, -1]) + 0] : values)];
  });
  const unknowns = domains.map((values, index): Exact<u.Expression, bigint> => {
    return [model.int(`x${index}`, values), (assigned) => assigned[index]];
  });
  const witness = domains.map((values) => BigInt(pick(values)));

  function number(depth: number): Exact<u.Expression, bigint> {
    if (depth === 0 || random.below(4) === 0) return pick(unknowns);
    const [[a, exactA], [b, exactB]] = [number(depth - 1), number(depth - 1)];
    const factor = pick(FACTORS.slice(0, pick([4, FACTORS.length]))) * pick([1, 1, -1]);
    const big = BigInt(factor);
    return pick<Exact<u.Expression, bigint>>([
      [a.plus(b), (v) => exactA(v) + exactB(v)],
      [a.minus(b), (v) => exactA(v) - exactB(v)],
      [a.minus(b), (v) => exactA(v) - exactB(v)],
      [a.minus(sharedCentre), (v) => exactA(v) - BigInt(sharedCentre)],
      [a.plus(factor), (v) => exactA(v) + big],
      [a.times(factor), (v) => exactA(v) * big],
      [a.times(b), (v) => exactA(v) * exactB(v)],
      [a.pow(2), (v) => exactA(v) ** 2n],
      [a.div(factor), (v) => exactA(v) / big],
      [a.mod(factor), (v) => exactA(v) % big],
      [a.mod(factor), (v) => exactA(v) % big],
      [a.mod(u.max(b, 1)), (v) => exactA(v) % (exactB(v) > 1n ? exactB(v) : 1n)],
      [u.abs(a), (v) => magnitude(exactA(v))],
      [u.min(a, b), (v) => (exactA(v) + exactB(v) - magnitude(exactA(v) - exactB(v))) / 2n],
    ]);
  }

  function condition(depth: number): Exact<u.Condition, boolean> {
    const [[a, exactA], [b, exactB], [c, exactC]] = [number(3), number(2), number(1)];
    // A target that the witness meets keeps most models satisfiable.
    const target = clamp(Number(exactA(witness)));
    const choices: Exact<u.Condition, boolean>[] = [
      [a.equals(target), (v) => exactA(v) === BigInt(target)],
      [a.equals(target), (v) => exactA(v) === BigInt(target)],
      [a.atMost(target), (v) => exactA(v) <= BigInt(target)],
      [a.greaterThan(target), (v) => exactA(v) > BigInt(target)],
      [a.notEquals(target), (v) => exactA(v) !== BigInt(target)],
      [a.lessThan(b), (v) => exactA(v) < exactB(v)],
      [b.equals(c), (v) => exactB(v) === exactC(v)],
      [u.allDifferent([a, b, c]), (v) => new Set([exactA(v), exactB(v), exactC(v)]).size === 3],
    ];
    if (depth === 0 || random.below(4) > 0) return pick(choices);
    const [[p, holdsP], [q, holdsQ]] = [pick(choices), condition(depth - 1)];
    return random.below(2) === 0 ? [p.or(q), (v) => holdsP(v) || holdsQ(v)] : [p.not(), (v) => !holdsP(v)];
  }

  const conditions = Array.from({ length: 1 + random.below(2) }, () => condition(1));
  for (const [stated] of conditions) model.require(stated);
  const shown = random.below(showOneIn) === 0 ? [number(2)] : unknowns;
  const goal = random.below(optimizeOneIn) === 0 ? number(2) : undefined;
  if (goal) model.minimize(goal[0]);

  const found = domains
    .reduce<bigint[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, BigInt(value)])), [[]])
    .filter((values) => conditions.every(([, holds]) => holds(values)));
  const lines = [...new Set(found.map((values) => `[${shown.map(([, exact]) => exact(values))}]`))].sort();
  const best = goal && found.length > 0 ? Math.min(...found.map((values) => Number(goal[1](values)))) : undefined;
  return { model, show: shown.map(([expression]) => expression), truth: { lines, best } };
}
