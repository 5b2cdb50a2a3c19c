import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { DataError, parseWithData } from "../../src/data/index.js";
import { ModelError, solve } from "../../src/index.js";
import { members, paramsOf, read } from "./helpers.js";

const PACK = "enum Item; param kg[Item]; param price[Item]";
const CLEAN = "item,kg,price\ntent,4,129.90\ncamp stove,2.5,45.50\nWürfel,2,5\n";
const PACKED = { Item: ["tent", "camp stove", "Würfel"], kg: [4, 2.5, 2], price: [129.9, 45.5, 5] };

describe("a table as it is saved", () => {
  test.each<[string, string | Uint8Array]>([
    ["clean", CLEAN],
    ["with a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["with mixed line ends", CLEAN.replace("\n", "\r\n").replace("90\n", "90\r")],
    ["in UTF-16, with tabs", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
    ["with semicolons and decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ",")],
    ["with commas and decimal commas", CLEAN.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
    ["under a title that names the enum", `Item,,\n\n"Packed; weighed",2024,\n${CLEAN}`],
    ["after the line that tells Excel the separator", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
    ["with empty rows and columns", `${CLEAN.replaceAll("\n", ",\n,,,\n  \n").replace(/^(?=\p{L})/gmu, ",")}`],
    ["padded", CLEAN.replaceAll(",", " , ").replace("camp stove", "camp\u00a0 stove")],
    ["quoted, with spaces between", CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", ")],
    ["with other capitals, and units", CLEAN.replace("item,kg,price", "ITEM,Kg,Price (€)")],
    ["with a stated separator that is no usual one", `sep=|\r\n${CLEAN.replaceAll(",", "|")}`],
    ["with marks after the headings", CLEAN.replace("item,kg,price", "Item:,ｋｇ（net）,Price €")],
    ["with invisible marks", CLEAN.replace("tent", "\u200etent\u200b")],
    ["with its header again", CLEAN.replace("camp", "item,kg,price\ncamp")],
    ["with separate accents", CLEAN.normalize("NFD")],
    ["with a line break in a cell", CLEAN.replace("camp stove", '"camp\r\nstove"')],
  ])("%s", (_, saved) => {
    expect(paramsOf(PACK, { "a.csv": saved })).toEqual(PACKED);
  });

  test("any text is a member, and comes back as it was", () => {
    const name = fc.string({ unit: fc.constantFrom(..."a1.,;\"\\=+[]'é“"), minLength: 1, maxLength: 6 });
    const names = fc.uniqueArray(fc.oneof(name, fc.constantFrom("__proto__", "true", "1..7", "kg")), {
      minLength: 1,
      maxLength: 4,
    });
    const model = "enum Item\nparam like[Item]\nvar pick in Item\nrequire pick == like[0]";
    fc.assert(
      fc.property(names, fc.constantFrom(",", ";", "\t"), (items, delimiter) => {
        const rows = items.map((item) => [item, `Item.${items.at(-1)}`]);
        const text = Papa.unparse([["item", "like"], ...rows], { delimiter });
        expect(solve(parseWithData(model, [{ file: "a.csv", text }])).solution).toEqual({ pick: items.at(-1) });
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("in another encoding, if that is named", () => {
    const western = Buffer.from(CLEAN.replace("129.90", "\x80129.90"), "latin1");
    expect(() => read(PACK, { "a.csv": western })).toThrow(
      /^a.csv, row 2: this is not UTF-8.*--encoding.*windows-1252/s,
    );
    for (const saved of [western, Buffer.from(`\ufeff${CLEAN}`), Buffer.from(`\ufeff${CLEAN}`, "utf16le")]) {
      expect(paramsOf(PACK, { "a.csv": saved }, { encoding: "windows-1252" })).toEqual(PACKED);
    }
    // These bytes are good UTF-8 too, for "ú".
    const chinese = Buffer.from("item\n\xc3\xba", "latin1");
    expect(paramsOf("enum Item", { "a.csv": chinese }, { encoding: "gbk" })).toEqual({ Item: ["煤"] });
    expect(() => read(PACK, { "a.csv": western }, { encoding: "euc-kr" })).toThrow("not euc-kr text");
    expect(() => read(PACK, CLEAN, { encoding: "ansi" })).toThrow("the name of an encoding");
  });
});

test("numbered rows that were sorted by another column draw a warning that says so", () => {
  const warningFor = (rows: string) => read("param need[1..3]", `day,need\n${rows}`).warnings.join();
  expect(warningFor("3,5\n1,6\n2,7")).toMatch(/"day" is not used, so the rows are read in the file's order/);
  for (const rows of ["1,5\n2,6\n3,7", "3,5\n1,6\n1,7"]) expect(warningFor(rows)).toMatch(/"day" is not used$/);
});

describe("rows that are no data", () => {
  test.each<[string, string, number[]]>([
    ["a total", `${CLEAN}Total,8.5,180.40`, [5]],
    ["a total that is out of date", `${CLEAN}Grand total:,1,1`, [5]],
    ["a total in more words", `${CLEAN}Total (3 items),,180.40`, [5]],
    ["a total with no label", `${CLEAN},8.5,180.40`, [5]],
    ["a total on top", CLEAN.replace("tent", "Total,8.5,180.40\ntent"), [2]],
    [
      "subtotals",
      `${CLEAN.replace("Würfel", "Camp total,6.5,175.40\nWürfel")}Sum,8.5,180.40\nAverage,2.8,60`,
      [4, 6, 7],
    ],
    ["notes", `${CLEAN}\nPrices include VAT,,\nThanks`, [6, 7]],
    ["units", CLEAN.replace("tent", ",kg,€\ntent"), [2]],
  ])("are left out, with a warning: %s", (_, text, rows) => {
    expect(read(PACK, text)).toEqual({
      params: PACKED,
      warnings: rows.map((row) => expect.stringMatching(`^a.csv, row ${row}: warning: .* left out$`)),
    });
  });

  test("are told from data that looks like them", () => {
    expect(paramsOf("enum Item {part, total}; param kg[Item]", "item,kg\npart,1\ntotal,2")).toEqual({ kg: [1, 2] });
    const names = ["Poor", "Average", "Total Recall", "Suma"];
    expect(paramsOf("enum Item; param kg[Item]", `item,kg\n${names.join(",2\n")},2`).Item).toEqual(names);
    expect(paramsOf("enum Item; enum Cover; param cover[Item]", "item,cover\na,part\nb,total").Item).toEqual([
      "a",
      "b",
    ]);
    expect(() => read(PACK, `${CLEAN}big red kettle`)).toThrow("row 5, column kg: the cell is empty");
  });

  test.each(["Average,2.8,60", "\nTotal hours:,7,1", "\nMax,4,129.90"])("%j is kept, with a warning", (row) => {
    expect(read(PACK, CLEAN + row).warnings).toEqual([expect.stringMatching(/row [56]: .*read as data/)]);
    expect(read(PACK, `${CLEAN}Max,4,1`).warnings).toEqual([]);
  });

  test("a last row that only adds up is kept, with a warning", () => {
    expect(read(PACK, `${CLEAN}Yhteensä,8.5,180.40`)).toMatchObject({
      params: { kg: [4, 2.5, 2, 8.5] },
      warnings: [expect.stringMatching(/row 5: .*read as data/)],
    });
  });
});

describe("settings", () => {
  const MODEL = "enum Fuel {diesel}; param budget; param fuel; param maxVans = 1";

  test("are a name and a value in each row", () => {
    expect(read(MODEL, "Setting;Value;Note\nBudget (€);1.200,50;a year\nFuel;Diesel\nMax van;2")).toEqual({
      params: { budget: 1200.5, fuel: members("Fuel", "diesel")[0] },
      warnings: ['a.csv, row 4: warning: the row "Max van" is not used; did you mean `maxVans`?'],
    });
  });

  test("are not a table whose second heading might be a value", () => {
    expect(read("param x", "x,y\n1,2\n3,4").params).toEqual({ x: [1, 3] });
  });

  test.each([
    ["budget,1\nfuel,", "row 2, column B: the cell is empty"],
    ["budget,1\nBudget,2", "row 2, column B: row 1 also names `budget`"],
    ["budget,1,200", 'row 1, column C: "200" is a second value'],
  ])("%j is refused", (text, message) => {
    expect(() => read(MODEL, text)).toThrow(message);
  });
});

describe("columns", () => {
  test("rows are matched with the members that the model lists", () => {
    const model = "enum Item {tent, campStove}; param maxLoad[Item]";
    expect(paramsOf(model, "Max load,Item\n2,Camp stove\n4,TENT")).toEqual({ maxLoad: [4, 2] });
    expect(paramsOf(model, "max_load\n2\n4")).toEqual({ maxLoad: [2, 4] });
  });

  test("hold truth values, ticks and members", () => {
    const model = "enum Who; enum Role {cook, head_chef}; param a[Who]; param b[Who]; param job[Who]; param boss[Who]";
    expect(paramsOf(model, "who,a,b,job,boss\nAna,Yes,x,Head chef,ben\nBen,FALSE,,cook,Ben")).toEqual({
      Who: ["Ana", "Ben"],
      a: [true, false],
      b: [true, false],
      job: members("Role", "head_chef", "cook"),
      boss: members("Who", "Ben", "Ben"),
    });
  });

  test("one that is named like a param and an enum gives both, even in numbers", () => {
    expect(
      paramsOf("enum Who; enum Room; param room[Who]; param beds[Room]", "who,room,beds\na,12,2\nb,7,1\nc,12,2"),
    ).toEqual({
      Who: ["a", "b", "c"],
      Room: ["12", "7"],
      room: members("Room", "12", "7", "12"),
      beds: [2, 1],
    });
  });

  test("fill params with no enum, and single values", () => {
    expect(paramsOf("param w[1..2]; param v; param most = 9", "w,v,most\n1,3,7\n2,4,")).toEqual({
      w: [1, 2],
      v: [3, 4],
      most: 7,
    });
    expect(paramsOf("param n; param coins = [1, 2]", "n,coins\n5,3")).toEqual({ n: 5, coins: [3] });
    expect(paramsOf("param w[2]", "w\n2,5\n3")).toEqual({ w: [2.5, 3] });
  });

  test("a param over some of an enum's members is matched by name", () => {
    const model = "enum Day {mon, tue, wed}; param need[tue..wed]";
    expect(paramsOf(model, "day,need\nwed,2\ntue,1")).toEqual({ need: { tue: 1, wed: 2 } });
    expect(() => read(model, "day,need\nmon,2\ntue,1")).toThrow(/^a.csv, row 2, column need: .*"mon"/);
  });

  test("two keys fill a param of two dimensions", () => {
    const model = "enum Who; enum Day {mon, tue}; param wish[Who][Day]; param most[Who]";
    const text = "day,who,wish,most\ntue,ana,2,5\nmon,ben,3,6\nmon,Ana,1,5\ntue,ben,4,6";
    expect(paramsOf(model, text)).toEqual({
      Who: ["ana", "ben"],
      wish: [
        [1, 2],
        [3, 4],
      ],
      most: [5, 6],
    });
    expect(() => read(model, `${text}\ntue,ben,9,6`)).toThrow(
      'row 6, column wish: `wish[ben][tue]` is already "4" (a.csv, row 5',
    );
    expect(() => read(model, `${text}\ntue,chi,9,6`)).toThrow("column wish: there is no value for `wish[chi][mon]`");
    expect(paramsOf("enum Stop; param km[Stop][Stop]", "from,to,km\na,a,0\na,b,1\nb,a,2\nb,b,0").km).toEqual([
      [0, 1],
      [2, 0],
    ]);
  });

  test("the only column that names nothing is the key", () => {
    expect(read(PACK, CLEAN.replace("item", "Name"))).toEqual({
      params: PACKED,
      warnings: [expect.stringContaining("taken for `Item`")],
    });
  });

  test("among several that name nothing, the key is the one of members, or the one of names", () => {
    expect(read("enum Who; param kg[Who]", "No,Name,kg\n1,ana,4").params).toEqual({ Who: ["ana"], kg: [4] });
    expect(read("enum Who {a, b}; param kg[Who]", "Name,Id,kg\nBen,b,4\nAna,a,5").params).toEqual({ kg: [5, 4] });
  });

  test("a number that its comma has split draws a warning", () => {
    expect(read(PACK, "item,kg,price,note\ntent,4,1,299.90\nlamp,2,45,new").warnings[1]).toMatch(
      'row 2, column price: warning: "1" and "299.90" may be one number',
    );
  });

  test("an unused one draws a warning, with the nearest name", () => {
    expect(read("enum Item; param kg[Item]; param price = 0", "item,kg,prise,\ntent,4,1,2").warnings).toEqual([
      'a.csv: warning: the column "prise" is not used; did you mean `price`?',
      "a.csv: warning: the column D is not used",
    ]);
    expect(read("param price = 0; param kg", "kg,Unit price\n1,2").warnings[0]).toMatch("did you mean `price`?");
    expect(read("enum Day; param leave = []", { "in/leave.csv": "day\nmon" }).warnings).toContainEqual(
      expect.stringContaining("write `--data leave=in/leave.csv`"),
    );
  });
});

describe("faults", () => {
  test.each<[string, string | RegExp]>([
    [CLEAN.replace("2.5", "n/a"), 'a.csv, row 3, column kg: "n/a" is not a number'],
    [`Packing\n\n${CLEAN.replace(",4,", ",1+3,")}`, 'a.csv, row 4, column kg: "1+3" is not a number'],
    [CLEAN.replace("2.5", "no"), 'row 3, column kg: "no" is not a number'],
    [CLEAN.replace("2.5", ""), "row 3, column kg: the cell is empty"],
    [CLEAN.replace(",45.50", ""), "row 3, column price: the cell is empty"],
    [CLEAN.replace("2.5", "1e16"), /row 3, column kg: .*2\^53/],
    [CLEAN.replace("129.90", "1,129.90"), "row 2: the row has 4 cells, but the header has 3"],
    [CLEAN.replace("camp", '"camp'), "row 3: the quotes do not match"],
    [CLEAN.replace("tent", ""), "row 2, column item: the cell is empty"],
    [CLEAN.replace("tent", "\u001b[1mtent"), "row 2, column item: the cell holds"],
    [`${CLEAN}tent,1,1`, 'row 5, column item: "tent" is listed twice; it is also at a.csv, row 2'],
    ["item,kg,price,KG\ntent,1,2,3", "the columns B and D both name `kg`"],
    ["item,kg\ntent,1", "a.csv: the param `price` has no value"],
    ["code,shop,kg,price\ntent,a,1,2", "column kg: `kg` has a value for each `Item`"],
    ["thing,kgs\ntent,1", "no heading names a param or an enum of the model; did you mean `kg`?"],
    ["item,kg,price\n", "there are no rows"],
    [" \n,,\n", "the file is empty"],
    ["\n".repeat(2_000_001), "the limit is 2,000,000 rows"],
  ])("%# is refused", (text, message) => {
    expect(() => read(PACK, text)).toThrow(message);
  });

  test("a grid given as a table is pointed to the param that its file is named like", () => {
    const grids = "param free[2][2]; param need[2][2]";
    expect(() => read(grids, { "sheets/Need.csv": "1,2\n3,4" })).toThrow("`--data need=sheets/Need.csv`");
    expect(() => read(grids, { "week.csv": "1,2\n3,4" })).toThrow("`--data NAME=week.csv`");
  });

  test("a label or a value that is no member", () => {
    const model = "enum Day {monday, tuesday}; param next[Day]";
    expect(() => read(model, "day,next\nmonday,tuesday\ntusday,monday")).toThrow(
      /row 3, column day: .*did you mean `tuesday`/,
    );
    expect(() => read(model, "day,next\nmonday,tuesday\ntuesday,mondy")).toThrow(
      /row 3, column next: .*did you mean `monday`/,
    );
    expect(() => read(model, "day,next\nmonday,tuesday")).toThrow("there is no value for `next[tuesday]`");
  });

  test("yes and no are not guessed to be members, or truth values", () => {
    const model = "enum Vote {yes, no}; param said[2]";
    expect(() => read(model, "said\nyes\nno")).toThrow("may be a truth value or a member of `Vote`");
    expect(paramsOf(model, "said\nVote.yes\nno")).toEqual({ said: members("Vote", "yes", "no") });
  });

  test("an error carries its place", () => {
    const attempt = () => parseWithData("param w[2]", [{ file: "w.csv", text: "W\n1\n?" }]);
    expect(attempt).toThrow(expect.objectContaining({ name: "DataError", file: "w.csv", row: 3, column: "W" }));
    expect(DataError.prototype).toBeInstanceOf(ModelError);
  });

  test("a workbook, and arguments of the wrong kind", () => {
    expect(() => read(PACK, { "a.xlsx": Uint8Array.of(80, 75, 3, 4, 0) })).toThrow('save the sheet as "CSV UTF-8"');
    expect(() => parseWithData("param n", ["a.csv"] as never)).toThrow(/a data file is .*got "a.csv"/);
    expect(() => parseWithData("param n", [], { decimalMark: "," as never })).toThrow('"point" or "comma"');
  });
});

describe("several files", () => {
  test("may list an enum in different orders", () => {
    expect(paramsOf(PACK, { "a.csv": "item,kg\na,1\nb,2", "b.csv": "item;price\nb;4\na;3" })).toEqual({
      Item: ["a", "b"],
      kg: [1, 2],
      price: [3, 4],
    });
  });

  test("must agree on its members", () => {
    const withPrices = (text: string) => () => read(PACK, { "a.csv": "item,kg\na,1\nb,2", "b.csv": text });
    expect(withPrices("item,price\na,3\nb,4\nc,5")).toThrow(
      'b.csv, row 4, column item: "c" is not a member of `Item`, as a.csv gives it',
    );
    expect(withPrices("item,price\na,3")).toThrow("b.csv, column price: there is no value for `price[b]`");
  });

  test("the last to give a param wins, with a warning, and the caller wins over all", () => {
    const files = { "a.csv": CLEAN, "b.json": { kg: [7, 8, 9] } };
    expect(read(PACK, files)).toEqual({
      params: { ...PACKED, kg: [7, 8, 9] },
      warnings: ["b.json, key kg: warning: this replaces the value of `kg` that a.csv gives"],
    });
    expect(paramsOf(PACK, "item,kg,price\na,?,1\nb,?,2", { params: { kg: [5, 6], Item: "b, a" } })).toEqual({
      Item: "b, a",
      kg: [5, 6],
      price: [2, 1],
    });
  });
});
