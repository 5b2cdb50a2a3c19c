// Random expressions in the language, each with its meaning in BigInt fractions.
import type { Random } from "../../src/model/numbers/random.js";

/** Undefined where there is no value. The denominator is positive. */
export type Exact = readonly [bigint, bigint] | undefined;
type Values = Readonly<Record<string, Exact>>;

export interface Sample<Meaning> {
  readonly text: string;
  at(values: Values): Meaning;
}

export const DECLARATIONS = `var x, y in -2..3
param price[-1..2] = [0.5, -1.25, 3, 1/3]
let mix(a, b) = a - 0.5*b
let twice(a) = mix(a, mix(0, 4*a))
`;

export const whole = (value: number | bigint): Exact => [BigInt(value), 1n];
const PRICES: Exact[] = [[1n, 2n], [-5n, 4n], whole(3), [1n, 3n]];

const plus = (a: Exact, b: Exact): Exact => a && b && [a[0] * b[1] + b[0] * a[1], a[1] * b[1]];
const times = (a: Exact, b: Exact): Exact => a && b && [a[0] * b[0], a[1] * b[1]];
const minus = (a: Exact, b: Exact): Exact => plus(a, times(b, whole(-1)));
const inverse = (a: Exact): Exact => (a?.[0] ? (a[0] > 0 ? [a[1], a[0]] : [-a[1], -a[0]]) : undefined);
const truncated = (a: Exact): Exact => a && whole(a[0] / a[1]);
/** NaN where either has no value, so that every comparison fails. */
export const order = (a: Exact, b: Exact): number => Math.sign(Number(minus(a, b)?.[0]));
const differ = (a: Exact, b: Exact): boolean => Math.abs(order(a, b)) === 1;
const mix = (a: Exact, b: Exact): Exact => minus(a, times([1n, 2n], b));

export class RandomTexts {
  private readonly names = ["x", "y"];

  constructor(private readonly random: Random) {}

  number(depth: number): Sample<Exact> {
    if (depth === 0) return this.pick([() => this.integer(), () => this.integer(), () => this.decimal()]);
    const part = () => this.number(this.random.below(depth));
    const of = (write: (a: string, b: string) => string, mean: (a: Exact, b: Exact) => Exact) => () => {
      const [a, b] = [part(), part()];
      return { text: write(a.text, b.text), at: (values: Values) => mean(a.at(values), b.at(values)) };
    };
    return this.pick<Sample<Exact>>([
      of((a, b) => `(${a} + ${b})`, plus),
      of((a, b) => `(${a} * ${b})`, times),
      of(
        (a, b) => `(${a} / ${b})`,
        (a, b) => times(a, inverse(b)),
      ),
      of(
        (a, b) => `(${a} div ${b})`,
        (a, b) => truncated(times(a, inverse(b))),
      ),
      of(
        (a, b) => `(${a} % ${b})`,
        (a, b) => minus(a, times(b, truncated(times(a, inverse(b))))),
      ),
      of(
        (a, b) => `((${a})**2 - (${b})**0)`,
        (a, b) => minus(times(a, a), b && whole(1)),
      ),
      of(
        (a, b) => `max(${a}, ${b})`,
        (a, b) => a && b && (order(a, b) > 0 ? a : b),
      ),
      of(
        (a, b) => `abs(${a} - ${b})`,
        (a, b) => (order(a, b) > 0 ? minus(a, b) : minus(b, a)),
      ),
      of(
        (a, b) => `mix(${a}, twice(${b}))`,
        (a, b) => mix(a, times(b, whole(2))),
      ),
      () => {
        const [test, a, b] = [this.condition(depth - 1), part(), part()];
        return { text: `(${test.text} ? ${a.text} : ${b.text})`, at: (values) => (test.at(values) ? a : b).at(values) };
      },
      () => {
        const [a, b] = [part(), part()];
        return { text: `[${a.text}, ${b.text}][x]`, at: (values) => [a, b][Number(values.x?.[0])]?.at(values) };
      },
      () => {
        const base = this.number(this.random.below(2));
        const at = (values: Values): Exact => {
          const [value, exponent] = [base.at(values), values.y?.[0] ?? 0n];
          return value && exponent >= 0 ? [value[0] ** exponent, value[1] ** exponent] : undefined;
        };
        return { text: `((${base.text})**y)`, at };
      },
      () => ({ text: "price[0..][y]", at: ({ y }) => PRICES.slice(1)[Number(y?.[0])] }),
      () => this.fold("sum", depth, part, (items) => items?.reduce(plus, whole(0))),
      () =>
        this.fold(
          "product",
          depth,
          () => this.number(0),
          (items) => items?.reduce(times, whole(1)),
        ),
      () =>
        this.fold(
          "count",
          depth,
          () => this.condition(depth - 1),
          (items) => items && whole(items.filter(Boolean).length),
        ),
    ]);
  }

  condition(depth: number): Sample<boolean> {
    const parts = (count: number) => Array.from({ length: count }, () => this.number(this.random.below(depth + 1)));
    const of = (count: number, write: (...texts: string[]) => string, mean: (...items: Exact[]) => boolean) => () => {
      const items = parts(count);
      const at = (values: Values) => {
        const meanings = items.map((item) => item.at(values));
        return !meanings.includes(undefined) && mean(...meanings);
      };
      return { text: `(${write(...items.map(({ text }) => text))})`, at };
    };
    const plain = [
      of(
        2,
        (a, b) => `${a} < ${b}`,
        (a, b) => order(a, b) < 0,
      ),
      of(2, (a, b) => `${a} != ${b}`, differ),
      of(
        2,
        (a, b) => `nondecreasing(${a}, ${b})`,
        (a, b) => order(a, b) <= 0,
      ),
      of(
        2,
        (a, b) => `${a} not in {${b}, 0.5}`,
        (a, b) => differ(a, b) && differ(a, [1n, 2n]),
      ),
      of(
        3,
        (a, b, c) => `[${a}, ${b}] != [${c}, ${a}]`,
        (a, b, c) => differ(a, c) || differ(b, a),
      ),
      of(
        2,
        (a, b) => `[[${a}, 7], [${b}, 8]][0..1][0] == [1, 1]`,
        (a, b) => !differ(a, whole(1)) && !differ(b, whole(1)),
      ),
    ];
    if (depth === 0) return this.pick(plain);
    const inner = () => this.condition(depth - 1);
    return this.pick<Sample<boolean>>([
      ...plain,
      () => this.global(),
      () => this.global(),
      () => {
        const { text, at } = this.condition(depth - 1);
        return { text: `!${text}`, at: (values) => !at(values) };
      },
      () => this.fold("all", depth, inner, (items) => items?.every(Boolean) ?? false),
      () => this.fold("any", depth, inner, (items) => items?.some(Boolean) ?? false),
    ]);
  }

  /** A global of four numbers with constant denominators. */
  private global(): Sample<boolean> {
    const items = Array.from({ length: 4 }, () => [this.number(0), this.number(0)]);
    const [a, b, c, d] = items.map(([left, right]) => `${left.text} * ${right.text}`);
    const isPositive = (value: Exact) => order(value, whole(0)) > 0;
    /** Whether tasks that start at `p` and `q`, and last `r` and `s`, run at once. */
    const meet = (p: Exact, q: Exact, r: Exact, s: Exact) =>
      isPositive(r) && isPositive(s) && order(p, plus(q, s)) < 0 && order(q, plus(p, r)) < 0;
    const forms: [string, typeof meet][] = [
      [`allDifferent(${a}, ${b}, 1.5)`, (p, q) => differ(p, q) && differ(p, [3n, 2n]) && differ(q, [3n, 2n])],
      [`distinctCount(${a}, ${b}) == 1`, (p, q) => !differ(p, q)],
      [`lexLess([${a}, ${b}], [${c}, ${d}])`, (p, q, r, s) => (order(p, r) || order(q, s)) < 0],
      [`noOverlap([${a}, ${b}], [${c}, ${d}])`, (...values) => !meet(...values)],
      [`cumulative([${a}, ${b}], [${c}, ${d}], [1.5, 0.75], 2.2, [true, true])`, (...values) => !meet(...values)],
      [`noOverlap2d([0, 0.5], [${a}, ${b}], [0.6, 1], [${c}, ${d}])`, (...values) => !meet(...values)],
    ];
    const [text, mean] = forms[this.random.below(forms.length)];
    return {
      text: `(${text})`,
      at(values) {
        const [p, q, r, s] = items.map(([left, right]) => times(left.at(values), right.at(values)));
        return mean(p, q, r, s);
      },
    };
  }

  /** `total` is given the items that are there, or undefined if an end of the range has no value. */
  private fold<Item, Total>(
    name: string,
    depth: number,
    make: () => Sample<Item>,
    total: (items: Item[] | undefined) => Total,
  ): Sample<Total> {
    const first = this.integer();
    const last = this.pick<Sample<Exact>>([
      () => this.integer(),
      () => ({ text: "2 div y", at: ({ y }) => truncated(times(whole(2), inverse(y))) }),
    ]);
    const index = `i${this.names.length}`;
    this.names.push(index);
    const [body, filter] = [make(), this.condition(this.random.below(depth))];
    this.names.pop();
    const at = (values: Values): Total => {
      const [from, to] = [first.at(values), last.at(values)];
      if (!from || !to) return total(undefined);
      const turns = Array.from({ length: Number(to[0] - from[0]) + 1 }, (_, turn) => ({
        ...values,
        [index]: plus(from, whole(turn)),
      }));
      return total(turns.filter(filter.at).map(body.at));
    };
    return { text: `${name}(${body.text} for ${index} in ${first.text}..${last.text} if ${filter.text})`, at };
  }

  private integer(): Sample<Exact> {
    const name = this.names.at(this.random.below(this.names.length + 1));
    if (name) return { text: name, at: (values) => values[name] };
    const value = 1 + this.random.below(3);
    return { text: String(value), at: () => whole(value) };
  }

  private decimal(): Sample<Exact> {
    const hundredths = [10, 25, 50, 150, 235][this.random.below(5)];
    return { text: (hundredths / 100).toFixed(2), at: () => [BigInt(hundredths), 100n] };
  }

  private pick<Result>(makers: readonly (() => Result)[]): Result {
    return makers[this.random.below(makers.length)]();
  }
}
