import { expect, test } from "vitest";
import { faultIn, solutionsOf, warningsFor } from "./helpers.js";

const CAR = `enum Roof {none, glass}; enum Tow {fixed, swivel, none}
param price[Tow][Roof] = [[1, 2], [3, 4], [5, 6]]; param wish[1..2] = [none, swivel]
var r in Roof; var t in Tow
`;

test.each([
  ["r == none and none == t", "none none"],
  ["r != Roof.none and t > swivel", "glass none"],
  ["price[t][r] == price[none][none]", "none none"],
  ["price[t][none] == 5 and r not in {none}", "glass none"],
  ["t in {none, swivel} and t in none..Tow.none and r in [none]", "none none"],
  ["[r, t] == [none, none]", "none none"],
  ["table([r, t], [[none, none]])", "none none"],
  ["t == (r == glass ? none : fixed) and r == max(none, glass)", "glass none"],
  ["t == wish[1] and wish[1] == none and r == glass", "glass none"],
  ["t == wish[r + 1] and t != swivel", "none none"],
  ["allDifferentExcept([t, t], none) and r == none", "none none"],
  ["automaton([t], [[0, none, 1]], 0, [1]) and r == none", "none none"],
])("the context decides a shared member in %s", (condition, found) => {
  const text = `${CAR}require ${condition}`;
  expect(solutionsOf(text).map(({ r, t }) => `${r} ${t}`)).toEqual([found]);
  expect(warningsFor(text)).toEqual([]);
});

test("a shared member that nothing decides is refused", () => {
  expect(faultIn(`${CAR}require r == none + 0`)).toMatch(/4:14: .*write `Roof\.none` or `Tow\.none`/);
});

test("walking an array's items where its indices were meant draws a warning", () => {
  const text =
    "enum Item {tent, map}; param kg[Item] = [4, 1]; var take[Item] in bool; minimize sum(kg[i] for i in take)";
  expect(warningsFor(text)).toEqual([expect.stringMatching(/1:89: .*a condition, but `kg` is indexed by `Item`/)]);
});

test("data cannot make a declared member ambiguous", () => {
  const text = "enum Item; enum Roof {glass, none}; var i in Item; let n = none + 0; require i == none; show i, n";
  expect(solutionsOf(text, { params: { Item: ["none", "tent"] } })).toEqual([{ i: "none", n: 1 }]);
});

test.each([
  ["r == fixed", 11],
  ["r < t", 11],
  ["r in {fixed, swivel}", 11],
  ["r in Tow", 11],
  ["allDifferent(r, t)", 9],
  ["increasing(glass, 0, t)", 9],
  ["0 in {glass, fixed}", 14],
  ["inverse([r for _ in Tow], [t for _ in Tow])", 17],
  ["table([r], [[fixed]])", 20],
  ["price[r][0] > 0", 15],
  ["price[t][fixed] > 0", 18],
  ["price[none..glass] != [[0, 0], [0, 0]]", 15],
  ["[p > 0 for p in price[t]][swivel]", 35],
])("mixing enums in %s draws a warning that names both", (condition, column) => {
  const warnings = warningsFor(`${CAR}require ${condition}`);
  expect(warnings).toEqual([expect.stringMatching(`^model:4:${column}: warning: (?=.*\`Roof\`)(?=.*\`Tow\`)`)]);
});

test("a shared member in `inverse` or in the edges of `connected` is an index of the array that it points into", () => {
  const inverse = "enum A {p, q}\nenum B {q, p}\nvar f[A] in B\nparam g[B] = [p, q]\n";
  for (const call of ["inverse(f, g)", "inverse(g, f)"])
    expect(solutionsOf(`${inverse}require ${call}`)).toEqual([{ f: ["q", "p"] }]);
  const connected = "enum A {p, q}\nenum B\nvar on[B] in bool\nrequire connected(on, [[p, q]]) and count(on) == 2";
  expect(solutionsOf(connected, { params: { B: ["r", "q", "p"] } })).toEqual([{ on: [false, true, true] }]);
});
