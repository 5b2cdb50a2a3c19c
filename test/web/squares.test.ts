// Playing and setting Squares in a real browser.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { count, formatPuzzle, generate, grade, hint, parsePuzzle } from "../../src/squares/index.js";
import { expectSound, HAS_NO_BROWSER, PHONE, usePlayground } from "./browser.js";
import {
  board,
  boardName,
  click,
  doubleTap,
  downloaded,
  drag,
  drawn,
  FIRST,
  isOff,
  MEDIUM,
  paste,
  pointAt,
  press,
  reopen,
  SOLUTION,
  see,
  spread,
  swipe,
  tap,
} from "./squares-page.js";

const TABLET = { ...PHONE, viewport: { width: 820, height: 1100 } };
/** Far too many solutions to count. */
const ENDLESS = formatPuzzle({
  rows: 48,
  cols: 48,
  clues: Array.from({ length: 144 }, (_, index) => [2 + 4 * Math.floor(index / 12), 2 + 4 * (index % 12), 0]),
});

describe.skipIf(HAS_NO_BROWSER)("the Squares page", () => {
  const playground = usePlayground();
  const open = (options?) => playground.open("#/squares", options);

  describe("playing", () => {
    test("solves the first puzzle by dragging, and Esc lets go of a drag", async () => {
      const page = await open();
      await drag(page, [3, 3], [1, 1]);
      await drag(page, [3, 5], [1.3, 6.8]);
      await drag(page, [4, 4], [7.6, 8]);
      await drag(page, [5, 1], [6, 2], [5, 1]);
      await drag(page, [1, 4], [2, 5]);
      const [from, to] = [await pointAt(page, [6, 6]), await pointAt(page, [2, 2])];
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      expect(await drawn(page, "draft")).toEqual(["2,2,4"]);
      await press(page, "Escape");
      await page.mouse.move(to.x + 5, to.y);
      await page.mouse.up();
      expect([await drawn(page, "draft"), await drawn(page)]).toEqual([[], ["1,1,2", "1,5,2", "4,4,3"]]);
      await drag(page, [5, 1], [7, 3]);
      await drag(page, [6, 6], [2, 2]);
      await see(page, "Solved.");
      expect(await drawn(page)).toEqual(SOLUTION);
    });

    test("solves it by keyboard alone, and says what happens", async () => {
      const page = await open();
      await board(page).waitFor();
      const speech = () => page.locator("[aria-live]").textContent();
      for (let tabs = 0; tabs < 12 && !(await board(page).evaluate((own) => own.matches(":focus"))); tabs++) {
        await press(page, "Tab");
      }
      await press(page, "Down Down Right Right");
      expect(await speech()).toBe("Row 3, column 3: number 0.");
      await press(page, "Enter Up Left Left Left");
      expect(await speech()).toBe("Square from (1,1) to (3,3), with 0 numbers inside.");
      await press(page, "Enter n Space Up Up Space n Enter Left Escape");
      expect(await drawn(page)).toEqual(["1,1,2", "1,5,2"]);
      await press(page, "Enter Down Down Down Enter n Enter Right Right Enter n Enter Up Left Up Up Up Enter");
      await see(page, "Solved.");
      await press(page, "p Delete");
      expect(await drawn(page)).toEqual(SOLUTION.slice(0, 4));
      await press(page, "Control+z");
      expect(await drawn(page)).toEqual(SOLUTION);
      await press(page, "Control+Shift+z");
      expect(await drawn(page)).toEqual(SOLUTION.slice(0, 4));
    });

    test("on a phone, a finger draws from a clue, taps, and scrolls elsewhere", async () => {
      const page = await open(PHONE);
      const touch = async (cell) => {
        const { x, y } = await pointAt(page, cell);
        await page.touchscreen.tap(x, y);
      };
      await swipe(page, [6, 6], [2, 2]);
      await touch([3, 3]);
      await expect.poll(() => drawn(page, "target")).toEqual(["1,1", "1,5", "2,2", "2,4", "4,2", "5,5", "7,7"]);
      await touch([1, 1]);
      await expect.poll(() => drawn(page)).toEqual(["1,1,2", "2,2,4"]);
      await touch([6, 6]);
      await expect.poll(() => drawn(page)).toEqual(["1,1,2"]);
      expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 375]);
      await swipe(page, [7, 4], [2, 4]);
      await page.waitForFunction(() => scrollY > 0);
      expect(await drawn(page)).toEqual(["1,1,2"]);
    });

    test("plays from a list, marks conflicts as they arise, and undoes and redoes", async () => {
      const page = await open();
      await page.getByText("Play from a list").click();
      await page.getByRole("combobox", { name: "Number" }).first().selectOption({ label: "The 3 at (6,6)" });
      await page.getByLabel("Its square").selectOption({ label: "From (2,2) to (6,6), with 3 numbers inside" });
      expect(await drawn(page)).toEqual(["2,2,4"]);
      await page.getByLabel("Its square").selectOption({ label: "None" });
      expect(await drawn(page)).toEqual([]);

      await board(page).scrollIntoViewIfNeeded();
      await drag(page, [6, 6], [2, 2]);
      await drag(page, [3, 5], [2, 6]);
      await see(page, "Rule 3: a corner lies on another square at (2,6).");
      expect([await drawn(page, "wrong"), await drawn(page, "fault")]).toEqual([["2,2,4", "2,5,1"], ["2,6"]]);
      await click(page, "Undo");
      expect([await drawn(page), await drawn(page, "wrong")]).toEqual([["2,2,4"], []]);
      await click(page, "Redo");
      await drag(page, [6, 6], [7, 7]);
      await see(page, "Rule 2: the square of the 3 at (6,6) has 0 numbers inside, not 3.");
      await click(page, "Solve");
      await see(page, "This is the only solution.");
      await click(page, "Start again");
      await click(page, "Undo");
      await click(page, "Undo");
      expect([await drawn(page), await drawn(page, "wrong")]).toEqual([["2,5,1"], ["6,6,1"]]);
    });

    test("shows a hint's steps on the board, and takes it", async () => {
      const page = await open();
      const [ruledOut, last] = hint(parsePuzzle(MEDIUM)).hint.steps;
      await paste(page, MEDIUM);
      await click(page, "Hint");
      await see(page, "The 1 at (4,3) cannot have the square from (4,1) to (6,3): it has a corner at (4,1)");
      expect(await drawn(page, "rejected")).toEqual([String(ruledOut.square)]);
      expect(await drawn(page, "option")).toEqual(ruledOut.blocked.squares.map(String).sort());
      expect(await drawn(page, "key")).toEqual([String(ruledOut.cell)]);
      await click(page, "Next step");
      await see(page, "Draw the square from (1,3) to (4,6): it is the only");
      expect([await drawn(page, "advised"), await drawn(page)]).toEqual([[String(last.square)], []]);
      await click(page, "Draw it");
      expect(await drawn(page)).toEqual([String(last.square)]);

      await drag(page, [3, 1], [4, 2]);
      await press(page, "h");
      await page.getByRole("button", { name: "Erase" }).waitFor();
      expect(await drawn(page, "rejected")).toContain("3,1,1");
      await press(page, "h");
      expect([await drawn(page), await drawn(page, "wrong")]).toEqual([[String(last.square)], []]);
    });

    test("erases a wrong square, by a hint or a tap, and leaves the right one that it touches", async () => {
      const page = await open();
      await drag(page, [3, 5], [2, 6]);
      await drag(page, [6, 6], [2, 2]);
      await click(page, "Hint");
      await see(page, "Erase the square from (2,5) to (3,6).");
      await click(page, "Erase");
      expect(await drawn(page)).toEqual(["2,2,4"]);
      await drag(page, [4, 4], [6, 6]);
      await see(page, "Rule 1: the 3 at (6,6) is a corner of 2 squares.");
      expect(await page.getByRole("region", { name: "Progress" }).textContent()).not.toMatch(/clue|\d,\d,\d/);
      await tap(page, [6, 6]);
      expect(await drawn(page)).toEqual(["2,2,4"]);
    });

    test("on a tablet, the second half of a double tap, or a tap out of a field, changes nothing", async () => {
      const page = await open(TABLET);
      const startAgain = () => page.getByRole("button", { name: "Start again" }).boundingBox();
      const before = await startAgain();
      await click(page, "Hint");
      await doubleTap(page, "Draw it", () => see(page, "1 of 5 squares"));
      expect([await drawn(page), await startAgain()]).toEqual([["2,2,4"], before]);
      // This button lies over the board, where a tap would place a number.
      await click(page, "New");
      await doubleTap(page, "Set your own, on an empty board", () => see(page, "Your puzzle"));
      expect(await boardName(page)).toBe("7 by 7 board with 0 numbers");
      await click(page, "New");
      await page.getByRole("button", { name: "Set your own" }).dblclick();
      await page.getByLabel("Number", { exact: true }).fill("12");
      const { x, y } = await pointAt(page, [4, 4]);
      await page.touchscreen.tap(x, y);
      await tap(page, [1, 1]);
      await see(page, "No square fits the 12 at (1,1).");
      expect(await boardName(page)).toBe("7 by 7 board with 1 number");
    });

    test("Solve and Share say when there is no solution, or more than one", async () => {
      const page = await open();
      await paste(page, "3. 3. [(1,1,5)].");
      await click(page, "Solve");
      await see(page, "This puzzle has no solution");
      await click(page, "Share");
      await see(page, "It has no solution.");
      await click(page, "Close");
      await paste(page, "3. 3. [(1,1,0)].");
      await click(page, "Solve");
      await see(page, "This puzzle has more than one solution.");
      await click(page, "Share");
      await see(page, "It has more than one solution.");
      expect(await downloaded(page, "Sheet to print")).toContain("3×3, more than one solution");
    });

    test("generates a puzzle of the size and grade asked for", async () => {
      const page = await open();
      await click(page, "New");
      await click(page, "10×10");
      await click(page, "Hard");
      await page.getByLabel("Columns").fill("9");
      await press(page, "Enter");
      await see(page, "10×9 · Hard");
      await click(page, "Share");
      const puzzle = parsePuzzle(await page.getByLabel("Puzzle as text", { exact: true }).inputValue());
      expect([puzzle.rows, puzzle.cols, grade(puzzle), count(puzzle).count]).toEqual([10, 9, "hard", 1n]);
    });

    test("zooms a 32×32 board on a phone, and keeps the place", async () => {
      const page = await open(PHONE);
      const { puzzle } = generate({ rows: 32, cols: 32, difficulty: "easy", seed: 1 });
      const overflow = () => board(page).evaluate((frame) => frame.scrollWidth - frame.clientWidth);
      await paste(page, formatPuzzle(puzzle));
      await expect.poll(overflow).toBe(0);
      const drift = async (cell, from) => {
        const { x, y } = await pointAt(page, cell);
        return Math.hypot(x - from.x, y - from.y);
      };
      const pinched = await pointAt(page, [12, 14]);
      await spread(page, [12, 14]);
      await expect.poll(overflow).toBeGreaterThan(250);
      expect([(await drift([12, 14], pinched)) < 10, await drawn(page)]).toEqual([true, []]);
      await click(page, "Zoom out");
      await click(page, "Zoom out");
      await tap(page, [25, 26]);
      const tapped = await pointAt(page, [25, 26]);
      const zoomButton = () => page.getByRole("button", { name: "Zoom in" }).boundingBox();
      const { y } = await zoomButton();
      await click(page, "Zoom in");
      await click(page, "Zoom in");
      expect(await overflow()).toBeGreaterThan(300);
      expect(await drift([25, 26], tapped)).toBeLessThan(10);
      expect((await zoomButton()).y).toBeCloseTo(y, -1);
      const scrolled = () => board(page).evaluate((frame) => [frame.scrollLeft, frame.scrollTop]);
      const inPlay = await scrolled();
      await click(page, "Set");
      await expect.poll(scrolled).toEqual(inPlay);
      const [[row, column]] = puzzle.clues.filter(
        ([row, column]) => row > 22 && row < 29 && column > 21 && column < 29,
      );
      const held = await pointAt(page, [row, column]);
      await page.mouse.move(held.x, held.y);
      await page.mouse.down();
      await page.mouse.move(1, held.y);
      await expect.poll(scrolled).toEqual([0, inPlay[1]]);
      await press(page, "Escape");
      await page.mouse.up();
      await board(page).focus();
      await press(page, "End");
      expect(await board(page).evaluate((frame) => frame.scrollLeft)).toBeCloseTo(await overflow(), -1);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    });
  });

  describe("setting", () => {
    test("tells no, one and many solutions apart, and leaves the game being played as it was", async () => {
      const page = await open();
      await drag(page, [3, 3], [1, 1]);
      await click(page, "Set");
      await see(page, "Exactly one solution");
      expect(await drawn(page)).toEqual([]);
      await tap(page, [6, 6]);
      await see(page, new RegExp(`^${count(parsePuzzle(FIRST.replace("6,6,3", "6,6,0"))).count} solutions`));
      expect(await drawn(page)).toEqual([]);
      await page.getByLabel("Show a solution").check();
      await board(page).focus();
      expect([(await drawn(page)).length, (await drawn(page, "supposed")).length > 0]).toEqual([5, true]);
      await press(page, "9");
      await see(page, "No square fits the 9 at (6,6).");
      expect(await drawn(page, "fault")).toEqual(["6,6"]);
      await click(page, "3");
      await tap(page, [6, 6]);
      await see(page, `Its grade is ${grade(parsePuzzle(FIRST))}.`);
      expect(await drawn(page)).toEqual(SOLUTION);
      await page.getByLabel("Rows").fill("5");
      await press(page, "Enter");
      await page.reload();
      expect(await boardName(page)).toBe("5 by 7 board with 4 numbers");
      await reopen(page, "The first puzzle");
      await click(page, "Play");
      expect(await drawn(page)).toEqual(["1,1,2"]);
    });

    test("warns of numbers that a smaller board cuts off, and brings them back", async () => {
      const page = await open();
      const setRows = (rows) =>
        page
          .getByLabel("Rows")
          .fill(rows)
          .then(() => press(page, "Enter"));
      await click(page, "Set");
      await setRows("5");
      await see(page, "The smaller board cuts off 1 number.");
      await setRows("3");
      await see(page, "The smaller board cuts off 3 numbers.");
      await setRows("4");
      expect(await boardName(page)).toBe("4 by 7 board with 3 numbers");
      await press(page, "Control+z");
      expect(await boardName(page)).toBe("3 by 7 board with 2 numbers");
      await press(page, "Control+z Control+z");
      await setRows("2");
      await click(page, "Bring them back");
      expect(await boardName(page)).toBe("7 by 7 board with 5 numbers");
    });

    test("drags a number to an empty cell, and to no other; names the numbers that clash", async () => {
      const page = await open();
      await click(page, "Set");
      await drag(page, [5, 1], [3, 3]);
      expect(await isOff(page, "Undo")).toBe(true);
      await drag(page, [5, 1], [6, 1], [7, 2]);
      await click(page, "Share");
      const text = await page.getByLabel("Puzzle as text", { exact: true }).inputValue();
      expect(text).toBe("7. 7. [(3,3,0), (3,5,0), (4,4,1), (6,6,3), (7,2,0)].");
      await click(page, "Close");

      await paste(page, "3. 9. [(1,1,0), (2,8,0), (3,3,0), (1,4,0), (3,1,0)].");
      await click(page, "Set");
      await see(page, "cannot all have a square");
      expect(await drawn(page, "fault")).toEqual(["1,1", "1,4", "3,3"]);
    });

    test("answers during an endless count, and Stop ends the worker", async () => {
      const page = await open();
      await paste(page, ENDLESS);
      await click(page, "Set");
      await see(page, /^At least/);
      await page.getByLabel("Show a solution").check();
      expect([(await drawn(page)).length, page.workers().length]).toEqual([144, 1]);
      await Promise.all([page.workers()[0].waitForEvent("close"), click(page, "Stop")]);
      await see(page, /^At least/);
      await click(page, "Clear the board");
      await tap(page, [1, 1]);
      await see(page, /^47 solutions/);
    });
  });

  test.each([
    ["light, at a desk", { colorScheme: "light" }],
    ["dark, on a phone", { ...PHONE, colorScheme: "dark" }],
  ])("axe finds no fault in any view: %s", async (_, options) => {
    const page = await open(options);
    await paste(page, MEDIUM);
    await click(page, "Hint");
    await see(page, "step 1 of 2");
    const next = await page.getByRole("button", { name: "Next step" }).boundingBox();
    expect(next.y + next.height).toBeLessThan(page.viewportSize().height);
    await expectSound(page);
    await drag(page, [3, 1], [4, 2]);
    for (const fold of ["Keyboard", "Play from a list"]) await page.getByText(fold).click();
    await see(page, "1 conflict");
    await expectSound(page);
    for (const dialog of ["New", "Open", "Share"]) {
      await click(page, dialog);
      await expectSound(page);
      await click(page, "Close");
    }
    await click(page, "Set");
    await tap(page, [7, 7]);
    await see(page, "This is a copy.");
    await click(page, "Rename");
    await expectSound(page);
  });

  test("draws its board within 150 kB gzipped, and its solver then adds at most 160 kB", async () => {
    const sizeOf = async (address: string) => gzipSync(await (await fetch(address)).arrayBuffer()).length;
    const page = await open();
    await see(page, "0 of 5 squares");
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    let size = 0;
    for (const address of new Set([page.url(), ...page.workers().map((worker) => worker.url()), ...fetched]))
      size += await sizeOf(address);
    expect(fetched.filter((address) => address.endsWith(".js")).length).toBeGreaterThan(1);
    expect(size).toBeLessThan(150_000);
    await click(page, "Solve");
    await see(page, "Solved.");
    expect(await sizeOf(page.workers()[0].url())).toBeLessThan(160_000);
  });
});
