// Seeded random models, small enough to enumerate. Each style leans on different reductions.
import * as u from "../../src/index.js";
import { Random } from "../../src/model/numbers/random.js";

export function randomModel(seed: number, { mayCallBack = true } = {}) {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const pick = <Item>(items: readonly Item[]) => items[random.below(items.length)];
  const chance = (odds: number) => random.next() < odds;
  const some = <Item>(count: number, make: (index: number) => Item) =>
    Array.from({ length: count }, (_, index) => make(index));

  const style = pick(["mixed", "mixed", "linear", "distinct", "wide", "logic", "pairs"]);
  const size = {
    mixed: between(1, 4),
    linear: between(2, 4),
    distinct: between(3, 5),
    wide: between(1, 2),
    pairs: between(4, 6),
    logic: between(5, 8),
  }[style] as number;
  const width = Math.floor((style === "wide" ? 4000 : 2500) ** (1 / size));
  const model = new u.Model();
  const flags: u.Condition[] = [];
  const unknowns = some(size, (index) => {
    if (chance(style === "logic" ? 0.5 : 0.1)) return flags[flags.push(model.bool(`b${index}`)) - 1];
    const min = style === "distinct" || chance(0.5) ? between(0, 2) : between(-6, 3);
    const max =
      min + Math.min(style === "wide" ? width : between(Math.ceil(width / 2), width), style === "mixed" ? 9 : 150) - 1;
    return model.int(
      `x${index}`,
      chance(0.2) ? some(between(2, 6), () => between(min, max + (chance(0.2) ? 40 : 0))) : { min, max },
    );
  });
  const unknown = () => pick(unknowns);
  const small = () => between(-3, 6);
  const shuffled = (count: number) =>
    unknowns
      .map((item) => ({ item, key: random.next() }))
      .sort((a, b) => a.key - b.key)
      .slice(0, count)
      .map(({ item }) => item);
  const linear = () =>
    u.sum(shuffled(between(1, 4)).map((item) => item.times(chance(0.5) ? pick([1, -1]) : between(-7, 7))));
  const operand = (depth: number): u.Operand => (chance(0.25) ? small() : number(depth));
  const items = (depth: number, count = between(0, 4)) => some(count, () => (chance(0.7) ? unknown() : operand(depth)));

  function number(depth: number): u.Expression {
    if (depth <= 0 || chance(0.3)) return unknown();
    const inner = depth - 1;
    return pick([
      linear,
      () => number(inner).plus(operand(inner)),
      () => number(inner).minus(operand(inner)),
      () => number(inner).times(operand(inner)),
      () => number(inner).div(operand(inner)),
      () => number(inner).mod(operand(inner)),
      () => unknown().pow(chance(0.7) ? between(0, 3) : u.min(unknown(), 3)),
      () => u.constant(between(-2, 2)).pow(u.min(unknown(), 5)),
      () => u.abs(number(inner)),
      () => pick([u.min, u.max, u.distinctCount])(items(inner, between(1, 3))),
      () => u.element(chance(0.5) ? some(between(0, 5), small) : items(inner), number(inner)),
      () => u.ifElse(condition(inner), operand(inner), operand(inner)),
      () => u.sum(some(between(0, 3), () => condition(inner))),
    ])();
  }

  const compare = (left: u.Expression, right: u.Operand) =>
    left[pick(["equals", "notEquals", "lessThan", "atMost", "greaterThan", "atLeast"] as const)](right);

  function global(depth: number): u.Condition {
    const count = between(0, 3);
    const amounts = () => some(count, () => (chance(0.7) ? between(0, 3) : operand(0)));
    const truths = (length: number) => some(length, () => condition(0));
    const starts = () => (chance(0.5) && count <= size ? shuffled(count) : items(depth, count));
    const present = () => (chance(0.4) ? some(count, () => condition(0)) : undefined);
    return pick([
      () => u.allDifferent(items(depth)),
      () => pick([u.increasing, u.nondecreasing])(items(depth, count)),
      () => u.allDifferentExcept(items(depth), between(0, 2)),
      () => u.inverse(items(depth, count), items(depth, count)),
      () =>
        u.runs(
          truths(between(0, 6)),
          some(between(0, 2), () => between(0, 2)),
        ),
      () => u.connected(some(count, () => truths(3))),
      () =>
        u.connected(
          truths(5),
          some(between(2, 6), () => [between(0, 4), between(0, 4)]),
        ),
      () =>
        u.automaton(
          items(depth),
          some(between(4, 16), () => [between(0, 2), between(-1, 3), between(0, 2)]),
          0,
          some(2, () => between(0, 2)),
        ),
      () =>
        u.table(
          items(depth, count),
          some(between(0, 12), () => some(count, () => between(-1, 4))),
        ),
      () => pick([u.lexLess, u.lexAtMost])(items(depth, count), items(depth, count)),
      () => pick([u.circuit, u.subcircuit])(chance(0.6) ? shuffled(between(1, 5)) : items(depth)),
      () => u.noOverlap(starts(), amounts(), present()),
      () => u.cumulative(starts(), amounts(), amounts(), chance(0.7) ? between(1, 4) : operand(0), present()),
      () => u.noOverlap2d(starts(), starts(), amounts(), amounts()),
    ])();
  }

  function condition(depth: number): u.Condition {
    if (depth <= 0) return flags.length > 0 && chance(0.4) ? pick(flags) : compare(unknown(), operand(0));
    const inner = depth - 1;
    return pick([
      () => compare(number(depth), operand(inner)),
      () => compare(number(depth), operand(inner)),
      () => compare(linear(), between(-8, 20)),
      () => condition(inner).not(),
      () => condition(inner)[pick(["and", "or", "or", "implies", "iff"] as const)](condition(inner)),
      () => pick([u.all, u.any, u.any])(some(between(0, 3), () => condition(inner))),
      () => number(inner)[pick(["in", "notIn"] as const)](some(between(0, 7), () => between(-4, 14))),
      () => pick([u.isPrime, u.isSquare])(number(inner)),
      () =>
        mayCallBack
          ? u.satisfies(items(inner), (...values) => values.reduce((a, b) => a * 3 + b, 1) % 3 !== 0)
          : global(inner),
      () => global(inner),
      () => global(inner),
    ])();
  }

  const congruence = () =>
    linear()
      .plus(small())
      .mod(between(2, 9))
      .equals(chance(0.8) ? between(0, 2) : unknown().mod(between(2, 4)));
  const curve = () =>
    pick([unknown().pow(between(2, 3)), u.abs(linear()), unknown().times(unknown())]).times(pick([1, 1, 2, -1]));
  const root = () => curve().equals(chance(0.5) ? linear().plus(small()) : curve().plus(between(-9, 30)));
  const pairwise = () => {
    const list = shuffled(between(3, 5));
    const isDistance = chance(0.5);
    return u.all(
      list.flatMap((a, i) =>
        list.slice(0, i).map((b, j) => (isDistance ? u.abs(a.minus(b)).notEquals(i - j) : a.notEquals(b))),
      ),
    );
  };
  const forbiddenPairs = () => {
    const [a, b] = shuffled(2);
    const banned = some(between(1, 2), small);
    return u.all(
      some(between(1, 5), (value) => a.equals(value).implies(b.notIn(chance(0.6) ? banned : [small()]))),
      chance(0.3) ? a.atLeast(0).implies(b.notIn(banned)) : true,
    );
  };
  const makers = {
    mixed: [() => condition(between(1, 3))],
    linear: [() => linear().equals(between(-8, 20)), () => compare(linear(), between(-8, 30)), congruence, root],
    distinct: [
      () => u.allDifferent(shuffled(between(3, 5)).map((item, index) => item.plus(pick([0, 1, -1]) * index))),
      () =>
        u.allDifferent(shuffled(4).map((item) => (chance(0.3) ? item.minus(unknown()) : item.plus(pick([0, 0, 29]))))),
      pairwise,
      () => compare(linear(), between(0, 12)),
      () => global(0),
      () => condition(1),
    ],
    wide: [
      congruence,
      root,
      () => root().or(root()),
      () => pick([u.isPrime, u.isSquare])(unknown()),
      () => compare(curve().plus(linear()), between(0, 900)),
      () => condition(1),
    ],
    pairs: [forbiddenPairs],
    logic: [
      () => u.any(some(between(2, 3), () => condition(0))),
      () => condition(1),
      () => compare(u.sum(shuffled(4)), between(1, 5)),
      () => global(0),
    ],
  }[style] as (() => u.Condition)[];
  for (let left = between(1, style === "logic" || style === "pairs" ? 8 : 3); left > 0; left--)
    model.require(pick(makers)());

  if (chance(0.25)) model[pick(["minimize", "maximize"] as const)](chance(0.5) ? linear() : number(2));
  const show = chance(0.3) ? some(between(0, 3), () => (chance(0.7) ? unknown() : number(1))) : undefined;
  return { model, show };
}
