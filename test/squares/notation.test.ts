import { describe, expect, test } from "vitest";
import { formatAnswer, formatPuzzle, parseAnswer, parsePuzzle } from "../../src/squares/index.js";
import { ANSWER, ANSWER_TEXT, EXAMPLE, EXAMPLE_TEXT, seeded, smallPuzzle } from "./boards.js";

const CLUES = "(3,3,0), (3,5,0), (4,4,1), (5,1,0), (6,6,3)";
const ARRAYS = JSON.stringify(EXAMPLE.clues);
const GRID =
  ". . . . . . .\n. . . . . . .\n. . 0 . 0 . .\n. . . 1 . . .\n0 . . . . . .\n. . . . . 3 .\n. . . . . . .\n";

describe("puzzles", () => {
  test.each(
    Object.entries({
      "three lines": `7.\n7.\n[${CLUES}].\n`,
      "a byte order mark, CRLF and spaces": `\ufeff7. \r\n7.\r\n\r\n[ ${CLUES.replaceAll(",", ", ")} ] .\r\n\r\n`,
      "commas and no full stop": `7, 7, [${CLUES}]`,
      "the size as a pair": `(7,7)\n[${CLUES}]`,
      "a times sign and no list brackets": `7 × 7\n${CLUES}`,
      "an x and a trailing comma": `7x7 [${CLUES},]`,
      "terms and comments": `% issue 8/2001\n7. 7. /* (1,1,1)\n*/ [${CLUES.replaceAll("(", "box(")}]. # done`,
      "one Prolog term": `puzzle(7, 7, [${CLUES}]).`,
      Haskell: `-- example 1\n{- 9 9 -}\nPuzzle 7 7\n\t[${CLUES}]`,
      "a title with numbers": `Puzzle 12, page 3\n\n7.\n7.\n[${CLUES}].`,
      "labelled sides": `rows = 7\ncols = 7\nclues = [${CLUES}]`,
      "full-width punctuation": `７. 7. [${CLUES.replaceAll("(", "（").replaceAll(")", "）").replaceAll(",", "，")}]。`,
      "a clue on each line": `7 7\n${EXAMPLE.clues.map((clue) => clue.join(" ")).join("\n")}`,
      "nested arrays": `[7, 7, ${ARRAYS}]`,
      JSON: `{"name": "“first”", "clues": ${ARRAYS}, "cols": 7, "rows": 7}`,
      "JSON inside an object": `\ufeff${JSON.stringify({ status: "complete", puzzle: EXAMPLE }, null, 2)}`,
      "Markdown fences": ["```json", JSON.stringify(EXAMPLE), "```"].join("\n"),
      "a grid": GRID,
      "a grid without spaces": GRID.replaceAll(" ", ""),
      "a grid below a title and its size": `Puzzle 1\n=====\n7x7\n${GRID.replaceAll(".", "_")}`,
    }),
  )("are read with %s", (_, text) => {
    expect(parsePuzzle(text)).toEqual(EXAMPLE);
  });

  test("rows come first, unless the sides are labelled otherwise", () => {
    expect(parsePuzzle("3. 9. [].")).toEqual({ rows: 3, cols: 9, clues: [] });
    expect(parsePuzzle("width 9, height 3 []")).toEqual({ rows: 3, cols: 9, clues: [] });
    expect(parsePuzzle(". 12 .\n. . .")).toEqual({ rows: 2, cols: 3, clues: [[1, 2, 12]] });
  });

  test.each([
    ["", /^p:1:1: the puzzle is empty/],
    ["% only a comment", /^p:1:1: the puzzle is empty/],
    ["7. 7. [(3,3,0), (8,5,0)].", /^p:1:17: the clue \(8,5,0\) is off the 7×7 board/],
    ["7. 7. [(0,0,1)].", /^p:1:8: .*count from 1/],
    ["7. 7.\n[(3,3,0), (3,3,1)].", /^p:2:11: the clues \(3,3,0\) and \(3,3,1\) are in the same cell/],
    ["7. 7. [(3,3,-1)].", /^p:1:8: .*negative/],
    ["7. 7. [(3,3,0), (3,5)].", /^p:1:21: expected the three whole numbers of a clue/],
    ["7. 7. [(3,3,0,1)].", /^p:1:15: expected "\)"/],
    ["7. 7. [(3,3,0.5)].", /^p:1:14: expected "\)"/],
    ["7. 7. [(3,3,0),\n", /^p:1:16: expected a clue .* or "\]", but reached the end/],
    ["7. 7. [(3,3,99999999999999999999)].", /^p:1:13: this number is too large/],
    ["7. 100000. [(1,1,0)].", /^p:1:4: a board has from 1 to 512 columns/],
    ["[(1,1,0)].", /^p:1:1: expected the numbers of rows and columns.*found 0 numbers/],
    ["7.\n7.\n5.\n[(1,1,0)].", /^p:1:1: .*found 3 numbers/],
    ["Puzzle 3\n7.\n[(1,1,0)].", /^p:2:1: .*found 1 number below the title/],
    ["7. 7.", /^p:1:6: expected a list of clues/],
    ["7. 7. [(1,1,0)].\n7. 7. [(2,2,0)].", /^p:2:1: .*a file holds one puzzle/],
    ["7. 7. /* [(1,1,0)].", /^p:1:7: this comment is never closed/],
    ["7 7\n1 1 0\n2 2", /^p:3:1: expected a clue .* on a line/],
    [". . .\n. 0\n. . .", /^p:2:1: .*the first has 3 cells and this one 2/],
    [". O .\n. . .\n. . .", /^p:1:3: expected a number, or "." for an empty cell, but found "O"/],
    ['{"rows": 7, "cols": 7, "clues": [[1,1,0],\n [9,1,0]]}', /^p:2:2: the clue \(9,1,0\) is off/],
    ['{"rows": 7, "clues": []}', /^p:1:1: a puzzle needs "cols"/],
    ['{"rows": 7, "cols": NaN}', /^p:1:21: this is not valid JSON: "NaN"/],
    ['{"rows": 7, "cols": 7, "clues": [[1,1,0],]}', /^p:1:41: this is not valid JSON: ","/],
    ['{"rows": 7, "cols": 7', /^p:1:22: this is not valid JSON/],
  ])("%j is refused", (text, message) => {
    expect(() => parsePuzzle(text, { file: "p" })).toThrow(message);
  });

  test("are written as they are read", () => {
    expect(formatPuzzle(EXAMPLE)).toBe(EXAMPLE_TEXT);
    for (let seed = 0; seed < 50; seed++)
      expect(parsePuzzle(formatPuzzle(smallPuzzle(seed)))).toEqual(smallPuzzle(seed));
  });

  test("damaged text is read, or refused with a position, and never breaks the reader", () => {
    const random = seeded(1);
    const texts = [EXAMPLE_TEXT, GRID, JSON.stringify(EXAMPLE), JSON.stringify({ solution: ANSWER }), "7 7\n3 3 0\n"];
    const slips = [...'()[]{},.-_x07 \n"', ""];
    for (let trial = 0; trial < 10_000; trial++) {
      let text = texts[random(texts.length)];
      for (let edits = 1 + random(3); edits > 0; edits--) {
        const offset = random(text.length);
        text = text.slice(0, offset) + slips[random(slips.length)] + text.slice(offset + [0, 1, 4, 99][random(4)]);
      }
      for (const parse of [parsePuzzle, parseAnswer]) {
        try {
          parse(text);
        } catch (error) {
          expect((error as Error).message, text).toMatch(/^input:\d+:\d+: /);
        }
      }
    }
  });

  test("must be given as text", () => {
    expect(() => parsePuzzle(new Uint8Array(1) as never)).toThrow("parsePuzzle() needs a string");
  });
});

describe("answers", () => {
  test.each([
    ANSWER_TEXT,
    `Answer 1:\n${ANSWER_TEXT.replaceAll("(", "sqr(")}.`,
    ANSWER_TEXT.slice(1, -1),
    JSON.stringify(ANSWER),
    `${JSON.stringify({ solution: ANSWER })}\n{"status":"satisfied"}\n`,
    ANSWER.map((square) => square.join(",")).join("\r\n"),
  ])("%j is read", (text) => {
    expect(parseAnswer(text)).toEqual(ANSWER);
  });

  test.each([
    ["", /^input:1:1: the answer is empty/],
    ["no idea", /expected a list of squares/],
    [EXAMPLE_TEXT, /^input:1:1: expected a list of squares/],
    ["[(1,1,2), (1,5)]", /^input:1:15: expected the three whole numbers of a square/],
    [`${ANSWER_TEXT}\n${ANSWER_TEXT}`, /^input:2:1: .*one answer/],
    ['{"solution": [[1,1,2], [1,5]]}', /^input:1:24: a square is three whole numbers/],
    ['{"status": "unsatisfiable"}', /needs "solution"/],
  ])("%j is refused", (text, message) => {
    expect(() => parseAnswer(text)).toThrow(message);
  });

  test("are written in the riddle's notation", () => {
    expect(formatAnswer(ANSWER)).toBe(ANSWER_TEXT);
    expect(parseAnswer(formatAnswer([]))).toEqual([]);
  });
});
