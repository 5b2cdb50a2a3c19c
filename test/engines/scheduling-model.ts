// Seeded schedules and packings that are tight enough for every filter to have something to infer.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

export function schedulingModel(seed: number) {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, index) => make(index));
  const model = new u.Model();
  const starts = model.ints("start", 5, { min: 0, max: seed % 5 === 1 ? 4 : 3 });
  const [amount, chosen] = [model.int("amount", { min: 0, max: 2 }), model.bool("chosen")];
  const durations = some<u.Operand>(5, (task) => (task === 0 && seed % 2 ? amount : between(1, task % 2 ? 2 : 3)));
  const demands = () => some(5, () => between(0, 3));
  const present = some(5, (task) => [true, chosen, true, chosen.not(), amount.atLeast(1)][task]);
  const ys = [...model.ints("y", seed % 5 === 4 ? 2 : 0, { min: 0, max: 2 }), amount, 0, 2];
  model.require(
    [
      () => u.all(some(3, () => u.cumulative(starts, durations, demands(), between(3, 4)))),
      () => u.noOverlap(starts, durations, present),
      () => u.cumulative(starts, durations, demands(), amount.plus(2), present),
      // A duration or a demand that is multiplied by a condition makes an optional task too.
      () =>
        u.cumulative(
          starts,
          durations.map((duration, task) => u.sum(present[task]).times(duration)),
          demands().map((demand, task) => u.sum(present[4 - task]).times(demand)),
          3,
        ),
      () =>
        u.noOverlap2d(
          starts,
          ys,
          durations,
          some(5, () => between(1, 2)),
        ),
    ][seed % 5](),
  );
  model.require(u.all(starts.map((start, task) => start.plus(durations[task]).atMost(seed % 5 === 1 ? 6 : 4))));
  const [first, second] = random.shuffled([0, 1, 2, 3, 4]);
  model.require(starts[first].plus(durations[first]).atMost(starts[second].plus(between(0, 1))));
  if (random.below(2)) model.minimize(u.max(starts.map((start, task) => start.plus(durations[task]))).minus(amount));
  return model;
}
