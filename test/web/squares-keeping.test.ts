// Keeping and sharing Squares in a real browser: no way of using the page loses a person's work.
import { describe, expect, test } from "vitest";
import { drawSheet } from "../../src/squares/index.js";
import { HAS_NO_BROWSER, usePlayground } from "./browser.js";
import {
  board,
  boardName,
  click,
  downloaded,
  drag,
  drawn,
  FIRST,
  isOff,
  LINK,
  MEDIUM,
  paste,
  press,
  reopen,
  SAVED,
  see,
  shelved,
  tap,
} from "./squares-page.js";

describe.skipIf(HAS_NO_BROWSER)("the Squares page's games", () => {
  const playground = usePlayground();
  const open = () => playground.open("#/squares");
  const stored = (page) => page.evaluate(() => ({ ...localStorage }));
  const store = (page, text) =>
    page.evaluate((value) => {
      localStorage.setItem("unriddle.squares.game.old", value);
      sessionStorage.setItem("unriddle.squares.current", "old");
    }, text);

  test("a puzzle that was set stays whole after Clear the board, and after undoing all that was played on it", async () => {
    const page = await open();
    await click(page, "Set");
    await click(page, "Clear the board");
    await tap(page, [1, 1]);
    await tap(page, [7, 7]);
    await click(page, "Clear the board");
    await see(page, "“Your puzzle” is kept under Open.");
    expect(await isOff(page, "Undo")).toBe(true);
    await tap(page, [4, 4]);
    expect(await shelved(page)).toEqual(["The first puzzle", "Your puzzle", "Your puzzle 2"]);
    await reopen(page, "Your puzzle");
    await click(page, "Play");
    await drag(page, [1, 1], [2, 2]);
    await press(page, "Control+z Control+z Control+z");
    expect([await drawn(page), await boardName(page)]).toEqual([[], "7 by 7 board with 2 numbers"]);
    await click(page, "Set");
    await click(page, "Undo");
    expect(await boardName(page)).toBe("7 by 7 board with 1 number");
  });

  test("Undo stops at the start of a puzzle, and each puzzle keeps its own", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    await drag(page, [6, 6], [2, 2]);
    await paste(page, MEDIUM);
    await drag(page, [4, 3], [1, 6]);
    await press(page, "Control+z Control+z Control+z Control+z");
    await see(page, "7×7 · Pasted puzzle");
    expect([await drawn(page), await isOff(page, "Undo")]).toEqual([[], true]);
    await reopen(page, "The first puzzle");
    expect(await drawn(page)).toEqual(["1,1,2", "2,2,4"]);
    await click(page, "Set");
    await tap(page, [7, 7]);
    await press(page, "Control+z Control+z Control+z");
    await click(page, "Redo");
    await see(page, "Copy of The first puzzle");
    await reopen(page, "The first puzzle");
    await see(page, "2 of 5 squares");
    await click(page, "Set");
    await tap(page, [7, 7]);
    await click(page, "Go back");
    await click(page, "Undo");
    expect(await drawn(page)).toEqual(["1,1,2"]);
  });

  test("work survives a reload, two tabs on one game agree, and a change that one missed is kept", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    await page.reload();
    expect(await drawn(page)).toEqual(["1,1,2"]);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await drag(other, [6, 6], [2, 2]);
    await expect.poll(() => drawn(page)).toEqual(["1,1,2", "2,2,4"]);
    await other.close();
    // A page does not hear of what it stores itself, as a frozen one does not hear of others.
    await page.evaluate(() => {
      const key = `unriddle.squares.game.${localStorage["unriddle.squares.current"]}`;
      localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), squares: [[4, 4, 3]] });
    });
    await drag(page, [5, 1], [7, 3]);
    expect(await drawn(page)).toEqual(["1,1,2", "2,2,4", "5,1,2"]);
    await reopen(page, "The first puzzle, from another tab");
    expect(await drawn(page)).toEqual(["4,4,3"]);
  });

  test("a shared link opens elsewhere, and a reload keeps the work done since", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    await click(page, "Share");
    await page.getByLabel("Include the squares").check();
    await click(page, "Copy the link");
    await see(page, "Copied");
    const friend = await playground.open(await page.evaluate(() => navigator.clipboard.readText()));
    await drag(friend, [6, 6], [2, 2]);
    await friend.reload();
    expect(await drawn(friend)).toEqual(["1,1,2", "2,2,4"]);
  });

  test("a link sets work in progress aside, in this tab or another, and Back returns to it", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    const other = await page.context().newPage();
    await other.goto(LINK);
    expect(await drawn(other)).toEqual(["1,3,3"]);
    await other.close();
    await page.reload();
    expect(await drawn(page)).toEqual(["1,1,2"]);
    await page.goto(`${LINK}). Have fun!`);
    await see(page, "is kept under Open");
    await page.goBack();
    await expect.poll(() => drawn(page)).toEqual(["1,1,2"]);
    await page.goForward();
    await see(page, "Shared puzzle");
    await page.reload();
    expect(await drawn(page)).toEqual(["1,3,3"]);
    await click(page, "Open");
    await click(page, "Delete The first puzzle");
    await click(page, "Restore The first puzzle");
    await press(page, "Escape");
    await paste(page, FIRST);
    expect(await drawn(page)).toEqual(["1,1,2"]);
  });

  test("a damaged link gets a message and changes nothing", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    const before = await stored(page);
    await page.goto(LINK.slice(0, 40));
    await see(page, "This link is damaged");
    expect([await drawn(page), await stored(page)]).toEqual([["1,1,2"], before]);
    await page.goto(LINK.replace("v=1", "v=2"));
    await page.reload();
    await see(page, "This link needs a newer version");
    expect(await drawn(page)).toEqual(["1,1,2"]);
  });

  test("opens a saved game and renames it, and its name stays text", async () => {
    const page = await open();
    await board(page).waitFor();
    await store(page, SAVED.replace("Medium", "<img src=x>"));
    await page.reload();
    await see(page, "<img src=x>, seed 20");
    expect(await drawn(page)).toEqual(["1,3,3"]);
    await click(page, "Share");
    expect(await downloaded(page, "Sheet to print")).toContain("&#60;img src=x&#62;");
    await click(page, "Close");

    const name = '</title><b>"猫" & #1';
    await click(page, "Rename");
    await page.getByLabel("Name", { exact: true }).fill(name);
    await press(page, "Enter");
    await click(page, "Open");
    await click(page, "Rename The first puzzle");
    await page.keyboard.type("No");
    await press(page, "Escape Enter");
    await page.keyboard.type("Old");
    await press(page, "Enter Escape");
    await page.reload();
    expect(await shelved(page)).toEqual([name, "Old"]);
    await click(page, "Share");
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    await see(await playground.open(link), `7×7 · ${name}`);
  });

  test("a damaged saved game gets a message, and is kept", async () => {
    const page = await open();
    await board(page).waitFor();
    await store(page, SAVED.slice(0, 90));
    await page.reload();
    await see(page, "Your saved game is damaged");
    await drag(page, [3, 3], [1, 1]);
    await click(page, "Open");
    expect(await downloaded(page, "Download Unreadable game")).toBe(SAVED.slice(0, 90));
  });

  test("with the storage full, says so, holds every game until there is room, and asks before leaving", async () => {
    const page = await open();
    await board(page).waitFor();
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
        } catch {}
      }
    });
    await drag(page, [3, 3], [1, 1]);
    await see(page, "storage is full");
    await click(page, "Dismiss");
    await page.goto(LINK);
    await see(page, "Shared puzzle");
    await see(page, "Not saved");
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await (await asked).dismiss();
    await reopen(page, "The first puzzle");
    expect(await drawn(page)).toEqual(["1,1,2"]);
    await page.evaluate(() => localStorage.removeItem("filler"));
    await drag(page, [6, 6], [2, 2]);
    await page.reload();
    expect(await drawn(page)).toEqual(["1,1,2", "2,2,4"]);
    expect(await shelved(page)).toEqual(["Shared puzzle", "The first puzzle"]);
  });

  test("reads each notation and a file, and shows where a bad one goes wrong", async () => {
    const page = await open();
    await click(page, "Open");
    const buffer = Buffer.from("\ufeff6 6\r\n1 1 0\r\n", "utf16le");
    await page.locator("[type=file]").setInputFiles({ name: "Monday.txt", mimeType: "text/plain", buffer });
    await see(page, "6×6 · Monday");
    const texts = {
      '{"rows": 4, "cols": 5, "clues": [[1,1,0]]}': "4×5",
      "0 . .\n. . .": "2×3",
      [LINK]: "7×7 · Shared",
    };
    for (const [text, title] of Object.entries(texts)) {
      await paste(page, text);
      await see(page, title);
    }
    await paste(page, "7. 7.\n[(3,3,0), <b>bold</b>].");
    expect(await page.getByRole("alert").textContent()).toMatch(/^Line 2, column 11: .*<b>bold<\/b>/s);
    await click(page, "Close");
    expect(await page.locator(":focus").textContent()).toBe("Open");
    expect(await drawn(page)).toEqual(["1,3,3"]);
  });

  test("exports text, a picture and a sheet", async () => {
    const page = await open();
    await drag(page, [3, 3], [1, 1]);
    await click(page, "Share");
    expect(await downloaded(page, "Text")).toBe(`${FIRST}\n`);
    expect(await downloaded(page, "SVG picture")).toContain("Clues: 5. Squares drawn: 0.");
    await page.getByLabel("Include the squares").check();
    expect(await downloaded(page, "SVG picture")).toContain("Squares drawn: 1.");
    expect(await downloaded(page, "Sheet to print")).toMatch(/Answers.*Squares drawn: 5/s);
    await page.getByLabel("Add the answer").uncheck();
    expect(await downloaded(page, "Sheet to print")).not.toContain("Answers");
  });

  test("on paper, no answer has cells under 5 mm", async () => {
    const page = await playground.open("about:blank");
    const entries = [9, 10, 15, 16, 32].map((cols) => ({ puzzle: { rows: cols, cols, clues: [] }, solution: [] }));
    await page.emulateMedia({ media: "print" });
    await page.setContent(drawSheet(entries));
    const widths = await page
      .locator(".key .grid")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().width));
    const millimetres = entries.map(({ puzzle }, index) => (widths[index] / puzzle.cols / 96) * 25.4);
    expect(Math.min(...millimetres)).toBeGreaterThan(5);
  });
});
