import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { drawSvg, drawText, type Square } from "../../src/squares/index.js";
import { ANSWER, EXAMPLE, triples } from "./boards.js";

test("the example is drawn as the documentation shows it", () => {
  const read = (name: string): string => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
  expect(read("squares.md")).toContain(drawText(EXAMPLE, { squares: ANSWER }));
  expect(read("squares-7x7.svg").trimEnd()).toBe(drawSvg(EXAMPLE, { squares: ANSWER }));
});

test("squares that cross have different lines", () => {
  expect(
    drawText({ rows: 4, cols: 4, clues: triples("(1,1,0) (4,4,0)") }, { squares: triples("(1,1,2) (2,2,2)") }),
  ).toBe(
    [
      "   1   2   3   4",
      "1  0───────┐   ·",
      "   │       │",
      "2  │   ╔═══│═══╗",
      "   │   ║   │   ║",
      "3  └───║───┘   ║",
      "       ║       ║",
      "4  ·   ╚═══════0",
    ].join("\n"),
  );
});

test("six squares that all cross each get their own colour and dashes", () => {
  const squares = Array.from({ length: 6 }, (_, index): Square => [index + 1, index + 1, 6]);
  const svg = drawSvg({ rows: 12, cols: 12, clues: [] }, { squares });
  const pens = [...svg.matchAll(/stroke="([^"]+)" stroke-dasharray="([^"]+)"/g)];
  for (const group of [1, 2]) expect(new Set(pens.map((pen) => pen[group])).size).toBe(6);
});

test("colour adds nothing but escape codes", () => {
  const colored = drawText(EXAMPLE, { squares: ANSWER, color: true });
  expect(colored).toContain("\u001b[");
  expect(stripVTControlCharacters(colored)).toBe(drawText(EXAMPLE, { squares: ANSWER }));
});

test("a 32×32 board fits a terminal, and longer numbers get room", () => {
  const lines = drawText({ rows: 32, cols: 32, clues: [[1, 1, 9]] }).split("\n");
  expect(lines).toHaveLength(33);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(drawText({ rows: 32, cols: 32, clues: triples("(1,1,10) (1,2,11)") })).toContain(" 1  10 11 ·");
});

test("only what lies on the board, and only numbers, can be drawn", () => {
  for (const draw of [drawText, drawSvg]) {
    expect(() => draw(EXAMPLE, { squares: [[6, 6, 2]] })).toThrow("(6,6,2) does not fit the 7×7 board");
    expect(() => draw({ ...EXAMPLE, clues: [[1, 1, "<b>" as never]] })).toThrow("three whole numbers");
  }
});
