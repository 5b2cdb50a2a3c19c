import { describe, expect, test } from "vitest";
import { members, paramsOf, read } from "./helpers.js";

const WHO = "enum Who {ana, ben}";
const DAY = "enum Day {mon, tue, wed}";
const COST = [
  [1, 5, 3],
  [4, 2, 6],
];

function gridOf(model: string, text: string) {
  return paramsOf(model, { "g=g.csv": text });
}

describe("a grid", () => {
  const LABELLED = [
    ",mon,tue,wed\nana,1,5,3\nben,4,2,6",
    "Name;Mon;Tue;Wed\nana;1;5;3\nben;4;2;6",
    "g\tmon\ttue\twed\t\nana\t1\t5\t3\t\nben\t4\t2\t6\t",
    "Costs, in euros;;;;\n\n;;mon;tue;wed\n;ana;1;5;3\n;ben;4;2;6",
    "Staff,Week 1,,\nname,mon,tue,wed\nana,1,5,3\nben,4,2,6",
    "mon,who,tue,wed\n1,ana,5,3\n4,ben,2,6",
    "who,day,euros\nana,mon,1\nana,tue,5\nana,wed,3\nben,mon,4\nben,tue,2\nben,wed,6",
  ];

  test.each([
    ...LABELLED,
    "1,5,3\n4,2,6",
    "ben,4,2,6\nana,1,5,3",
    "wed,mon,tue\n3,1,5\n6,4,2",
    ",wed,tue,mon\nben,6,2,4\nana,3,5,1",
    "wed,tue,mon,name\n6,2,4,ben\n3,5,1,ana",
    ",ben,ana\nmon,4,1\ntue,2,5\nwed,6,3",
  ])("over members that the model lists: %j", (text) => {
    expect(gridOf(`${WHO}; ${DAY}; param g[Who][Day]`, text)).toEqual({ g: COST });
  });

  test.each(LABELLED)("gives the members: %j", (text) => {
    const { Who, Day, g } = gridOf("enum Who; enum Day; param g[Who][Day]", text);
    expect([Who, String(Day).toLowerCase(), g]).toEqual([["ana", "ben"], "mon,tue,wed", COST]);
  });

  test("is turned if its corner names the second enum, with a warning", () => {
    expect(read("enum Who; enum Day; param g[Who][Day]", { "g=a.csv": "day,ana\nmon,1\ntue,5" })).toEqual({
      params: { Who: ["ana"], Day: ["mon", "tue"], g: [[1, 5]] },
      warnings: [expect.stringContaining("labels below it")],
    });
  });

  test("gives the members of one enum on both sides", () => {
    expect(gridOf("enum Stop; param g[Stop][Stop]", ",b,a\na,1,0\nb,0,2")).toEqual({
      Stop: ["a", "b"],
      g: [
        [0, 1],
        [2, 0],
      ],
    });
  });

  test.each([
    "1;5;3\n4;2;6",
    ",1,2,3\n1,1,5,3\n2,4,2,6",
    ",3,2,1\n2,6,2,4\n1,3,5,1",
    "x/y,1,2,3\n1,1,5,3\n2,4,2,6",
    "city,a,b,c\nd,1,5,3\ne,4,2,6",
    "city,x,y,z\nd,1,5,3\ne,4,2,6",
    ",x,y,z\nx,1,5,3\ny,4,2,6",
    "x,y,z\n1,5,3\n4,2,6",
    "d,1,5,3\ne,4,2,6",
  ])("over numbers: %j", (text) => {
    expect(gridOf("param g[2][1..3]", text)).toEqual({ g: COST });
  });

  test("over numbers, has its columns in the order of its rows", () => {
    expect(gridOf("param g[2][2]", ",b,a\na,1,0\nb,0,2")).toEqual({
      g: [
        [0, 1],
        [2, 0],
      ],
    });
  });

  test("holds members, even those that label it", () => {
    const model = "enum C {r, b}; param g[C][C]";
    const g = [members("C", "r", "b"), members("C", "b", "b")];
    for (const text of ["r,b\nb,b", ",b,r\nr,b,r\nb,b,b", "times,b,r\nr,b,r\nb,b,b"])
      expect(gridOf(model, text)).toEqual({ g });
    for (const text of [
      "off,on,on\non,off,late",
      "who,mon,tue,wed\nana,off,on,on\nben,on,off,late",
      "ben,on,off,late\nana,off,on,on",
    ]) {
      expect(paramsOf(`${WHO}; ${DAY}; enum Shift; param shift[Who][Day]`, { "shift=a.csv": text })).toMatchObject({
        shift: [members("Shift", "off", "on", "on"), members("Shift", "on", "off", "late")],
      });
    }
  });

  test("of ticks, beside the columns of other params", () => {
    const model = `enum Who; ${DAY}; param g[Who][Day]; param most[Who]`;
    const text = "Name,Most,Mon,Tue,Wed,Phone\nana,2,x,,X,1\nben,3,,,,2";
    expect(read(model, { "g=a.csv": text })).toEqual({
      params: {
        Who: ["ana", "ben"],
        g: [
          [true, false, true],
          [false, false, false],
        ],
        most: [2, 3],
      },
      warnings: ['a.csv: warning: the column "Phone" is not used'],
    });
    expect(() => read(model, text.replace("Name", "Who"))).toThrow("--data g=FILE");
  });

  test("leaves out its totals", () => {
    const { params, warnings } = read("enum Who; enum Day; param g[Who][Day]", {
      "g=a.csv": ",mon,tue,wed,Total\nana,1,5,3,9\nben,4,2,6,12\nTotal,5,7,9,21",
    });
    expect([params.g, warnings.length]).toEqual([COST, 2]);
  });

  test.each([
    [",mon,tue,wed\nana,1,?,3\nben,4,2,6", 'g.csv, row 2, column tue: "?" is not a number'],
    ["1,5,3\n4,2", "g.csv, row 2, column C: the cell is empty"],
    ["1,5\n4,2", "g.csv: `g[ana]` is declared with 3 items, but its value has 2"],
    [",mon,tue\nana,1,5\nben,4,2", "there is no value for `g[ana][wed]`"],
    [",mon,tue,wed,Mon\nana,1,5,3,1\nben,4,2,6,1", 'row 1, column E: "Mon" is listed twice'],
    [",mon,tue,wed\nana,1,5,3\nbne,4,2,6", 'row 3, column A: "bne" is not a member of `Who`; did you mean `ben`?'],
  ])("is refused: %j", (text, message) => {
    expect(() => gridOf(`${WHO}; ${DAY}; param g[Who][Day]`, text)).toThrow(message);
  });

  test("is refused where its first row may be labels or values", () => {
    expect(() => gridOf("enum Who; param g[Who][3]", "name,1,2,3\nana,1,5,3")).toThrow("may be labels or values");
    expect(() => gridOf("enum Who; param g[2][Who]", "week,ana\n1,5\n2,3")).toThrow("may be labels or values");
    expect(() => paramsOf("param km[2][2]", { "kms=a.csv": "1" })).toThrow("no param `kms`; did you mean `km`?");
  });
});

describe("a table of distances", () => {
  const MODEL = "enum Stop; param g[Stop][Stop]";
  const g = [
    [0, 1, 2],
    [1, 0, 3],
    [2, 3, 0],
  ];

  test.each<[string, string[]]>([
    [",a,b,c\na,,1,2\nb,1,,3\nc,2,3,", ["diagonal"]],
    ["From/To,a,b,c\na,-,1,2\nb,1,–,3\nc,2,3,-", ["diagonal"]],
    [",a,b,c\na,0\nb,1,0\nc,2,3,0", ["one way"]],
    ["km,a,b,c\na,,1,2\nb,,,3\nc,,,", ["diagonal", "one way"]],
    ["From,To,Distance\na,b,1\na,c,2\nb,c,3", ["diagonal", "one way"]],
    [",a,b,c,Remarks\na,0,1,2,checked\nb,1,0,3,\nc,2,3,0,", ["Remarks"]],
    ["c,b,a,\n2,1,0,a\n3,0,1,b\n0,3,2,c", []],
  ])("%j", (text, warnings) => {
    expect(read(MODEL, { "g=g.csv": text })).toEqual({
      params: { Stop: ["a", "b", "c"], g },
      warnings: warnings.map((warning) => expect.stringContaining(warning)),
    });
  });

  test("leads from `from` to `to`, wherever those columns stand", () => {
    expect(read(MODEL.replace(";", " {a, b};"), "to,road,from,g\nb,x,a,1\na,y,b,2").params.g).toEqual([
      [0, 1],
      [2, 0],
    ]);
  });

  test.each([
    [",a,b,c\na,,1,2\nb,1,,\nc,2,3,", "row 3, column c: the cell is empty"],
    [",a,b,c\na,0,1,2\nb,1,,3\nc,2,3,0", "row 3, column b: the cell is empty"],
    [",a,b,c\na,0\nb,1,0\nc,?,3,0", 'row 4, column a: "?" is not a number'],
    ["from,to,g\na,b,1\na,c,2", "there is no value for `g[b][c]`"],
  ])("has no other gap: %j", (text, message) => {
    expect(() => read(MODEL, { "g=g.csv": text })).toThrow(message);
  });
});

describe("a list", () => {
  test.each([
    "1\n5\n3",
    "1,5,3",
    "tue,5\nmon,1\nwed,3",
    "wed,tue,mon\n3,5,1",
    "day,need\nwed,3\nmon,1\ntue,5",
    "G\n1\n5\n3",
  ])("%j", (text) => {
    expect(gridOf(`${DAY}; param g[Day]`, text)).toEqual({ g: [1, 5, 3] });
  });

  test("gives the members, and takes no faulty row for a header in silence", () => {
    expect(gridOf("enum Who; param g[Who]", "ana,1\nben,2")).toEqual({ Who: ["ana", "ben"], g: [1, 2] });
    expect(read("enum Who; param g[Who]", { "g=a.csv": "ana,?\nben,2" }).warnings).toEqual([
      expect.stringContaining("row 1: warning: the row is taken for a header"),
    ]);
    expect(() => gridOf("param g[3]", "1,5\n2,5\n3,5")).toThrow("there are 2 columns");
  });

  test("of rows fills a param with no dimensions", () => {
    const model = `${WHO}; ${DAY}; param g`;
    const g = [
      ['Who."ben"', 'Day."mon"', 2],
      ['Who."ana"', 'Day."wed"', 1.5],
    ];
    for (const header of ["", "who,day,weight\n"])
      expect(gridOf(model, `${header}Ben,mon,2\nana,wed,1.5`)).toEqual({ g });
    expect(read(model, { "g=g.csv": "who,day,weight,why\nBen,mon,2,dentist\nana,wed,1.5," })).toEqual({
      params: { g },
      warnings: [expect.stringContaining('"why"')],
    });
    const later = { "g=g.csv": "n,wanted\n1,late", "shift=s.csv": "shift\nlate" };
    expect(read("enum Shift; param shift[1]; param g", later).params.g).toEqual([[1, 'Shift."late"']]);
    expect(gridOf(model, "who,day\n")).toEqual({ g: [] });
    expect(gridOf(model, "3,,\n1,1,2")).toEqual({ g: [[3], [1, 1, 2]] });
    expect(gridOf(model, "1\n2")).toEqual({ g: [1, 2] });
    expect(() => gridOf(model, "who,day\nana,mon\nben,thu")).toThrow(
      'row 3, column day: "thu" is not a member of `Day`',
    );
    expect(() => gridOf(model, "3\n1,1e16")).toThrow("row 2, column B");
  });
});
