import { expect, test } from "vitest";
import { members, paramsOf, read } from "./helpers.js";

const PACK = "enum Item; param kg[Item]; param price[Item]";
const PACKED = { Item: ["tent", "stove"], kg: [4, 2.5], price: [1.234, 6] };
const RECORDS = [
  { item: "tent", kg: 4, price: 1.234 },
  { price: "6", kg: "2,5", item: " stove" },
];

test("an object's values reach the model as they are, whatever the file is called", () => {
  const data = { n: 7, days: "1..7", coins: [2, "1+2"], fuel: "diesel", Item: ["tent"], kg: { tent: 4 } };
  const model =
    "enum Fuel {diesel}; enum Item; enum N {a}; param n; param days; param coins; param fuel; param kg[Item]";
  for (const file of ["a.json", "a.csv", "a"]) expect(paramsOf(model, { [file]: data })).toEqual(data);
});

test("records are read as the rows of a table, alone or under a key", () => {
  expect(paramsOf(PACK, { "a.json": RECORDS })).toEqual(PACKED);
  expect(paramsOf(`${PACK}; param most`, { "a.json": { most: 6, items: RECORDS } })).toEqual({ ...PACKED, most: 6 });
});

test("a record may hold the further dimensions", () => {
  const model = "enum Who; enum Day {mon, tue}; param free[Who][Day]";
  const free = [[true, false], { tue: true, mon: false }];
  const records = [
    { who: "ana", free: free[0] },
    { who: "ben", free: free[1] },
  ];
  expect(paramsOf(model, { "a.json": records })).toEqual({ Who: ["ana", "ben"], free });
  expect(() => read(model, { "a.json": [records[0], { who: "ben", free: [true] }] })).toThrow(
    "a.json, record 2, key free",
  );
});

test("the keys of an object give the members that nothing lists", () => {
  expect(paramsOf(PACK, { "a.json": { kg: { b: 1, a: 2 }, price: { a: 3, b: 4 } } }).Item).toEqual(["b", "a"]);
});

test("an array follows the list of members in its own file", () => {
  const files = { "a.json": { Item: ["a", "b"], kg: [1, 2] }, "b.json": { price: [4, 3], item: ["b", "a"] } };
  expect(paramsOf(PACK, files)).toEqual({ Item: ["a", "b"], kg: [1, 2], price: { a: 3, b: 4 } });
  expect(paramsOf("enum D {x, y}; param g[1][D]", { "a.json": { D: ["y", "x"], g: [[2, 1]] } })).toEqual({
    g: [{ x: 1, y: 2 }],
  });
  expect(() => read(PACK, { ...files, "b.json": { Item: ["b", "a"], price: "[4, 3]" } })).toThrow("b.json, key price");
});

test("a whole file may be the value of one param", () => {
  expect(paramsOf("param g[1][2]", { "g=a.json": [[1, 2]] })).toEqual({ g: [[1, 2]] });
  expect(paramsOf("enum D {x, y}; param g", { "g=a.json": [{ d: "y", n: 2 }] })).toEqual({
    g: [[...members("D", "y"), 2]],
  });
});

test("an unused key draws a warning", () => {
  expect(read("param amount = 5", { "a.json": '{"amuont": 1, "__proto__": 2}' })).toEqual({
    params: {},
    warnings: [
      'a.json: warning: the key "amuont" is not used; did you mean `amount`?',
      'a.json: warning: the key "__proto__" is not used',
    ],
  });
});

test.each<[string, string | object]>([
  ['a.json, key kg[1]: "n/a" cannot be used', { ...PACKED, kg: [4, "n/a"] }],
  ['a.json, key kg["stove"]: null is not', { ...PACKED, kg: { tent: 4, stove: null } }],
  ["a.json, key kg: `kg[stove]` has no value", { ...PACKED, kg: { tent: 4 } }],
  ["a.json, key kg: `kg` is declared with 2 items", { ...PACKED, kg: [4] }],
  ['a.json, key Item[1]: "tent" is listed twice', { ...PACKED, Item: ["tent", "tent"] }],
  ["a.json, key Item: an enum's members should be an array", { ...PACKED, Item: 3 }],
  ['a.json, key KG: the key "kg" also names `kg`', { ...PACKED, KG: [1, 2] }],
  ["a.json, record 2, key kg: the value is missing", [RECORDS[0], { item: "stove", price: 6 }]],
  ['a.json, record 2, key kg: "1+1" is not a number', [RECORDS[0], { ...RECORDS[1], kg: "1+1" }]],
  ["a.json: the JSON must be an object", [1, 2]],
  ["a.json: this is not valid JSON", '{"kg": [1,]}'],
  ["on line 3", '{\n"kg": [1],\n}'],
  ["a.json: the file is empty", ""],
])("%s", (message, data) => {
  expect(() => read(PACK, { "a.json": data })).toThrow(message);
});
