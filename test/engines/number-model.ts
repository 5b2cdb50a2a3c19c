// Seeded models, as text, that set off the reductions on numbers or just miss them.
import { Random } from "../../src/model/numbers/random.js";

export function dice(seed: number) {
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
      `((n % ${base ** (place + 1)} - n % ${base ** place}) div ${base ** place})`,
      `(n div ${base ** place} - ${base} * (n div ${base ** (place + 1)}))`,
    );
  const all = () => Array.from({ length }, (_, place) => digit(place));
  const condition = () =>
    pick(
      `${all().join(" + ")} ${pick("==", "<=", "!=")} ${between(2, 2 * base)} + k`,
      `${all().join(" + ")} == n % ${between(2, 12)}`,
      `${digit()} * ${digit()} ${pick("<", ">=")} ${digit()} + k`,
      `allDifferent([${digit(0)}, ${digit(2)}])`,
      `${digit(1)} == ${digit(2)} or isPrime(n % 9973)`,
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

/** Products and remainders that make one value divide another, with signs and zeros. */
export function divisorsModel(seed: number): string {
  const { between, pick } = dice(seed);
  const constant = () => pick(360, 720, 97, 1001, -240, 0, between(1, 3000), 2 ** 53 - 32, 2 ** 53 - 1);
  const factor = () => pick("x", "x", "x", `(x + ${between(-9, 9)})`, "(7 - x)", "(2*x + 1)", "(x + z)");
  const multiple = () => pick("y", "y", "(y + z)", "(y - 20)", "(3*y)", "(y * z)", "(50 - y)");
  const condition = () =>
    pick(
      `${constant()} % ${factor()} ${pick("==", "==", "==", "!=", "<=")} ${pick(0, 0, 1)}`,
      `${multiple()} % ${factor()} == ${pick("0", "0", "0", "2", "z")}`,
      `${multiple()} % ${factor()} == 0`,
      `${factor()} % ${multiple()} == 0`,
      `${factor()} * y${pick("", " * z", " + z", " + x")} == ${pick(360, -48, 0, 1001)}`,
      `${factor()} * z == ${multiple()}`,
      `y % 4 == ${between(0, 3)} and x == ${between(1, 3)} * ((y + ${between(-2, 2)}) div ${pick(4, 4, 3)})`,
    );
  const [x, y] = [pick(1, 1, 0, -30, 2), pick(1, 1, 0, -12, 9)];
  const declarations = [`var x in ${x}..${x + 110}`, `var y in ${y}..${y + 45}`, `var z in ${pick(-1, 0, 1)}..2`];
  return [
    ...(seed % 2 === 0 ? declarations : declarations.reverse()),
    `require ${condition()}`,
    pick("", "", "", `require ${condition()}`, "require x != 6", "require x % 2 == 0"),
    pick("", "", "", "maximize x + y", "minimize x * y - z"),
    pick("", "", "show x"),
  ].join("\n");
}

/** Long sums and junctions of terms that count only where a constant divides a number, or nearly so. */
export function sieveModel(seed: number): string {
  const { between, pick } = dice(seed);
  const each = `for d in ${between(1, 3)}..${pick(20, 36, 36, 36, 40)}`;
  const both = `a % d == 0 and ${pick("b % d == 0", "b % d == 0", "b % d == 0", "b % d == 1", "b > d", "b % (d+1) == 0")}`;
  const condition = pick(
    `sum(a % d == 0 and d < a ? d : 0 ${each}) ${pick("== a", "> a", "== b")}`,
    `sum(a % d == ${pick(0, 0, 1)} ? a div d : ${between(0, 1)} ${each}) % 3 == b % 3`,
    `sum(d * (a % d == 0) ${each}) - sum(b % d == 0 ${each}) < ${between(0, 40)}`,
    `all(a % d != 0 or d * d > a or d == 1 ${each})`,
    `any(a % d == 0 and a > 3 * d ${each}) != (b < 9)`,
    `not any(${both} and d > 1 ${each})`,
    `any(${both} and d > 2 ${each}) or a == 7`,
    `count(${both} ${each}) == ${between(1, 3)}`,
  );
  return [
    `var a in ${pick(1, 1, 1, 2, 0, -3)}..${between(42, 56)}`,
    `var b in ${pick(1, 1, 1, 20, 0)}..42`,
    `require ${condition}`,
    pick("", "", "maximize a - b"),
  ].join("\n");
}

/** An objective and a limit that grow with some unknowns, fall with others, or do both. */
export function bestFirstModel(seed: number): string {
  const { between, pick } = dice(seed);
  const unknown = () => pick("a", "b", "c", "a", "b", "(30 - a)", "(b + 3)");
  const term = () =>
    pick(
      `${unknown()} * ${unknown()}`,
      `${unknown()} * ${unknown()} * ${unknown()}`,
      `(${unknown()} + ${unknown()}) ** ${between(2, 3)}`,
      `${unknown()} * 9 div ${unknown()}`,
      `${pick("min", "max")}(${unknown()}, 2 * ${unknown()})`,
      `${unknown()} * (${unknown()} % 7)`,
      `abs(${unknown()} - ${unknown()})`,
      `${between(1, 9)} * ${unknown()}`,
    );
  const expression = () => pick(term(), `${term()} ${pick("+", "-")} ${term()}`);
  const range = (width: number, least = pick(0, 1, 1, 4, -6, -width - 1)) => `${least}..${least + width}`;
  return [
    `var a in ${pick(range(36), range(36), "{1, 7, 12, 20, 41, 42, 77, 90}")}`,
    `var b in ${range(34)}`,
    `var c in ${range(2)}`,
    `require (a * b + c) % ${between(3, 17)} == ${between(0, 2)}`,
    pick("", `require ${expression()} ${pick("<=", ">=", "<=", "==")} ${between(-20, 300)}`, "require isPrime(a)"),
    `${pick("maximize", "minimize")} ${expression()}`,
  ].join("\n");
}

/** Linear forms that must be squares, with either sign and any weight, or forms that are not linear. */
export function squaresModel(seed: number): string {
  const { between, pick } = dice(seed);
  const form = () =>
    pick(
      `${pick(1, 1, -1, 2, 8, -3)} * x + ${between(-2, 3)} * y + ${between(-20, 200)}`,
      `${pick("x - y", "y - x", "x + y", "y * y - x", "x + y % 5")}`,
      `${pick("x * y", "x + x % 3", "x div 2 + y", `x + ${2 ** 53 - 200}`, `${94906265 ** 2} - x`)}`,
    );
  const least = pick(0, 1, -40);
  return [
    `var y in ${between(-5, 3)}..${between(4, 30)}`,
    `var x in ${least}..${least + between(60, 150)}`,
    `require isSquare(${form()})`,
    pick("", "", `require isSquare(${form()})`, "require x != 9", "require x > y", "require x * y <= 500"),
    pick("", "", "", "maximize x + y", "minimize x * y", "maximize x * (y + 9)"),
    pick("", "", "show y"),
  ].join("\n");
}

/** Equations of a low degree, whose leading coefficients may vanish. */
export function polynomialModel(seed: number): string {
  const { between, pick } = dice(seed);
  const factor = () => pick("x", "x", "y", "y", `(x - ${between(-3, 6)})`, "(x + y)", "(2*y - z)", "z", "(x % 4)");
  const term = () =>
    pick(factor(), `${factor()} * ${factor()}`, `${between(-3, 6)} * ${factor()} * ${factor()}`, `${factor()}**2`);
  const range = (least = pick(0, 1, -12, -30)) => `${least}..${least + between(25, 45)}`;
  return [
    `var x in ${range()}`,
    `var y in ${range()}`,
    `var z in ${between(-1, 1)}..2`,
    `require ${term()} ${pick("+", "-")} ${term()} == ${term()}${pick("", ` + ${between(-9, 30)}`, " * y")}`,
    pick("", "", "require x <= y", "require y != 3", "require allDifferent(x, y, z)"),
    pick("", "", "", "maximize x + y", "minimize x * y - z"),
    pick("", "", "show x"),
  ].join("\n");
}

/** The functions of number theory, nested and negated, and on values for which they are undefined. */
export function numberTheoryModel(seed: number): string {
  const { between, pick } = dice(seed);
  const base = () => pick("", "", ", 2", ", 3", ", 7");
  const plain = () => pick("n", "n", "n", "k", "(n + k)", "(n * k)", "(40 - n)", "(n div k)", `${between(1, 40)}`);
  const call = (of: () => string): string =>
    pick(
      `gcd(${of()}, ${of()}${pick("", ", k")})`,
      `lcm(${of()}, ${pick("k", "k, 6", "n")})`,
      `factorial(${pick("k", `${of()} % 7`)})`,
      `digits(${of()}, ${between(3, 4)}${base()})[${pick("0", "1", "2", "k")}]`,
      `fromDigits(${pick(`[k, ${of()}]`, `digits(${of()}, 2)`)}${base()})`,
      `digitSum(${of()}${base()})`,
      `reverseDigits(${of()}${base()})`,
      `divisorCount(${of()})`,
      `divisorSum(${of()})`,
    );
  const value = () => pick(call(plain), call(plain), `(${call(() => call(plain).replace(/\((\d+)\b/, "(n"))})`);
  const test = () =>
    pick(
      `${value()} ${pick("==", "<=", "!=", ">")} ${pick(plain(), value(), `${between(0, 12)}`)}`,
      `${value()} % ${between(2, 4)} == 0`,
      `reverseDigits(n${base()}) ${pick("== n", "== n", "!= n", "== n + 9*k", "== 2*n")}`,
      `${pick("gcd(n, k + 3)", "gcd(n + k, 12)", "lcm(n, k)")} == ${pick(2, 3, 6, 60)}`,
    );
  const least = pick(0, 1, 1, -12, 90, 985);
  return [
    `var n in ${least}..${least + between(30, 130)}`,
    `var k in ${between(-2, 1)}..${between(2, 5)}`,
    `require ${pick(test(), test(), `not (${test()})`, `${test()} or ${test()}`, `${test()} and ${test()}`)}`,
    `let value = ${value()}`,
    pick("", "", "", "maximize value", "minimize value - n"),
    pick("", "", "show n, k, value", "show value", "show k"),
  ].join("\n");
}
