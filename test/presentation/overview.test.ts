import { expect, test } from "vitest";
import { overview } from "../../src/data/index.js";
import { parse } from "../../src/index.js";

test("an overview names each shown value, with what it ranges over", () => {
  const model = parse(`enum Day {mon, tue}; var open[Day] in bool; var rest in Day; var n in {1..2, 7}; var far in 0..
    var edge in 1..1000; var past in 0..1000; let twice = 2 * n; show open, rest, n, far, edge, past, twice`);
  const fields = [...overview(model).fields];
  expect(fields.map(({ name, options }) => [name, options?.length === 1000 ? "all" : options])).toEqual([
    ["open[mon]", [false, true]],
    ["open[tue]", [false, true]],
    ["rest", ["mon", "tue"]],
    ["n", [1, 2, 7]],
    ["far", undefined],
    ["edge", "all"],
    ["past", undefined],
    ["twice", undefined],
  ]);
  expect(fields[2].expression).toBe(model.lookup("rest"));
});

test.each([
  ["", undefined],
  ["maximize x", "maximize"],
  ["prefer x == 1; maximize x", "minimize"],
])("the sense of %j is %s", (aim, sense) => {
  expect(overview(parse(`var x in 1..3; ${aim}`)).sense).toBe(sense);
});
