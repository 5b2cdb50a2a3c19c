// The Lesson and Step through, in a real browser.
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { emit, explain, parse } from "../../src/index.js";
import { expectSound, HAS_NO_BROWSER, PHONE, usePlayground } from "./browser.js";
import { editorOf, linkTo, openTab, press, textIn } from "./model-page.js";

const figuresOf = (page: Page) => page.locator(".chart .figure").allTextContents();
const rowOf = (page: Page, name: string) => page.locator(".chart dl > div", { hasText: name });
const switchOf = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true });

function expectProgram(page: Page, program: string): Promise<void> {
  return expect.poll(() => page.locator(".program").textContent()).toBe(program);
}

/** What a screen reader is told about "Next solution". */
function lackOf(page: Page): Promise<string> {
  return page
    .getByRole("button", { name: "Next solution" })
    .evaluate((button) => document.getElementById(button.getAttribute("aria-describedby")).textContent);
}

describe.skipIf(HAS_NO_BROWSER)("in a browser", () => {
  const playground = usePlayground();

  describe("the lesson", () => {
    test("compares the searches, lets each reduction be switched off, and follows the model", async () => {
      const page = await playground.open("#/model?example=fowls");
      const model = parse(await textIn(page));
      await page.getByRole("tab", { name: "Answer" }).press("ArrowRight");
      await page.getByText("This model has 4 solutions").waitFor();
      expect(await figuresOf(page)).toEqual(["1,030,301", "1,040,603", "4", "0"]);
      expect(await page.locator(".reductions").textContent()).toContain("cock must be a multiple of 4");
      await expectProgram(page, emit(model, "js", { plain: true }));
      await press(page, "C");
      await press(page, "Fast");

      await switchOf(page, "stride").uncheck();
      const { states } = explain(model, { without: ["stride"] }).visits.loops;
      await page.getByText(`Planned loops: ${states - 4n} more states.`).waitFor();
      expect((await figuresOf(page))[2]).toBe(String(states));
      expect(await rowOf(page, "Planned loops").textContent()).toContain("With every reduction: 4.");
      expect(await page.locator(".reductions").textContent()).not.toContain("steps by 4");
      await expectProgram(page, emit(model, "c", { without: ["stride"] }));
      await expectSound(page);

      await openTab(page, "Answer");
      await openTab(page, "Lesson");
      expect(await switchOf(page, "stride").isChecked()).toBe(false);
      await switchOf(page, "stride").check();
      expect(await figuresOf(page)).toEqual(["1,030,301", "1,040,603", "4", "0"]);

      await editorOf(page).fill("var a, b in 1..9\nrequire a < b");
      await page.getByText("This model has 36 solutions").waitFor();

      await editorOf(page).fill("var n in 1..\nmaximize n");
      await page.getByText("cannot tell where the loops may end").waitFor();
      expect([await page.locator(".chart").count(), await page.locator(".program").count()]).toEqual([1, 0]);
    });

    test("says what is only a bound or an estimate, and draws it so", async () => {
      const page = await playground.open("#/model?example=fishermen", { ...PHONE, colorScheme: "dark" });
      await openTab(page, "Lesson");
      await page.getByText("This model has at least 1 solution").waitFor();
      expect(await page.locator(".part .notice").first().textContent()).toMatch(/cut off at \d+.*may lie beyond/);
      const backtracking = rowOf(page, "Backtracking");
      expect(await backtracking.textContent()).toMatch(/about [\d,]+.*an estimate/);
      const widthOf = async (part: string) => (await backtracking.locator(part).boundingBox()).width;
      expect(await widthOf(".bar")).toBeLessThan(await widthOf(".estimated"));
      await page.getByText("The best solution has the objective 3121.").waitFor();
      await page.locator(".program").waitFor();
      await expectSound(page);

      // No probe comes upon the rare values that pass, so there is no estimate.
      await editorOf(page).fill("var a, b in 1..2000000000\nrequire a == 1999999999 && b == 7");
      await backtracking.getByText("at least").waitFor();
      expect(await backtracking.textContent()).toContain("Cut short");
      expect([await backtracking.locator(".onward").count(), await page.locator(".onward").count()]).toEqual([1, 1]);
    });
  });

  describe("step through", () => {
    test("steps through the queens on a chessboard, and plays to a solution", async () => {
      const page = await playground.open("#/model?example=queens");
      const shows = (words: string) => page.locator(".latest", { hasText: words }).waitFor();
      await openTab(page, "Step through");
      for (let step = 0; step < 3; step++) await press(page, "Step");
      await shows("Try queen[2] = 2 breaks “diagonals (i=1, j=2)”");
      expect(await page.locator(".queen.culprit").count()).toBe(2);
      await press(page, "Back");
      await shows("Try queen[2] = 1 breaks “columns”");
      await page.getByRole("slider").fill("37");
      await shows("Step back to queen[5] queen[6] has no value left");

      await openTab(page, "Answer");
      await openTab(page, "Step through");
      await shows("Step back to queen[5] queen[6] has no value left");

      expect(await lackOf(page)).toBe("");
      await press(page, "Next solution");
      await page.getByRole("img", { name: "Queens in columns 1, 5, 8, 6, 3, 7, 2, 4" }).waitFor();
      await page.getByLabel("Speed").selectOption("Fastest");
      await press(page, "Play");
      await page.getByRole("img", { name: "Queens in columns 1, 6, 8, 3, 7, 4, 2, 5" }).waitFor();
      await page.getByRole("button", { name: "Play" }).waitFor();
      await page.getByRole("slider").press("End");
      await shows("The search is over");
      expect(await page.locator(".tally").textContent()).toBe("Step 17,685 of 17,685 · 92 solutions found");
      expect(await lackOf(page)).toBe("This search finds no further solution.");
    });

    test("names enum values, fails a short loop at once, and says why there is no next solution", async () => {
      const text = "enum Place {home, shop, park}\nvar next[Place] in Place\nrequire circuit(next)";
      const page = await playground.open(linkTo(text), { ...PHONE, colorScheme: "dark" });
      await openTab(page, "Step through");
      await page.getByRole("slider").fill("3");
      await page.locator(".latest", { hasText: /Try next\[shop\] = home breaks “circuit/ }).waitFor();
      expect(await page.locator(".assignment dd").allTextContents()).toEqual(["home shop", "shop home", "park ·"]);
      await expectSound(page);

      await editorOf(page).fill("var a, b in 1..200\nrequire a + b == 400");
      await page.getByText("The first 20,000 steps hold no solution").waitFor();
      expect(await page.locator(".tally").textContent()).toMatch(/^Step 0 of the first/);
    });
  });
});
