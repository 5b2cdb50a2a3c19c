// Seeded models that are too large to enumerate and tight enough to cause conflicts, around one global each.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

export function hardModel(seed: number) {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, index) => make(index));
  const model = new u.Model();
  const size = 6;
  const kind = seed % 7;
  // The last kind is too wide for flags, so that the propagators work on bounds alone.
  const scale = kind === 6 ? 100 : 1;
  const items = model.ints("x", size, { min: 0, max: kind === 2 ? size - 1 : between(5, 7) });
  const [a, b] = model.ints("y", 2, { min: kind === 4 ? -2 : 0, max: 2 });
  const item = () => items[random.below(size)];
  const amounts = () => some(size, (index): u.Operand => (index === 0 ? a : index === 1 ? b : between(1, 3)));

  model.require(
    [
      () => u.cumulative(items, amounts(), amounts().reverse(), random.below(2) ? 3 : a.plus(2)),
      () =>
        u.noOverlap(
          items,
          some(size, (index) => (index === 0 ? a : between(1, index < 3 ? 2 : 1))),
        ),
      () => u.circuit(items),
      () =>
        u.all(
          some(4, () =>
            u.table(
              [item(), item(), item()],
              some(70, () => some(3, () => between(0, 5))),
            ),
          ),
        ),
      () =>
        u.all(
          item()
            .times(a)
            .plus(item().minus(3).times(item().minus(2)))
            .equals(b.pow(3)),
          item().div(b).equals(item().minus(3).mod(a)),
          u.increasing(items.slice(0, 3)),
        ),
      () =>
        u.all(
          u.element(items, item()).equals(u.max(item(), a)),
          u.lexLess(items.slice(0, 3), items.slice(3)),
          u.allDifferent(items.slice(1)),
        ),
      () =>
        u.all(
          u.allDifferent(items.map((value, index) => (index < 2 ? value.times(scale) : value))),
          u.increasing(items.slice(1, 4)),
        ),
    ][kind](),
  );
  const linear = () => u.sum([...items, a].map((value) => value.times(between(-4, 6))));
  model.require(linear().equals(between(5, 25)));
  model.require(
    linear()
      .atMost(between(10, 30))
      .or(item().equals(item().plus(b))),
  );
  if (random.below(2)) model.minimize(linear());
  return { model, show: random.below(4) === 0 ? items.slice(0, 3) : undefined };
}
