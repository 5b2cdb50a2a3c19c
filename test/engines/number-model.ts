// Seeded models, as text, that set off the reductions on numbers or just miss them.
import { Random } from "../../src/model/random.js";

function dice(seed: number) {
  const random = new Random(seed + 1);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const pick = <Item>(...items: Item[]) => items[random.below(items.length)];
  return { between, pick };
}

/** A number that is read by its digits, in some base, beside a small unknown. */
export function digitsModel(seed: number): string {
  const { between, pick } = dice(seed);
  const base = pick(2, 3, 5, 10);
  const length = { 2: 7, 3: 5, 5: 4, 10: 3 }[base] as number;
  const digit = (place = between(0, length - 1)) =>
    pick(
      `(n div ${base ** place} % ${base})`,
      `(n${` div ${base}`.repeat(place)} % ${base})`,
      `(n % ${base ** (place + 1)} div ${base ** place})`,
      `(n div ${base ** place} - ${base} * (n div ${base ** (place + 1)}))`,
    );
  const all = () => Array.from({ length }, (_, place) => digit(place));
  const condition = () =>
    pick(
      `${all().join(" + ")} ${pick("==", "<=", "!=")} ${between(2, 2 * base)} + k`,
      `${all().join(" + ")} == n % ${between(2, 12)}`,
      `${digit()} * ${digit()} ${pick("<", ">=")} ${digit()} + k`,
      `allDifferent([${digit(0)}, ${digit(2)}])`,
      `${digit(1)} == ${digit(2)} or isPrime(n)`,
      `n div ${base} % ${between(2, base * base)} != ${digit()}`,
      `n div ${between(2, 30)} % 2 == k % 2`,
      `n % ${between(2, 7)} == 1`,
      `n != ${between(0, 100)}`,
      `n ${pick("==", ">")} ${between(1, 40)} * k + ${digit()}`,
    );
  const least = pick(0, 0, 1, between(0, 60), -20, 2 ** 53 - 700, 10 ** 12 - 90);
  return [
    `var n in ${least}..${least + pick(Math.min(base ** length - 1, 624), between(70, 600))}`,
    `var k in ${between(-2, 1)}..2`,
    ...Array.from({ length: between(1, 3) }, () => `require ${condition()}`),
    `let lead = ${digit(length - 1)}`,
    `let second = ${digit(1)}`,
    pick("", "", "", "maximize n", `minimize ${digit()} - k`),
    pick("show n, k, lead, second", "show n", "show k", "show lead, second"),
  ].join("\n");
}
