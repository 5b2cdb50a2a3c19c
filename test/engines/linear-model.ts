// Seeded random models for the linear relaxation: small enough for the oracle, and tight enough to need cuts and branching.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

/** Costs are multiplied by one of these, so that sums of rows come near the limit of exact arithmetic, and pass it. */
const SCALES = [1, 1, 1, 1009, 2 ** 22 + 1, 2 ** 33 + 7, 2 ** 38 + 1, 2 ** 43 + 3];

export function linearModel(seed: number): u.Model {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const pick = <Item>(items: readonly Item[]) => items[random.below(items.length)];
  const scale = pick(SCALES);
  const price = (min: number, max: number) => scale * between(min, max) + between(0, 3);
  const model = new u.Model();
  const optimize = (cost) => (random.below(8) > 0 ? model[pick(["minimize", "maximize"])](cost) : undefined);

  if (seed % 2 === 0) {
    const picks = model.ints("x", 10, { min: 0, max: 1 });
    const some = (count: number) => random.shuffled(picks).slice(0, count);
    for (let left = between(3, 9); left > 0; left--) {
      const weighed = (unit) => u.sum(some(7).map((one) => one.times(unit * between(3, 20) + between(0, 1))));
      const [gate, ...gated] = some(5);
      const rules = [
        () => weighed(1).atMost(between(25, 55)),
        () => weighed(scale).atLeast(scale * between(15, 35)),
        () => u.any(some(3).map((one) => one.equals(1))),
        () => u.all([0, 1, 2, 3].map(() => u.sum(some(2)).atMost(1))),
        () => u.all([...gated.map((one) => one.atMost(gate)), u.sum(gated).atMost(2)]),
      ];
      model.require(pick(rules)());
    }
    optimize(u.sum(picks.map((one) => one.times(price(-3, 20)))));
    return model;
  }

  const least = pick([0, 0, -2, 1000, 2 ** 36]);
  const items = model.ints("x", 5, { min: least, max: least + 4 });
  const shifted = items.map((item) => item.minus(least));
  const one = () => pick(shifted);
  const linear = () => u.sum(shifted.map((item) => item.times(between(-3, 4))));
  const priced = () =>
    u.sum(
      shifted.map((item) =>
        u.element(
          [0, 1, 2, 3, 4].map(() => price(-5, 20)),
          item,
        ),
      ),
    );
  const numbers = [
    linear,
    () => u.sum(shifted.map((item) => item.equals(between(0, 2)))),
    () => u.abs(linear()),
    () => u.max([one(), one().plus(1), linear()]),
    () => u.min([one(), linear()]),
    () => one().minus(2).times(one().minus(1)),
    () =>
      u.sum(
        shifted
          .slice(2)
          .map((item) => item.minus(between(0, 3)))
          .map((item) => item.times(item)),
      ),
    () => u.element([one(), one(), 3, one().times(-1), one()], one()),
    () => u.ifElse(one().atMost(2), linear(), one()),
    () => linear().times(one().atLeast(2)),
    () => linear().div(pick([2, 3, -2])),
    () => u.sum([one().equals(one()), one().notEquals(one().plus(1)), linear().atMost(2)]),
  ];
  const number = () => pick(numbers)();
  const condition = () =>
    number()[pick(["atMost", "atLeast", "atMost", "atLeast", "equals", "notEquals"])](between(0, 4));
  const globals = [
    () => u.allDifferent(items),
    () => u.allDifferent(shifted.map((item, index) => item.times(100).plus(shifted[(index + 1) % 5]))),
    () => u.circuit(shifted),
    () => u.cumulative(shifted.slice(2), [shifted[0], 2, 3], [2, shifted[1], 1], 3),
    () =>
      u.table(
        shifted.slice(2),
        Array.from({ length: 12 }, () => [0, 1, 2].map(() => between(0, 4))),
      ),
  ];
  if (random.below(2) === 0) model.require(pick(globals)());
  for (let left = between(1, 3); left > 0; left--)
    model.require(pick([condition, () => condition().or(condition()), () => priced().atMost(price(15, 50))])());
  optimize(pick([priced, number, () => number().plus(number()), () => number().times(scale).plus(priced())])());
  return model;
}
