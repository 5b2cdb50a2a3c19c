// The formats of the Squares page's links and saved games.
import { expect, test } from "vitest";
import { readLink, writeLink } from "../../web/squares/storage/link.js";
import { readSaved, writeSaved } from "../../web/squares/storage/saved.js";
import { FormatError } from "../../web/squares/storage/validate.js";
import { LINK, NAMED_LINK, SAVED } from "./squares-page.js";

const POSITION = {
  puzzle: {
    rows: 7,
    cols: 7,
    clues: [
      [2, 2, 0],
      [2, 4, 0],
      [3, 1, 2],
      [4, 3, 1],
      [5, 2, 0],
    ],
  },
  squares: [[1, 3, 3]],
};

test("a link of version 1 is read and written", () => {
  expect(readLink(`https://example.org/play/${LINK}\n`)).toEqual(POSITION);
  expect(writeLink(POSITION)).toBe(LINK);
  const blank = { puzzle: { rows: 1, cols: 512, clues: [] }, squares: [] };
  expect(readLink(writeLink(blank))).toEqual(blank);
});

test("a link of version 1 may carry a name", () => {
  const named = { ...POSITION, title: "Cats & dogs #2" };
  expect(readLink(NAMED_LINK)).toEqual(named);
  expect(writeLink(named)).toBe(NAMED_LINK);
});

test.each([
  `${LINK}.`,
  `(see ${LINK}), and tell me`,
  `${LINK}%20have%20fun`,
  `${LINK}thanks`,
  `<${LINK}>\n\nor #/squares?v=1&size=2x2&clues=&sum=0`,
  `${LINK.slice(0, 35)}\r\n  ${LINK.slice(35)}`,
  LINK.replaceAll("&", "&amp;"),
])("a link is read out of the message %j", (message) => {
  expect(readLink(message)).toEqual(POSITION);
});

test("a link that is cut short, or has any one character changed, is refused", () => {
  for (let index = LINK.indexOf("?") + 1; index < LINK.length; index++) {
    const [start, end] = [LINK.slice(0, index), LINK.slice(index + 1)];
    expect(() => readLink(start), start).toThrow(FormatError);
    expect(() => readLink(`${start}${LINK[index] === "3" ? 4 : 3}${end}`), start).toThrow(FormatError);
  }
});

test("a saved game of version 1 is read and written", () => {
  const saved = readSaved("a", SAVED);
  const game = { id: "a", title: "Medium, seed 20", mode: "play", isOwn: false, ...POSITION };
  expect(saved).toEqual({ game, savedAt: 1767225600000 });
  expect(JSON.parse(writeSaved(saved))).toEqual(JSON.parse(SAVED));
});

test.each([
  [{ version: 2 }, "needs a newer version"],
  [{ version: undefined }, "no format version"],
  [{ mode: "watch" }, "a field is missing"],
  [{ title: {} }, "a field is missing"],
  [{ puzzle: null }, "a puzzle is an object"],
  [{ puzzle: { ...POSITION.puzzle, rows: 1e9 } }, "from 1 to 512 rows"],
  [{ squares: undefined }, "an array of squares"],
  [{ squares: [[2, 2, 1e9]] }, "leaves the 7×7 board"],
  [{ squares: [[6, 6, 1]] }, "belongs to no clue"],
])("a saved game with %j is refused", (change, message) => {
  const read = () => readSaved("a", JSON.stringify({ ...JSON.parse(SAVED), ...change }));
  expect(read).toThrow(FormatError);
  expect(read).toThrow(message);
});

test.each(["", "null", "7", "[]", SAVED.slice(0, 90)])("the text %j is no saved game", (text) => {
  expect(() => readSaved("a", text)).toThrow(FormatError);
});
