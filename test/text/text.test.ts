import { describe, expect, test } from "vitest";
import { decodeText, MOST_INPUT } from "../../src/text/decode.js";
import { errorAt } from "../../src/text/errors.js";
import { normalizeCharacter, normalizeText } from "../../src/text/normalize.js";
import { Locator } from "../../src/text/position.js";

describe("decodeText", () => {
  const text = "鸡 ≤ 𝑥";

  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a BOM", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("reads %s", (_, bytes) => {
    expect(decodeText(bytes)).toBe(text);
  });

  test("names the first byte that it cannot read", () => {
    expect(() => decodeText(Buffer.from("a\ncafé", "latin1"), "f")).toThrow(/^f:2:4: .*save the file as UTF-8/);
    expect(() => decodeText(Buffer.from("var", "utf16le"))).toThrow(/without a byte order mark/);
  });

  test("refuses more than 256 MB", () => {
    expect(() => decodeText(new Uint8Array(MOST_INPUT + 1))).toThrow(/256 MB/);
  });
});

test("lookalikes become plain, one for one", () => {
  expect(normalizeText("（１\u00a0−\u3000２）×鸡。“𝑥”")).toBe('(1 - 2)*鸡."𝑥"');
  expect(normalizeCharacter("𝑥")).toBe("𝑥");
});

test("a locator counts each kind of line break once, forwards or back", () => {
  const locator = new Locator("\ufeffa\r\nb\rc\n𝑥d");
  expect(locator.locate(10)).toEqual({ line: 4, column: 2 });
  expect(locator.locate(1)).toEqual({ line: 1, column: 1 });
});

describe("errorAt", () => {
  test("puts the caret under tabs and wide characters", () => {
    const error = errorAt({ name: "f", text: "one\r\n\t鸡 = 3\r\n" }, 8, "wrong");
    expect(error).toMatchObject({ name: "ParseError", file: "f", line: 2, column: 4 });
    expect(error.message).toBe("f:2:4: wrong\n  \t鸡 = 3\n  \t   ^");
  });

  test("abridges a long line", () => {
    const text = `${"a".repeat(5000)}!${"b".repeat(5000)}`;
    const [, line, caret] = errorAt({ name: "f", text }, 5000, "wrong").message.split("\n");
    expect(line).toMatch(/^ {2}\.{3}a{70}!b{69}\.{3}$/);
    expect(caret.indexOf("^")).toBe(line.indexOf("!"));
  });

  test("passes no control character to the terminal", () => {
    expect(errorAt({ name: "f", text: "a\u001b[2J" }, 1, "found \u001b").message).not.toContain("\u001b");
  });
});
