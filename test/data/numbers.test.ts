import fc from "fast-check";
import { expect, test } from "vitest";
import type { DataOptions } from "../../src/data/index.js";
import { paramsOf, read } from "./helpers.js";

const MODEL = "param w = [0]";

function column(cells: readonly string[], separator = "\t"): string {
  return `w${separator}\n${cells.map((cell) => `"${cell}"${separator}\n`).join("")}`;
}

function numbersOf(cells: readonly string[], options?: DataOptions) {
  return paramsOf(MODEL, column(cells), options).w;
}

test.each<[string[], number[]]>([
  [
    ["007", "+3", "−4", "-0", "１２"],
    [7, 3, -4, 0, 12],
  ],
  [
    [".5", "12.", "1.5E+03", "25e-2"],
    [0.5, 12, 1500, 0.25],
  ],
  [
    ["12.5%", "0", "0.5", "-200 %"],
    [0.125, 0, 0.5, -2],
  ],
  [
    ["(8.25)", "$(4.50)", "($4)", "8.25-", " $-   "],
    [-8.25, -4.5, -4, -8.25, 0],
  ],
  [
    ["CHF 1’129.90", "-3 CHF"],
    [1129.9, -3],
  ],
  [
    ["129,90 kr.", "kr. 5", "kr. -2"],
    [129.9, 5, -2],
  ],
  [["R$ 1.129,90"], [1129.9]],
  [
    ["$1,234.50", "-$3", "$ -4"],
    [1234.5, -3, -4],
  ],
  [
    ["1.234,5 €", "1\u202f234,5 €"],
    [1234.5, 1234.5],
  ],
  [
    ["1'234", "1 234", "12,34,567"],
    [1234, 1234, 1234567],
  ],
  [
    ["1,234", "2.5"],
    [1234, 2.5],
  ],
  [
    ["1,234", "2,5"],
    [1.234, 2.5],
  ],
  [
    ["1.234", "0.125"],
    [1.234, 0.125],
  ],
  [
    ["1.234", "1.000.000"],
    [1234, 1000000],
  ],
  [
    ["9007199254740991", "1.50000000000000000"],
    [2 ** 53 - 1, 1.5],
  ],
])("%j", (cells, numbers) => {
  expect(numbersOf(cells)).toEqual(numbers);
});

test.each<[string[], string]>([
  [["1", "1,234"], 'row 3, column w: "1,234" is 1234 with a decimal point, and 1.234 with a decimal comma'],
  [["1.234"], "--decimal-mark"],
  [["2.5", "2,5"], '"2,5" is not a number with a decimal point, as "2.5" has (a.csv, row 2'],
  [["$1", "€2"], "is in €, but an earlier cell is in $"],
  [["10%", "20"], '"20" stands among percentages'],
  [["9:30"], "give a time as a number"],
  [["2024-03-01"], "give a date as a number"],
  [["4 kg"], "a unit belongs in the heading"],
  [["9007199254740993"], "too many digits"],
  [["1.00000000000000001"], "too many digits"],
  [["1e-999"], "too many digits"],
  ...[
    "1,23,4",
    "1.2.3",
    "12 5",
    "1/2",
    "0x10",
    "NaN",
    "4 kg",
    "--1",
    ".",
    "9:30",
    "(1",
    "-(1)",
    "-1-",
    "%1",
    "$1€",
    "4k",
    "TOP10",
    "-",
  ].map((cell): [string[], string] => [["1", cell], "is not a number"]),
])("%j is refused", (cells, message) => {
  expect(() => numbersOf(cells)).toThrow(message);
});

test("the caller may state the mark", () => {
  expect(numbersOf(["1,234", "1.234"], { decimalMark: "point" })).toEqual([1234, 1.234]);
  expect(numbersOf(["1,234", "1.234"], { decimalMark: "comma" })).toEqual([1.234, 1234]);
});

test.each([
  [",", "1.234", "1,234"],
  [";", "1,234", "1.234"],
])("between %s, %s is a decimal with a warning, and %s is refused", (separator, usual, other) => {
  expect(read(MODEL, column([usual, usual], separator))).toEqual({
    params: { w: [1.234, 1.234] },
    warnings: [expect.stringContaining("--decimal-mark")],
  });
  expect(() => read(MODEL, column([other], separator))).toThrow("no other cell settles it");
  expect(() => read(MODEL, column([usual, other], separator))).toThrow("--decimal-mark");
});

test("between commas, $1,200 is in thousands, with a warning", () => {
  expect(read(MODEL, column(["$1,200"], ","))).toEqual({
    params: { w: [1200] },
    warnings: [expect.stringContaining("--decimal-mark")],
  });
  expect(() => read(MODEL, column(["$1,200"], ";"))).toThrow("no other cell settles it");
});

test("what a locale prints is read back, or said to be open", () => {
  const formats = ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE"].map((locale) => new Intl.NumberFormat(locale));
  const number = fc
    .tuple(fc.integer({ min: -9_999_999, max: 9_999_999 }), fc.constantFrom(1, 10, 1000))
    .map(([digits, scale]) => digits / scale);
  fc.assert(
    fc.property(fc.array(number, { minLength: 1, maxLength: 3 }), fc.constantFrom(...formats), (numbers, format) => {
      const cells = numbers.map((value) => format.format(value));
      const isOpen = (cell: string) => /^\D?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
      if (cells.some(isOpen) && cells.every((cell) => isOpen(cell) || !/[.,]/.test(cell))) {
        expect(() => numbersOf(cells)).toThrow("no other cell settles it");
      } else expect(numbersOf(cells)).toEqual(numbers);
    }),
    { seed: 1, numRuns: 300 },
  );
});
