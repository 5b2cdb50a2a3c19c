// What only a count does to a problem before it searches: seeded models that invite each step, or just miss it.
import { expect, it } from "vitest";
import { count, parse } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { presolve } from "../../src/presolve/presolve.js";
import { restated } from "../../src/presolve/restating/restate.js";
import { withoutTwins } from "../../src/presolve/restating/twins.js";
import { withoutArranged } from "../../src/solve/counting/arrangements.js";

const MODELS = Number(process.env.MODELS ?? 60);

type OneOf = <Item>(...items: Item[]) => Item;

function permutations(oneOf: OneOf) {
  const item = oneOf("x[i]", "x[i]", "items[i]");
  const occurs = () =>
    oneOf(
      "any(#)",
      "any(#)",
      "count(#) == 1",
      "count(#) >= 1",
      "0 < count(#)",
      "count(#) <= 1",
      "count(#) == 2",
    ).replace("#", `${item} == v for i in 0..${oneOf(3, 3, 3, 3, 2)}`);
  return `var x[4] in ${oneOf("0..3", "0..4", "-1..3")}
    let items = [x[0] + 1, ${oneOf("x[1]", "3 div x[1]", "x[2]")}, x[2], x[3]]
    require ${oneOf(
      `all(${occurs()} for v in ${oneOf("0..3", "1..4", "0..2", "{0, 1, 3, 4}")})`,
      `all(${occurs()} for v in 0..1) && all(${occurs()} for v in ${oneOf("2..3", "1..2")})`,
      `distinctCount(${oneOf("x", "items")}) ${oneOf("== 4", ">= 4", "> 3", "== 3", "<= 4", "< 4", "!= 4")}`,
    )}${oneOf("", "", "", " || x[0] == 0")}`;
}

function lookups(oneOf: OneOf) {
  const array = oneOf("x", "x", "[x[1], 2, x[3], x[0]]", "[x[1], x[2] + 1, x[3], x[0]]");
  const test = oneOf(
    "# == i",
    "# != i",
    "# <= i",
    "i < #",
    "# in {0, 2}",
    "# == x[3]",
    "!(# == i)",
    "# == x[i]",
    "2*# < x[i] + 2",
  );
  return `var x[4] in ${oneOf("0..3", "-1..4", "{0, 2, 3}")}
    require all(${test.replace("#", `${array}[x[i]${oneOf("", "", "", " - 1")}]`)} for i in 0..${oneOf(0, 1, 3)})
    require ${oneOf("true", "abs(x[0] - 2) != 1", "all(x[i] * x[i] % 3 != i for i in 0..3)")}`;
}

function arrangements(oneOf: OneOf) {
  const range = () => oneOf("1..5", "1..5", "1..5", "1..4", "1..3", "2..5", "{1, 3, 5}");
  return `var x[2] in ${range()}\nvar y in ${range()}\nvar z in ${range()}
    require allDifferent(${oneOf("x[0]", "x[0]", "x[0] + 1", "x[0] div 2")}, x[1], y, z${oneOf("", "", ", 3", ", 9", ", 1, 2")})
    require ${oneOf("true", "true", "y < z", "y == 2", "x[0] + x[1] == 5", "allDifferent(z, y + 1, 4)")}`;
}

function twins(oneOf: OneOf) {
  const range = () => oneOf("0..1", "0..1", "0..2", "0..2", "1..3", "{0, 1, 3}", "{0, 2, 3}");
  const [one, other] = [range(), range()];
  const tie = () =>
    `${oneOf("x[0]", "x[1]", "y[0]")} ${oneOf("==", "==", "!=", "+ 1 ==", "== 3 -")} ${oneOf("x[1]", "y[1]", "z")}`;
  return `var x[2], z in ${one}\nvar y[2] in ${oneOf(one, other)}
    require ${tie()}\nrequire ${tie()}\nrequire ${oneOf("true", "x[0] + y[1] <= z + 2", "3 div z != y[0]", "y[z] > 0")}`;
}

function groups(oneOf: OneOf) {
  const apart = oneOf("!(x[i] && x[j])", "x[i] + x[j] <= 1", "!x[i] || !x[j]", "x[i] || x[j]");
  return `var x[8] in bool
    require all(${apart} for i in 0..5 for j in i+1..5 if ${oneOf("i div 2 == j div 2", "i % 2 == j % 2", "j - i < 3")})
    require ${oneOf("x[6] + x[7] <= 1", "x[5] + x[6] + x[7] <= 1", "!(x[5] && x[6] && x[7])")}
    require count(x) ${oneOf("==", "==", ">=", "<=")} ${oneOf(2, 3, 3, 4)}`;
}

function isChanged(make, ready) {
  if (make === twins) return withoutTwins(ready);
  return make === arrangements ? withoutArranged(ready) : finish(restated(ready)) !== ready;
}

it.each([
  ["unknowns that follow from one other", twins],
  ["counts that fill their groups", groups],
  ["values that each occur", permutations],
  ["lookups in arrays of unknowns", lookups],
  ["unknowns that only have to differ", arrangements],
])("%s are counted right", (_, make) => {
  let changed = 0;
  for (let seed = 0; seed < MODELS; seed++) {
    const random = new Random(seed);
    const oneOf: OneOf = (...items) => items[random.below(items.length)];
    const text = `${make(oneOf)}\n${oneOf("", "", "", "let a = x[0]\nlet b = x[1]\nshow a, b")}`;
    const model = parse(text);
    expect(count(model).count, text).toBe(count(model, { engine: "exhaustive" }).count);
    const ready = finish(presolve(finish(compile(model)).problem));
    if (ready.kind === "ready" && isChanged(make, ready)) changed++;
  }
  expect(changed).toBeGreaterThan(MODELS / 20);
});

it.each([
  ["ten birthdays that differ", "var day[10] in 1..365\nrequire allDifferent(day)", 37060803910504574686886400n],
  ["a deck with a given top card", "var p[21] in 1..21\nrequire allDifferent(p) && p[0] == 4", 2432902008176640000n],
  ["involutions", "var p[16] in 0..15\nrequire all(p[p[i]] == i for i in 0..15)", 46206736n],
  ["partitions, by leaders", "var l[13] in 0..12\nrequire all(l[i] <= i && l[l[i]] == l[i] for i in 0..12)", 27644437n],
  [
    "Latin squares, by the values in each line",
    `var g[6][6] in 1..6
     require all(distinctCount(g[i]) == 6 && all(any(g[r][i] == v for r in 0..5) for v in 1..6) for i in 0..5)`,
    812851200n,
  ],
])("%s are counted without going through them", (_, text, solutions) => {
  const { count: counted, stats } = count(parse(text));
  expect(counted).toBe(solutions);
  expect(stats.nodes).toBeLessThan(Number(solutions) / 4);
});
