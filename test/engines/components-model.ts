// Seeded models whose constraints are local, so that they fall into parts and the same parts come up again.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

/** With `hasOnlyPairs`, no constraint is on more than two unknowns, and some domains need several words as masks. */
export function sparseModel(seed: number, hasOnlyPairs: boolean): { model: u.Model; show?: u.Expression[] } {
  const random = new Random(seed);
  const between = (min: number, max: number): number => min + random.below(max - min + 1);
  const model = new u.Model();
  const wide = random.below(24);
  const unknowns = Array.from({ length: between(9, 12) }, (_, index) => {
    const min = between(-1, 1);
    if (index === wide) return model.int(`x${index}`, { min, max: between(30, 140) });
    return model.int(`x${index}`, random.below(5) === 0 ? [min, min + 2, min + 3] : { min, max: min + between(1, 3) });
  });
  for (let left = between(7, 14); left > 0; left--) {
    const start = random.below(unknowns.length - 4);
    const [a, b, c, d] = random.shuffled(unknowns.slice(start, start + 5));
    const small = between(0, 3);
    const pairs = [
      () => a.notEquals(b.plus(small - 1)),
      () => a.atMost(b.plus(small)),
      () => a.equals(small).implies(b.notIn([0, between(1, 40)])),
      () => u.any(a.atLeast(small), a.equals(0), b.mod(2).equals(0)),
      () => a.plus(b).mod(3).notEquals(1),
      () => u.abs(a.minus(b)).notEquals(small),
    ];
    const wider = [
      () => a.equals(b.plus(small - 1)),
      () => u.sum(a, b.times(2), c, d.negated()).atMost(2 * small),
      () => u.sum(a, b, c).equals(small + 1),
      () => u.sum(a.equals(b), b.lessThan(c), d.notEquals(1)).equals(between(1, 2)),
      () => u.allDifferent(a, b, c.plus(small)),
      () => u.allDifferent(a.plus(b), c, d.times(2)),
      () => u.any(a.equals(small), b.lessThan(c), u.all(c.notEquals(1), d.atLeast(1))),
      () => u.max(a.times(b), c).atMost(d.plus(small)),
      () => u.element([a, b, 1], c).notEquals(d),
      () => u.lexLess([a, b], [c, d]),
      () => u.circuit([a, b, c]),
      () =>
        u.table(
          [a, b, c],
          Array.from({ length: 25 }, () => [between(-1, 2), between(0, 2), between(0, 3)]),
        ),
      () => u.noOverlap([a, b, c], [1, 1, small % 3]),
      () => u.cumulative([a, b, c, d], [2, 1, 2, 1], [1, 2, 1, 1], 3),
      () => u.satisfies([a, b, c], (x, y, z) => (x + 2 * y + z) % 3 !== 0),
    ];
    const makers = hasOnlyPairs || random.below(2) === 0 ? pairs : wider;
    model.require(makers[random.below(makers.length)]());
  }
  return { model, show: random.below(3) === 0 ? unknowns.filter(() => random.below(3) > 0) : undefined };
}
