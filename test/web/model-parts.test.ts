// The parts of the Model page that need no browser.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, trace } from "../../src/index.js";
import { FUNCTIONS } from "../../src/language/expressions/functions.js";
import { groupsOf, lineFinder } from "../../web/model/conditions/groups.js";
import { loadOf, rowsFor } from "../../web/model/drawing/lanes.js";
import { scaleOf } from "../../web/model/drawing/scale.js";
import { queensOf } from "../../web/model/drawing/shapes.js";
import { namedConditionsIn } from "../../web/model/editor/statements.js";
import { FORMS, FUNCTION_GROUPS } from "../../web/model/help/vocabulary.js";
import { forThePage } from "../../web/model/solver/advice.js";
import { History } from "../../web/model/solver/history.js";
import { advanced } from "../../web/model/solver/progress.js";
import { queensIn } from "../../web/model/solver/queens.js";
import { ROOT } from "../cli/executable.js";

test("the help names every function in each of its forms, and its statements make a model", () => {
  const named = FUNCTION_GROUPS.flatMap(([, functions]) => functions.map(([name]) => name));
  expect(named.sort()).toEqual([...FUNCTIONS.keys(), "penalty"].sort());
  for (const [name, parameters] of FUNCTION_GROUPS.flatMap(([, functions]) => functions)) {
    const lengths = [parameters.replace(/\[.*/, ""), parameters].map((form) => form.split(",").length);
    const forms = FUNCTIONS.get(name)?.forms ?? [["items"]];
    expect(new Set(lengths), name).toEqual(new Set(forms.map((form) => form.length)));
  }
  const warnings = [];
  const text = FORMS.flatMap(([, ...examples]) => examples).join("\n");
  parse(text, { params: { Item: ["tent", "lamp"], kg: [4, 3] }, onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([]);
});

test("every message of the readers that advises a flag is reworded for the page", () => {
  const advising = ["src/data", "src/language"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(ROOT, folder, file)))
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => readFileSync(file, "utf8").replaceAll("\\`", "`").split("\n"))
    .filter((line) => /`--[a-z]/.test(line) && !/^\s*(?:\/\/|\/?\*)/.test(line));
  expect(advising.length).toBeGreaterThan(5);
  expect(advising.map(forThePage).filter((line) => /`--[a-z]/.test(line))).toEqual([]);
});

test("progress never runs backwards, and gives a time left only while its share tells", () => {
  const reports = [
    { seconds: 0.5, share: 0.1, nodes: 10, solutions: 1n },
    { seconds: 2, share: 0.25, nodes: 90, solutions: 7n },
    { seconds: 3, share: 0.1, nodes: 5, solutions: 0n },
    { seconds: 4, nodes: 50, solutions: 2n },
    { seconds: 5, share: 0.5, nodes: 200, solutions: 9n },
  ];
  const shown = [];
  for (const report of reports) shown.push(advanced(shown.at(-1), { engine: "loops", ...report }));
  expect(shown.map(({ share, nodes, solutions, secondsLeft }) => [share, nodes, solutions, secondsLeft])).toEqual([
    [0.1, 10, 1n, undefined],
    [0.25, 90, 7n, 6],
    [0.25, 90, 7n, undefined],
    [0.25, 90, 7n, undefined],
    [0.5, 200, 9n, 5],
  ]);
});

test("a long history is thinned, and keeps its ends and its bound", () => {
  const history = new History();
  history.record(0, { bound: 9000 });
  for (let step = 1; step <= 5000; step++) history.record(step, { objective: step });
  expect(history.points.length).toBeLessThanOrEqual(400);
  expect([history.points[0], history.points.at(-1)]).toEqual([
    { seconds: 0, bound: 9000 },
    { seconds: 5000, objective: 5000, bound: 9000 },
  ]);
});

test("conditions are grouped by statement, whatever their names hold, and followed through an edit", () => {
  const text = [
    '/* require "rest": no\n */ var x[2] in 0..1 // require "rest"',
    'require "rest": all(x[i] > 1 for i in 0..1)',
    "prefer 'rest (it\\'s late)': x[0] > 1",
    "require all(x[i] < 0 for i in 0..1)",
    "require “rest”: x[0] > 2",
    "require 「rest」: x[i] > 3 for i in 1..1",
  ].join("\n");
  const { requirements, preferences } = parse(text);
  const names = [...requirements, ...preferences].map(({ name }) => name);
  const groups = groupsOf(names, namedConditionsIn(text));
  const linesOf = lineFinder(text, `\n${text}`);
  expect(groups.map((group) => [group.title, group.instances, linesOf(group)])).toEqual([
    ["rest", ["i=0", "i=1", "i=1"], [4, 7, 8]],
    ["all(x[i] < 0 for i in 0..1)", ["i=0", "i=1"], [6]],
    ["rest (it's late)", [], [5]],
  ]);
});

test("tasks that run at once get rows of their own, and their demands add up", () => {
  const tasks = [
    { name: "a", start: 0, end: 4, demand: 2 },
    { name: "b", start: 1, end: 2, demand: 1 },
    { name: "c", start: 2, end: 6, demand: 3 },
  ];
  expect(rowsFor(tasks)).toEqual([0, 1, 1]);
  expect(loadOf(tasks).join(" ")).toBe("0,2 1,3 2,5 4,3 6,0");
});

test("an axis has round ticks, and a board is drawn only for queens that leave each other in peace", () => {
  expect(scaleOf(3, 41, 6, 1).ticks).toEqual([10, 20, 30, 40]);
  expect(scaleOf(0, 0.35, 4).ticks).toEqual([0, 0.1, 0.2, 0.3]);
  expect(scaleOf(5, 5, 4, 1).ticks).toEqual([5]);
  expect([queensOf([2, 4, 1, 3]), queensOf([1, 2, 4, 3]), queensOf([2, 4, 1, 9])]).toEqual([
    [1, 3, 0, 2],
    undefined,
    undefined,
  ]);
});

test.each([
  ["allDifferent(x) and all(abs(x[i] - x[j]) != j - i for i in 0..4 for j in i+1..4)", "x"],
  ["allDifferent(x[i] + slope * i for i in 0..4) for slope in -1..1", "x"],
  ["x[0] == 3 and all(x[j] - x[i] not in {i - j, 0, j - i} for i in 0..4 for j in i+1..4)", "x"],
  ["allDifferent(x)", undefined],
  ["allDifferent(x[i] + slope * i for i in 0..4) for slope in 0..1", undefined],
  ["x == [1, 3, 5, 2, 4]", undefined],
  ["sum(x[i] * 10**i for i in 0..4) == 42531", undefined],
])("queens are told by their conditions, not by a name or one solution: %s", (condition, array) => {
  expect(queensIn(trace(parse(`var x[5] in 1..5\nrequire ${condition}`)))).toBe(array);
});
