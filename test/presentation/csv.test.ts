import Papa from "papaparse";
import { expect, test } from "vitest";
import { formatCsv, parseWithData } from "../../src/data/index.js";
import { type Param, parse, solutions, solve, type Value } from "../../src/index.js";

function csvOf(text: string, params?: Record<string, Param>): string {
  const model = parse(text, { params });
  return formatCsv(model, solve(model).solution as Record<string, Value>);
}

const ENUMS = "enum Who {ana, ben}\nenum Day {mon, tue}\n";

test.each([
  ["var a[Who] in {-3}\nvar b[Who] in {tue}", "Who,a,b\nana,-3,tue\nben,-3,tue\n"],
  ["var g[Who][Day] in {true}", "Who,mon,tue\nana,true,true\nben,true,true\n"],
  ["var g[Who][Day], a[Who] in {1}", "Who,g[mon],g[tue],a\nana,1,1,1\nben,1,1,1\n"],
  ["var a[-1..0] in {1}", "index,a\n-1,1\n0,1\n"],
  ["var a[Who], b[Day] in {1}", "a[ana],a[ben],b[mon],b[tue]\n1,1,1,1\n"],
  ["var a[Who], x in {1}", "a[ana],a[ben],x\n1,1,1\n"],
  ["var x in {1}\nlet r = [[x], [x, 2]]\nshow r", "r[0][0],r[1][0],r[1][1]\n1,1,2\n"],
  ["var x in {-1}\nlet a = [0.1*x, x/3, x/10**7]\nshow a", "index,a\n0,-0.1\n1,-0.3333333333333333\n2,-0.0000001\n"],
])("one solution of %s", (text, csv) => {
  expect(csvOf(ENUMS + text)).toBe(csv);
});

test("a listing has a row for each solution, and a header even with none", () => {
  const model = parse("var a[1..2] in 1..2\nrequire a[1] != a[2]");
  expect(formatCsv(model, solutions(model, { engine: "backtrack" }))).toBe("a[1],a[2]\n1,2\n2,1\n");
  expect(formatCsv(model, [])).toBe("a[1],a[2]\n");
});

test("every name comes back whole as a label, a heading and a value, and none as a formula", () => {
  const plain = ['say "hi"', "a,b", "a;b", "two\nlines", "张伟", "__proto__", "a-b"];
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "=1\n+1", "＝1"];
  const model = "enum Who\nvar g[Who][Who] in Who\nrequire all(g[a][b] == b for a in Who for b in Who)";
  const written = [...plain, ...formulas.map((name) => `'${name}`)];
  expect(Papa.parse(csvOf(model, { Who: [...plain, ...formulas] }).trimEnd()).data).toEqual(
    ["Who", ...written].map((label) => [label, ...written]),
  );
});

test.each([
  ["lists", ["a[Who]", "b[Who]"], undefined],
  ["a table", ["a[Who][Day]"], "a"],
  ["a table of numbered rows and columns", ["a[1..3][5..6]"], "a"],
  ["a table from 0", ["a[3][2]"], "a"],
])("%s can be read back as data", (_, arrays, param) => {
  const enums = 'enum Who {"Ana, jr", "张伟", "=Ben"}\nenum Day {mon, tue}\n';
  const names = arrays.map((array) => array[0]);
  const unknowns = `var ${arrays} in -20..20\nrequire allDifferent(${names})\n`;
  const text = csvOf(enums + unknowns);
  const params = arrays.map((array) => `param old_${array}\nrequire ${array[0]} == old_${array[0]}\n`).join("");
  const renamed = param ? text : text.replace(/,(?=[ab]\b)/g, ",old_");
  const model = parseWithData(enums + unknowns + params, [
    { file: "old.csv", text: renamed, param: param && `old_${param}` },
  ]);
  expect(formatCsv(model, solve(model).solution as Record<string, Value>)).toBe(text);
});
