// Seeded models that reach matching, holes in indices, pair tables, elimination modulo 2 and tables of residues.
import { DEFAULT_THRESHOLDS, type Thresholds } from "../../src/encoding/thresholds.js";
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

/** In turn, these give small models the encodings of large ones. */
export const THRESHOLDS: readonly Thresholds[] = [
  DEFAULT_THRESHOLDS,
  { ...DEFAULT_THRESHOLDS, longestPlainPermutation: 0, mostClauseCells: 0, freeCalls: Infinity },
  { ...DEFAULT_THRESHOLDS, mostFlags: 0, mostEagerItems: 0, mostClauseCells: 0, freeCalls: 1 },
];

export function filterModel(seed: number) {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, index) => make(index));
  const pick = <Item>(items: Item[]) => items[random.below(items.length)];
  const model = new u.Model();
  const ints = (count: number, domain: () => number[] | { min: number; max: number }) =>
    some(count, (index) => model.int(`x${index}`, domain()));
  const kinds = [
    () => {
      const scale = pick([1, 1, 1000]);
      const items = ints(6, () => some(5, () => scale * between(-2, 5)));
      model.require(u.allDifferent(items.with(0, pick([items[0], items[1].plus(1), items[0].times(2)]))));
      return items;
    },
    () => {
      const items = ints(6, () => ({ min: 0, max: between(3, 4) }));
      const lookUp = () => u.element(items.slice(1), pick(items));
      model.require(u.allDifferent(items.slice(0, 3)));
      model.require(u.allDifferent(lookUp(), lookUp(), pick(items)));
      model.require(
        u
          .element(
            some(25, () => between(0, 4)),
            items[4].times(5).plus(items[5]),
          )
          .equals(pick(items)),
      );
      return items;
    },
    () => {
      const items = ints(8, () => ({ min: 0, max: 2 }));
      const gap = (index: number) => u.abs(items[index].minus(items[index + 2]));
      model.require(u.allDifferent(some(4, (step) => items[2 * step].times(3).plus(items[2 * step + 1]))));
      for (const index of [0, 2, 4])
        model.require(
          gap(index)
            .times(gap(index + 1))
            .equals(between(1, 2)),
        );
      return items;
    },
    () => {
      const items = ints(9, () => pick([...some(12, () => [0, 1]), [-1, 0], [3, 4], [-1, 0, 1, 2]]));
      const total = () => u.sum(some(between(3, 5), () => pick(items).times(pick([1, 1, 1, 1, 2, 3, -1]))));
      const truth = () => pick(items).atLeast(1);
      const conditions = [
        () => total().mod(2).equals(between(0, 1)),
        () =>
          total()
            .mod(pick([2, 4]))
            .notEquals(between(0, 1)),
        () => truth().notEquals(truth()).equals(truth()).notEquals(truth()),
        () => total().equals(pick(items).times(2).plus(1)),
      ];
      for (let count = between(3, 5); count > 0; count--) model.require(pick([conditions[0], ...conditions])());
      return items;
    },
    () => {
      const items = ints(3, () => ({ min: between(-12, 2), max: between(3, 12) }));
      const term = () => pick([pick(items).times(pick(items).plus(between(0, 2))), pick(items).pow(between(1, 4))]);
      const polynomial = () => u.sum(some(between(1, 3), () => term().times(between(-7, 9)))).plus(between(-5, 5));
      const rest = polynomial().mod(between(2, 7));
      model.require(pick([rest.equals(between(-2, 3)), rest.atLeast(2), rest.notEquals(0), rest.equals(pick(items))]));
      if (random.below(3) === 0) model.require(polynomial().equals(pick(items).times(between(2, 5))));
      return items;
    },
  ];
  const items = kinds[seed % kinds.length]();
  const linear = () => u.sum(some(3, () => pick(items).times(between(-3, 4))));
  if (random.below(2)) model.require(linear().atMost(between(0, 9)));
  if (random.below(2)) model.minimize(linear());
  return { model, show: random.below(5) === 0 ? items.slice(0, 2) : undefined };
}
