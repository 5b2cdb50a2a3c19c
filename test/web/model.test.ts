import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { ROOT } from "../cli/executable.js";
import { expectSound, HAS_NO_BROWSER, PHONE, usePlayground } from "./browser.js";
import { cellsOf, editorOf, headline, linkTo, openPicker, openTab, press, textIn } from "./model-page.js";

const FIXTURE = JSON.parse(readFileSync(join(ROOT, "test/fixtures/playground/model-v1.json"), "utf8"));

async function expectSoundWithHelp(page: Page): Promise<void> {
  await page.getByText("The language at a glance").click();
  await page.getByText('require "diagonal": g[i][i] > 2 for i in').waitFor();
  await press(page, "Share");
  await page.getByLabel("Link to this model").waitFor();
  await expectSound(page);
}

describe.skipIf(HAS_NO_BROWSER)("the model page", () => {
  const playground = usePlayground();

  describe("answers", () => {
    test("solves, lists and counts the queens, on a chessboard", async () => {
      const page = await playground.open("#/model");
      await headline(page, "A solution");
      expect(await page.locator(".chessboard .queen").count()).toBe(8);
      expect(await page.locator(".code-keyword").first().textContent()).toBe("param");

      await press(page, "List");
      await headline(page, "92 solutions");
      const rows = (await cellsOf(page.locator(".solutions"))).slice(1);
      expect(new Set(rows.map(([, queens]) => queens)).size).toBe(92);
      await press(page, "Show solution 5");
      await page.getByRole("img", { name: `Queens in columns ${rows[4][1]}` }).waitFor();
      const drawn = await page.locator(".queen").evaluateAll((all) => all.map((one) => one.getAttribute("transform")));
      expect(drawn).toEqual(JSON.parse(rows[4][1]).map((column, row) => `translate(${column - 1} ${row})`));

      await expectSoundWithHelp(page);

      await page.getByLabel("Engine").selectOption("backtrack");
      await press(page, "Count");
      await headline(page, "Exactly 92 solutions");
      expect(await page.locator(".figures").textContent()).toMatch(/^15,720 values tried.*backtrack$/);
      await press(page, "Why");
      await headline(page, "No conflict");
    });

    test("colours a preference, and names the broken ones", async () => {
      const page = await playground.open(
        linkTo('var weight in 0..3\nprefer "heavy" weight 2: weight > 5\nmaximize weight'),
      );
      await press(page, "Solve");
      await headline(page, "The best solution");
      await page.getByText("are 2, then 3, and no solution does better.").waitFor();
      expect(await page.locator(".broken").textContent()).toBe("It breaks 1 preferenceheavyline 2");
      const keywords = await page.locator(".code-keyword").allTextContents();
      expect(keywords).toEqual(["var", "in", "prefer", "weight", "maximize"]);
    });

    test("on a dark phone, offers every example, draws a grid, and proves the best", async () => {
      const page = await playground.open("#/model?example=sudoku", { ...PHONE, colorScheme: "dark" });
      await headline(page, "A solution");
      expect((await cellsOf(page.locator(".value-grid")))[1].slice(1).join("")).toBe("143679825");
      await press(page, "List");
      await page.locator(".solutions").waitFor();
      await expectSoundWithHelp(page);
      await openPicker(page);
      const examples = readdirSync(join(ROOT, "examples")).filter((file) => file.endsWith(".riddle"));
      expect(await page.getByRole("region", { name: "Examples" }).getByRole("link").count()).toBe(examples.length);

      await page.getByRole("link", { name: /^fishermen/ }).click();
      await headline(page, "The best solution");
      await press(page, "List");
      await page.locator(".solutions").waitFor();
      await headline(page, "The best solution");
      expect((await cellsOf(page.locator(".solutions")))[1][1]).toBe("3121");
    });

    test("marks an error in place, until it is fixed", async () => {
      const page = await playground.open(linkTo('var x in 1..9\nrequire "🐟🐟": x * x = 49'));
      expect(await page.locator(".cm-lintRange-error").textContent()).toBe("=");
      expect(await page.locator(".faults").textContent()).toMatch(/^Error in line 2: .*to compare, write ==$/);
      await press(page, "Solve");
      await headline(page, "No answer");
      await expectSound(page);

      // The editor has the focus before the page is next drawn, so that no key is lost.
      const focused = await page
        .getByRole("button", { name: "Error in line 2" })
        .evaluate(async (link: HTMLElement) => {
          link.click();
          await Promise.resolve();
          return document.activeElement.ariaLabel;
        });
      expect(focused).toBe("Model");
      await page.keyboard.type("=");
      await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
      await page.getByText("The model has changed").waitFor();
      await page.keyboard.press("Control+Enter");
      expect(await page.locator(".solution dd").textContent()).toBe("7");
      expect(await page.locator(".faults").textContent()).toBe("");
    });

    test("streams an endless search, takes typing meanwhile, and stops; a finite one has a time left", async () => {
      const page = await playground.open(linkTo("var n in 1..\nrequire isPrime(n)\n"));
      await press(page, "List");
      await page.getByText("The table keeps 10,000").waitFor();
      await editorOf(page).pressSequentially("// still here");
      await press(page, "Next solutions");
      await page.getByText("101–200 of 10,000").waitFor();
      expect((await cellsOf(page.locator(".solutions")))[1]).toEqual(["101", "547"]);
      await headline(page, "Listing…");

      await press(page, "Stop");
      await headline(page, "Stopped");
      expect(await page.locator(".verdict").textContent()).toMatch(/Found [\d,]+ solutions. There may be more/);
      expect(await textIn(page)).toContain("// still here");
      await press(page, "Count");
      await headline(page, "No answer");

      await editorOf(page).fill("var x[11] in 1..11\nrequire allDifferent(x)");
      await page.getByLabel("Engine").selectOption("backtrack");
      await press(page, "Count");
      await page.getByText(/^about [\d,]+ \w+ left/).waitFor();
      expect(await page.getByRole("progressbar").getAttribute("value")).not.toBeNull();
    });

    test("stops a solver that is too busy to hear, and asks again", async () => {
      const page = await playground.open(
        linkTo("var x[900000] in 0..9\nrequire all(x[i-1] != x[i] for i in 1..899999)"),
      );
      await press(page, "List");
      await press(page, "Stop");
      await headline(page, "Stopped");
      await editorOf(page).fill("var x in 1..3");
      await press(page, "Count");
      await headline(page, "Exactly 3 solutions");
    });

    test("markup in a shared model or a condition's name stays text", async () => {
      const name = "<img src=x onerror=alert(1)></li><b>bold</b>";
      const text = `// </script><img src=x>\nvar x in 1..3\nrequire "${name}": x > 2\nrequire "small": x < 3`;
      const page = await playground.open(linkTo(text));
      const expectNoMarkup = async () => expect(await page.locator("main img, main b:text-is('bold')").count()).toBe(0);
      expect(await textIn(page)).toBe(text);
      await press(page, "Why");
      await headline(page, "No solution");
      expect(await page.locator(".conditions .title").allTextContents()).toEqual([name, "small"]);
      await expectNoMarkup();

      await openTab(page, "Step through");
      await press(page, "Step");
      await page.getByText(`breaks “${name}”`).waitFor();
      await editorOf(page).fill(`${text} <img src=x>`);
      await page.getByText("Error in line 4").waitFor();
      await openPicker(page);
      expect(await page.getByRole("region", { name: "Your drafts" }).textContent()).toContain("</script><img src=x>");
      await expectNoMarkup();
    });
  });

  describe("links and drafts", () => {
    test("a link and a draft of version 1 still open", async () => {
      const page = await playground.open(FIXTURE.link);
      expect(await textIn(page)).toBe(FIXTURE.text);
      await page.evaluate((storage) => Object.assign(localStorage, storage), FIXTURE.storage);
      await page.goto("#/model");
      await page.getByRole("button", { name: "Now open: 百鸡: the hundred fowls" }).waitFor();
      expect(await textIn(page)).toBe(FIXTURE.text);
    });

    test("Share copies a link that opens in another browser", async () => {
      const page = await playground.open("#/model?new");
      await editorOf(page).fill(FIXTURE.text);
      await press(page, "Share");
      const link = await page.getByLabel("Link to this model").inputValue();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
      expect(await textIn(await playground.open(link))).toBe(FIXTURE.text);
    });

    test("a draft survives a reload, a damaged link, and the editing of a shared model", async () => {
      const page = await playground.open("#/model");
      await editorOf(page).fill("var mine in 1..2");
      await page.waitForURL(/draft=/);
      await page.reload();
      expect(await textIn(page)).toBe("var mine in 1..2");

      const damaged = [
        [FIXTURE.link.slice(0, -8), "damaged"],
        [FIXTURE.link.replace("v=1", "v=3"), "newer version"],
        [FIXTURE.link.replace(/(?<=text=.{30})../, "AA"), "damaged"],
        ["#/model?example=constructor", "no example"],
        ["#/model?v=1&text=%%%", "damaged"],
        ["#/model?draft=gone", "not in this browser"],
        [linkTo(Uint8Array.of(0xff, 0xfe)), "damaged"],
      ];
      for (const [link, message] of damaged) {
        await page.goto(link);
        await page.getByRole("alert").getByText(message).waitFor();
        expect(await textIn(page)).toBe("var mine in 1..2");
      }

      await page.goto(`${FIXTURE.link}). Have fun!`);
      await expect.poll(() => textIn(page)).toBe(FIXTURE.text);
      await editorOf(page).fill("var theirs in 1..2");
      await page.waitForURL(/draft=/);
      await page.reload();
      expect(await textIn(page)).toBe("var theirs in 1..2");
      page.once("dialog", (dialog) => dialog.accept());
      await openPicker(page);
      await press(page, "Delete 百鸡: the hundred fowls");
      await expect.poll(() => textIn(page)).toBe("var mine in 1..2");
    });

    test("neither a damaged draft nor another tab's work is written over", async () => {
      const page = await playground.open("#/model?new");
      await page.evaluate(() => localStorage.setItem("unriddle.draft.bad", '{"version":1,"text":"var cut'));
      await page.goto("#/model?draft=bad");
      await page.getByRole("alert").getByText("damaged").waitFor();
      await editorOf(page).fill("// first");
      await page.waitForURL(/draft=(?!bad$)/);
      const other = await page.context().newPage();
      await other.goto(page.url());
      await editorOf(other).fill("// from the other tab");
      const stored = () =>
        page.evaluate(() =>
          Object.values(localStorage)
            .map((draft) => /"text":"([^"]*)/.exec(draft)[1])
            .sort(),
        );
      await expect.poll(stored).toEqual(["// from the other tab", "var cut"]);
      await editorOf(page).fill("// from this tab");
      await expect.poll(stored).toEqual(["// from the other tab", "// from this tab", "var cut"]);
    });

    test("says so when the browser has no room for a draft", async () => {
      const page = await playground.open("#/model?new");
      await page.evaluate(() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
          try {
            localStorage.setItem(String(size), "x".repeat(size));
          } catch {}
        }
      });
      await editorOf(page).fill(FIXTURE.text);
      expect(await page.getByRole("alert").textContent()).toContain("will not survive a reload");
    });
  });
});
