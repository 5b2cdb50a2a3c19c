// Seeded optimisations that are small enough to enumerate, with the shapes that the strategies look for.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

export function costModel(seed: number): u.Model {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, at) => make(at));
  // Every third model has weights near the limit, and every fourth a common factor.
  const scale = (seed % 3 === 0 ? 2 ** [20, 38, 41][(seed / 3) % 3] : 1) * (seed % 4 === 0 ? 7 : 1);
  const weight = (min: number, max: number) => scale * between(min, max) + (seed % 4 === 0 ? 0 : between(0, 1));
  const model = new u.Model();
  const priced = (items: u.Expression[], values: number) =>
    u.sum(
      items.map((item) =>
        u.element(
          some(values, () => weight(-5, 20)),
          item,
        ),
      ),
    );
  const cost = [
    () => {
      const next = model.ints("next", 5, { min: 0, max: 4 });
      model.require(random.below(2) ? u.circuit(next) : u.allDifferent(next));
      return priced(next, 5);
    },
    () => {
      const taken = model.bools("taken", 11);
      const one = () => taken[random.below(11)];
      for (let left = 12; left > 0; left--) model.require(u.any(one(), one(), random.below(3) ? one() : one().not()));
      return u.sum(taken.map((item) => item.times(weight(-1, 6))));
    },
    () => {
      const starts = model.ints("start", 4, { min: 0, max: 9 });
      const lengths = some(4, () => between(1, 4));
      model.require(
        random.below(2)
          ? u.noOverlap(starts, lengths)
          : u.cumulative(
              starts,
              lengths,
              some(4, () => between(1, 2)),
              3,
            ),
      );
      model.require(starts[0].plus(3).atMost(starts[1]).or(starts[1].plus(2).atMost(starts[0])));
      const ends = starts.map((start, task) => start.plus(lengths[task]));
      return random.below(2) ? u.max(ends).times(weight(1, 3)) : u.sum(ends.map((end) => end.times(weight(1, 5))));
    },
    () => {
      const seats = model.ints("seat", 7, { min: 0, max: 2 });
      const one = () => seats[random.below(7)];
      for (let table = 0; table < 3; table++) model.require(u.sum(seats.map((seat) => seat.equals(table))).atMost(3));
      return u.sum(some(9, () => one().equals(one()).times(weight(-5, 5)))).plus(priced(seats.slice(0, 2), 3));
    },
    () => {
      const amounts = model.ints("amount", 4, { min: -1, max: 2 });
      const total = model.int("total", { min: -20, max: 20 });
      model.require(total.equals(u.sum(amounts.map((amount) => amount.times(between(1, 3))))));
      model.require(u.sum(amounts.map((amount) => amount.times(between(-3, 5)))).atLeast(between(1, 7)));
      return total.times(weight(1, 2)).plus(amounts[0].times(amounts[1]).times(weight(-2, 2)));
    },
  ][seed % 5]();
  if (random.below(2)) model.minimize(cost.plus(between(-9, 9)));
  else model.maximize(cost.negated());
  return model;
}
