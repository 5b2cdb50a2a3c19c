// Random texts about small arrays, with the loops, totals and names that a plain program keeps.
import { Random } from "../../src/model/numbers/random.js";

export function arrayModel(seed: number): string {
  const random = new Random(seed);
  const between = (min: number, max: number) => min + random.below(max - min + 1);
  const pick = (...items: string[]) => items[random.below(items.length)];
  const list = (length: number, min: number, max: number) => `[${Array.from({ length }, () => between(min, max))}]`;
  const relation = () => pick("==", "!=", "<", "<=", "<=", ">", ">=", ">=");
  const bound = () => pick(`${between(0, 7)}`, `${between(-2, 4)}`, "x", "x + y", "top", "a[lo]");
  const item = (i: string) =>
    pick(`a[${i}]`, `a[${i}]`, `w[${i}] * a[${i}]`, `a[${i}] + ${i}`, `abs(a[${i}] - x)`, `next(${i})`, `twice[${i}]`);
  const some = () => pick("", "", "", " if i != 2", " if w[i] > 1", " if i % 2 == 0");
  const open = () => pick(some(), some(), " if a[i] > 0", " if i < x");
  const row = () =>
    pick(
      "a",
      "a",
      "a[lo+1..]",
      "twice",
      "g",
      "g[0..1][1]",
      "g[1]",
      "[x, y, a[top]]",
      `[${item("i")} for i in I${some()}]`,
    );
  const total = () =>
    pick(
      `${pick("sum", "sum", "sum", "product")}(${item("i")} for i in I${open()})`,
      `count(${item("i")} ${relation()} ${between(0, 2)} for i in I${open()})`,
      `${pick("sum", "max", "min", "distinctCount", "gcd", "fromDigits")}(${row()})`,
      `sum(${item("i")} for i in I) ${pick("+", "-")} ${pick("2*x", "sum(g)", "count(v > 0 for v in a)")}`,
      "sum(w[i] * (a[i] == v) for [i, v] in pairs)",
      "sum(g[r][c] * (r + c) for r in 0..1 for c in 1..2)",
      "sum(a[lo..min(top, x)])",
      "a[top]",
      pick("x*y", "x*y - 2*y", "(x - 1) * y", "3*x - y", "sum(6 div v for v in a)"),
      "a[a[lo]]",
      "g[x][y]",
      `max(${item("i")} for i in I)`,
      `sum(${item("i")} / 2 for i in I)`,
    );
  const tasks = () => pick("a, w", "[a[i] for i in I if i != 2], [w[i] for i in I if i != 2]", "a[lo..lo+1], g[0]");
  const condition = (): string =>
    pick(
      `${total()} ${relation()} ${bound()}`,
      `${total()} ${relation()} ${bound()}`,
      `${pick("allDifferent", "allDifferent", "increasing", "nondecreasing")}(${row()})`,
      `all(${item("i")} ${relation()} ${item("j")} for i in I for j in i+1..top${some()})`,
      `all(${pick("a[i+1]", "2*a[i+1]", "next(i+1)")} ${relation()} ${item("i")} for i in lo..top-1${open()})`,
      `${pick("all", "any", "not any")}(${item("i")} ${relation()} ${bound()} for i in I${open()})`,
      `all(i > lo -> a[i-1] ${relation()} a[i] for i in I)`,
      `all(a[i] ${relation()} v for [i, v] in pairs)`,
      `all(sum(g[r]) ${relation()} ${bound()} for r in 0..1)`,
      `all(sum(g[r][c] for r in 0..1) ${relation()} c for c in 1..2)`,
      `all(count(a[i] == v for i in I) ${relation()} 1 for v in [0, 2])`,
      "all(allDifferent(r) for r in g)",
      `all(${item("i")} ${relation()} ${pick("a[i-1] + move[i]", "move[i]", "2*move[i] - x")} for i in lo+1..top)`,
      `all(move[i+1] ${relation()} ${item("i")} for i in lo..top-1) && sum(move) ${relation()} ${pick("1", "a[top]")}`,
      `all(${pick("sum(g[r])", "g[r][1]", "g[r][2 - move[r+lo+1]]")} ${relation()} a[r+lo] for r in 0..1)`,
      `all(allDifferent(g[r][c] + a[top] for r in t..t+1 for c in 1..2 if r in 0..1) for t in [-3, -1, 1])`,
      "allDifferent(a[j] - a[i] for i in I for j in i+1..top)",
      `g[0] ${pick("==", "!=")} ${pick("g[1]", "a[lo..lo+1]", "[x, 1]")}`,
      `${pick("lexLess", "lexAtMost")}(g[0], a[lo..lo+1])`,
      `${pick("circuit", "subcircuit")}(a)`,
      `noOverlap(${tasks()})`,
      `cumulative(a, w, ${pick("w", "twice")}, ${between(2, 5)})`,
      `table([x, a[top]], [${list(2, 0, 2)}, ${list(2, 0, 2)}, ${list(2, 0, 2)}])`,
      `runs([v > 0 for v in a], ${pick("[1]", "[2]", "[1, 1]", "[]")})`,
      `all(runs([g[r][c] == 1 for ${pick("r in 0..1", "r in [1, 0]")}], ${pick("[c]", "[c - 1, 0]", "[0, 1]")}) for c in 1..2)`,
      `runs([a[${pick("i", "top + lo - i")}] > 0 for i in I], ${pick("[1]", "[2]", "[1, 0, 1]", "[3]")})`,
      `all(sum(${pick("g[r][c]", "g[r][3 - c]", "c * g[r][c] - 1")} for c in 1..2) ${relation()} ${bound()} for r in 0..1)`,
      "connected([[v > 0 for v in r] for r in g])",
      `${pick("x", "2*x", "x*y", "x*x")} + ${pick("y", "3*y", "a[lo]")} == ${bound()}`,
      `a[${pick("lo", "top")}] ${pick(relation(), "% 2 ==")} ${between(0, 2)}`,
      `a[top] ${pick("in", "not in")} ${pick("{0, 2}", "w", "1..2", "g[0]")}`,
    );
  const requirement = () =>
    random.below(6) > 0 ? condition() : `(${condition()}) ${pick("||", "->", "<->")} (${condition()})`;
  const lines = [
    `param lo = ${pick("0", "1", "1", "-1")}`,
    "param top = lo + 2",
    "param I = lo..top",
    `param w[I] = ${list(3, seed % 5 ? 0 : -1, 3)}`,
    `param pairs = [[lo, ${between(0, 2)}], [top, ${between(0, 2)}], [lo + ${between(0, 2)}, 1]]`,
    ...[
      `var a[I] in ${pick("0..2", "0..3", "1..3", "-1..2", "{0, 1, 3}")}`,
      `var g[2][1..2] in ${pick("0..1", "0..1", "1..2")}`,
      "var move[lo+1..top] in 0..1",
      `var x, y in ${pick("0..1", "0..2", "{1, 3}")}`,
    ]
      .map((line) => ({ line, rank: random.below(9) }))
      .sort((left, right) => left.rank - right.rank)
      .map(({ line }) => line),
    "let next(i) = a[i] + 1",
    "let twice = [2 * a[i] for i in I]",
    ...Array.from({ length: between(1, 3) }, () => `require ${requirement()}`),
    `let value = ${total()}`,
    pick("", "", "", "minimize value", "maximize value", `minimize ${total()}\nmaximize x + a[top]`),
    pick("", "", "", "", "", `prefer weight w[i] * w[i]: a[i] ${relation()} 1 for i in I`),
    pick("show a", "show a", "show a, value", "show value", "show g, x", "show twice, y", "show a, x, y", "show move"),
  ];
  return lines.join("\n");
}
