// Seeded models of the shapes that dynamic programming and meeting in the middle look for, and near misses of them.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

function dice(seed: number) {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const oneOf = <Item>(items: readonly Item[]) => items[random.below(items.length)];
  const compared = (value: u.Expression, bound: number) =>
    oneOf([
      () => value.equals(bound),
      () => value.atMost(bound),
      () => value.atLeast(bound),
      () => value.notEquals(bound),
      () => value.notIn([bound, bound + 2]),
    ])();
  const someOf = (unknowns: u.Expression[]) =>
    random.below(3) === 0 ? unknowns.filter(() => random.below(3) > 0) : undefined;
  return { random, between, oneOf, compared, someOf, model: new u.Model() };
}

/** Totals, remainders, masks and automata that run along a short sequence. */
export function sequenceModel(seed: number) {
  const { random, between, oneOf, compared, someOf, model } = dice(seed);
  const x = Array.from({ length: between(5, 7) }, (_, index) => {
    const min = between(-1, 1);
    return model.int(
      `x[${index}]`,
      random.below(5) === 0 ? [min, min + 2, min + 3] : { min, max: min + between(1, 3) },
    );
  });
  const weighted = (items = x) => u.sum(items.map((item) => item.times(between(-3, 5))));
  const rows = (count: number, row: () => number[]) => Array.from({ length: count }, row);
  const makers = [
    () => compared(weighted(), between(-2, 12)),
    () => {
      const [total, least] = [u.sum(x.map((item, index) => item.times(3 ** index))), between(0, 200)];
      const most = least + between(5, 400);
      return oneOf([
        u.all(total.atLeast(least), total.atMost(most)),
        total.in({ min: least, max: most }).or(x[0].equals(1)),
      ]);
    },
    () => u.any(compared(weighted(), between(0, 9)), compared(u.sum(x), between(2, 9))),
    () => u.all(x.map((_, end) => u.sum(x.slice(0, end + 1)).atMost(end + between(1, 3)))),
    () => u.all(x.slice(2).map((_, end) => compared(u.sum(x.slice(0, end + 3)), between(2, 6)).or(x[end].equals(1)))),
    () => compared(weighted().mod(between(2, 5)), between(0, 1)),
    () =>
      compared(
        weighted()
          .plus(between(0, 40))
          .mod(oneOf([3, -4, 6])),
        between(-1, 1),
      ),
    () =>
      compared(
        u
          .product(x.slice(1, 5))
          .plus(x[0])
          .mod(6)
          .mod(oneOf([3, 4])),
        between(0, 2),
      ),
    () => compared(u.sum(x.slice(1).map((item, index) => item.lessThan(x[index]))), between(1, 3)),
    () => compared(u.max(x).minus(u.min(x)), between(2, 4)),
    () => u.allDifferent(random.shuffled(x).slice(0, 3)),
    () =>
      u.allDifferent(
        x.map((item, index) => item.times(oneOf([1, 17])).plus(index * between(0, 9))),
        3,
        35,
      ),
    () =>
      u.automaton(
        oneOf([x, random.shuffled(x)]),
        rows(22, () => [between(0, 2), between(-1, 3), between(0, 2)]),
        0,
        [0, 2],
      ),
    () =>
      u.runs(
        x.map((item) => item.atLeast(1)),
        [between(1, 2), between(0, 2)],
      ),
    () =>
      u.table(
        random.shuffled(x).slice(0, 3),
        rows(30, () => [between(-1, 3), between(0, 2), between(0, 3)]),
      ),
    () => compared(u.element(x.slice(1), x[0]), between(0, 2)),
  ];
  for (let left = between(1, 3); left > 0; left--) model.require(oneOf(makers)());
  return { model, show: random.below(8) === 0 ? [weighted()] : someOf(x) };
}

/** A few wider unknowns that are added up, or read digit by digit, or one of which is a sum of the others. */
export function amountsModel(seed: number) {
  const { random, between, oneOf, compared, someOf, model } = dice(seed);
  if (seed % 3 === 0) {
    const n = model.int("n", { min: between(0, 30), max: between(300, 900) });
    const digits = [1, 5, 25, 125].map((place) => n.div(place).mod(5));
    model.require(u.all(compared(u.sum(digits), between(4, 9)), compared(n.mod(7), between(0, 3))));
    return { model, show: undefined };
  }
  const x = ["a", "b", "c"].map((name) =>
    model.int(name, { min: between(-2, 1), max: between(4, seed % 3 === 1 ? 13 : 5) }),
  );
  const [a, b, c] = x;
  if (seed % 3 === 1) {
    model.require(compared(u.sum(x.map((item) => item.times(between(-2, 6)))), between(5, 30)));
    model.require(oneOf([a.atMost(b), a.plus(c).mod(3).equals(1), b.times(c).atMost(20), c.notIn([2, 5, 6, 9])]));
    return { model, show: someOf(x) };
  }
  const n = model.int("n", { min: between(-20, 20), max: 300 });
  model.require(n.equals(u.sum(a.times(oneOf([64, 70])), b.times(oneOf([8, 8, 3])), c)));
  model.require(
    u.all(compared(oneOf([n.mod(7), n.mod(3), n.div(50)]), between(0, 3)), compared(u.sum(x), between(3, 8))),
  );
  return { model, show: random.below(2) === 0 ? oneOf([[n], [n, b], x]) : undefined };
}

/** Unknowns that all differ and are partly ordered. */
export function orderedModel(seed: number) {
  const { random, between, oneOf, someOf, model } = dice(seed);
  const size = between(4, 5);
  const max = size + oneOf([0, 0, 1, 2]);
  const x = Array.from({ length: size }, (_, index) => model.int(`x${index}`, { min: 1, max }));
  model.require(u.allDifferent(x, random.below(5) === 0 ? [between(1, max)] : []));
  const ranked = random.shuffled(x);
  for (let left = between(2, 5); left > 0; left--) {
    const early = random.below(size - 1);
    model.require(ranked[early].plus(oneOf([0, 1, 1, 1, 1, 1, 1, 2, -1])).atMost(ranked[between(early + 1, size - 1)]));
  }
  if (random.below(4) === 0) model.require(oneOf([x[0].notEquals(2), x[1].plus(x[2]).notEquals(5), x[3].equals(3)]));
  return { model, show: someOf(x) };
}

/** An equation with terms in unknowns of their own, beside conditions within its halves and across them. */
export function separableModel(seed: number) {
  const { random, between, oneOf, someOf, model } = dice(seed);
  const x = Array.from({ length: between(4, 5) }, (_, index) =>
    model.int(`x${index}`, random.below(5) === 0 ? [-3, 0, 1, 4] : { min: between(-2, 1), max: between(3, 5) }),
  );
  const scale = oneOf([1, 1, 2 ** 33 + 1]);
  const terms = x.map((item, index) =>
    oneOf([item, item.times(item), item.pow(3), item.times(x[index ^ 1] ?? 2)]).times(oneOf([-2, -1, 1, 3])),
  );
  model.require(u.sum(terms.map((term, index) => term.times(index % 2 ? scale : 1))).equals(between(0, 4)));
  const makers = [
    () => x[0].atMost(x[1]),
    () => x[1].lessThan(x[3]),
    () => u.allDifferent(x.slice(1)),
    () => u.sum(x).equals(between(3, 8)),
    () => u.lexLess(x.slice(0, 2), x.slice(2, 4)),
  ];
  for (let left = between(0, 2); left > 0; left--) model.require(oneOf(makers)());
  if (random.below(5) === 0) model.maximize(x[0].minus(x[3].times(2)));
  return { model, show: someOf(x) };
}
