// The Model page's drawings, data, configurator and list of drafts.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { ROOT } from "../cli/executable.js";
import { expectSound, HAS_NO_BROWSER, PHONE, usePlayground } from "./browser.js";
import {
  cellsOf,
  downloaded,
  dropFile,
  editorOf,
  headline,
  linkTo,
  openModel,
  openPicker,
  openTab,
  press,
  textIn,
} from "./model-page.js";

const FIXTURE = JSON.parse(readFileSync(join(ROOT, "test/fixtures/playground/model-v2.json"), "utf8"));
const MARKUP = "<img src=x>";

/** It has one solution, with a section of every kind. */
const EVERYTHING = `enum Person {ana, "${MARKUP}"}
enum Day {mon, tue}
enum Shift {off, "=1+1"}
enum Stop {depot, mill, quay}
var shift[Person][Day] in Shift
var next[Stop] in Stop
var start[Person] in 0..2
var lit[2][2] in bool
var x[4] in 1..4
enum Ink {"+", "|"}
var art[2][2] in Ink
require art == [["+", "|"], ["|", "+"]]
require shift == [[off, "=1+1"], ["=1+1", "=1+1"]] and lit == [[true, false], [false, false]] and x == [2, 4, 1, 3]
require circuit(next) and next[depot] == quay
require "oven": noOverlap(start, [3, 2])
require "power": cumulative(start, [3, 3], [2, 1], 3)`;

const ENDLESS = `var mark[16] in 0..2000
require increasing(mark) and allDifferent(mark[j] - mark[i] for i in 0..15 for j in i+1..15)
prefer "short" weight 0: mark[i] < 0 for i in 1..2
minimize mark[15] + penalty()`;

const textsOf = (page: Page, selector: string) => page.locator(selector).allTextContents();
const tableIn = (page: Page, name: string) => cellsOf(page.getByRole("region", { name }).getByRole("table"));
const selection = (page: Page) => page.evaluate(() => String(getSelection()));

async function expectPacked(page: Page) {
  await press(page, "Solve");
  await page.getByText("The objective is 5.5,").waitFor();
  expect(await textsOf(page, ".tiles.items > div")).toEqual(["Zelttrue", "帐篷false", "lamptrue"]);
}

describe.skipIf(HAS_NO_BROWSER)("the workbench", () => {
  const playground = usePlayground();

  test("on a dark phone, draws each kind of answer in sight, with users' text as text", async () => {
    const page = await playground.open(linkTo(EVERYTHING), { ...PHONE, colorScheme: "dark" });
    await page.getByText("The language at a glance").click();
    await press(page, "Solve");
    await headline(page, "A solution");
    expect((await page.getByRole("heading", { name: "A solution" }).boundingBox()).y).toBeLessThan(360);
    expect(await editorOf(page).evaluate((editor) => getComputedStyle(editor).fontSize)).toBe("16px");

    expect(await tableIn(page, "The table shift")).toEqual([
      ["Person", "mon", "tue"],
      ["ana", "off", "=1+1"],
      [MARKUP, "=1+1", "=1+1"],
    ]);
    const cells = page.getByRole("region", { name: "The table shift" }).getByRole("cell");
    const colours = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
    expect(colours.map((colour) => colours.indexOf(colour))).toEqual([0, 1, 1, 1]);
    expect(await textsOf(page, ".route li")).toEqual(["depot", "quay", "mill", "back to depot"]);
    expect(await textsOf(page, '.board [data-tint="true"]')).toEqual(["true"]);
    expect(await textsOf(page, ".picture")).toEqual(["+ |\n| +"]);
    // `x` only happens to be a placement of queens.
    expect(await page.locator(".chessboard").count()).toBe(0);
    const bars = await page.locator(".bar").evaluateAll((all) => all.map(({ style }) => [style.left, style.width]));
    expect(bars.join(" ")).toBe("0%,40% 40%,60% 0%,60% 40%,60%");
    await page.getByText("The schedule as a table").click();
    expect((await tableIn(page, "The tasks")).slice(1, 3)).toEqual([
      ["oven", `start[${MARKUP}]`, "0", "2", "1"],
      ["oven", "start[ana]", "2", "5", "1"],
    ]);
    expect(await page.locator("main img").count()).toBe(0);
    await expectSound(page);

    await press(page, "Plain values");
    expect(await page.locator(".plain").textContent()).toContain("next = [quay, depot, mill]\n");
    expect(await downloaded(page, "Download CSV")).toMatch(/^\ufeffshift\[ana\]\[mon\],.*\noff,"'=1\+1",/);

    await openModel(page, "var g[70][90] in 0..0");
    await press(page, "Solve");
    await press(page, "Next columns");
    await page.getByText("41–80 of 90 columns").waitFor();
    expect(await page.locator(".value-grid tbody td").count()).toBe(60 * 40);
  });

  test("follows an optimisation as it runs, and links a conflict to its lines", async () => {
    const page = await playground.open(linkTo(ENDLESS));
    await press(page, "Solve");
    await page.locator(".broken").waitFor();
    await page.locator(".standing .gap .known").waitFor();
    await headline(page, "Solving…");
    await press(page, "Stop");
    await headline(page, "Stopped");
    const [, bound, gap] = await textsOf(page, ".standing dd");
    const length = Number((await textsOf(page, ".tiles dd")).at(-1));
    await page.getByText(`The best objective so far is ${length.toLocaleString("en")}.`).waitFor();
    expect(Number(bound)).toBeLessThanOrEqual(177);
    expect(await textsOf(page, ".broken :is(.title, .instances li)")).toEqual(["short", "i=1", "i=2"]);
    expect(await page.locator(".plot path.objective").getAttribute("d")).toMatch(/^M.*H100$/);
    await page.getByText("The chart as a table").click();
    expect((await tableIn(page, "The objective and its bound")).length).toBeGreaterThan(1);
    expect(gap).toMatch(/^[\d.]+%$/);
    await expectSound(page);

    await openModel(page, 'var x[3] in 0..1\nrequire "low": all(x[i] == 0 for i in 0..2)\nrequire sum(x) > 0');
    await press(page, "Why");
    await headline(page, "No solution");
    expect(await textsOf(page, ".conditions > li")).toEqual(["lowline 2i=0i=1i=2", "sum(x) > 0line 3"]);
    await press(page, "line 3");
    await expect.poll(() => selection(page)).toBe("require sum(x) > 0");

    await editorOf(page).fill("param longName = 2.35\n");
    await page.keyboard.type("let a = divisorS");
    await page.getByRole("option", { name: "divisorSum(n)" }).click();
    await page.keyboard.type("(6) + lon");
    await page.getByRole("option", { name: "longName" }).click();
    expect(await textIn(page)).toBe("param longName = 2.35\nlet a = divisorSum(6) + longName");
    expect(await textsOf(page, ".code-number")).toEqual(["2.35", "6"]);
  });

  test("configures: strikes out what a pick rules out, and says why", async () => {
    const page = await playground.open("#/model?example=configurator");
    const struckOut = () => textsOf(page, '[data-state="impossible"]');
    const always = ["racing", "single", "rim", "none", "false", "false"];
    await openTab(page, "Configure");
    await expect.poll(struckOut).toEqual(always);
    await press(page, "wheel");
    await expect.poll(struckOut).toEqual(["city", "racing", "single", "hub", ...always.slice(2)]);
    await press(page, "hub, impossible: ask why");
    await page.getByText("drive cannot be hub, because of:").waitFor();
    expect(await textsOf(page, ".blame .title")).toEqual([
      "your pick motor = wheel",
      "a wheel motor leaves no room for hub gears",
    ]);
    await page.getByText("The objective is 1,425.").waitFor();
    await expectSound(page);

    await openTab(page, "Answer");
    await openTab(page, "Configure");
    await press(page, "hub, impossible: ask why");
    await press(page, "Drop the pick of motor");
    await expect.poll(struckOut).toEqual(always);
  });

  test("takes data that is pasted, dropped or chosen, shows its faults, and keeps and shares it", async () => {
    const page = await playground.open(linkTo(FIXTURE.text));
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByText("or give them with “Add data”").waitFor();
    await press(page, "Add data");
    await page.getByLabel("Or paste").fill('Item\tkg\tnote\nZelt\t4.5\t"two\nlines"\n帐篷\tn/a\t\nlamp\t1\t');
    await press(page, "Use this text");
    await press(page, "Model");
    await press(page, "Error in pasted.csv, row 3, column kg");
    expect(await page.locator(".data-file .cm-lintRange-error").textContent()).toBe("帐篷\tn/a\t");
    await expectSound(page);
    await page.getByRole("textbox", { name: "pasted.csv" }).fill("Item,kg\nZelt,4.5\n帐篷,2.25\nlamp,1");

    await dropFile(page, "limit.json", "6");
    await page.getByText("choose that under “Fills”").waitFor();
    await page.getByRole("combobox", { name: "Fills" }).selectOption("most");
    await expectPacked(page);
    expect(await downloaded(page, "Download CSV")).toBe("\ufeffItem,take\nZelt,true\n帐篷,false\nlamp,true\n");
    await page.reload();
    await press(page, "Share");
    await page.getByText("It holds the whole model, and its data.").waitFor();
    const link = await page.getByLabel("Link to this model").inputValue();

    const buffer = Buffer.from(`note\n${randomBytes(900_000).toString("base64")}`);
    await page.locator("input[type=file]").setInputFiles({ name: "big.csv", mimeType: "text/csv", buffer });
    await page.getByText("it is too large to edit here").waitFor();
    await press(page, "Share");
    await page.getByText("the data is too large for a link: send pasted.csv, limit.json, big.csv").waitFor();
    await page.goto(await page.getByLabel("Link to this model").inputValue());
    await page.getByRole("alert").getByText("This link could not carry its data").waitFor();
    await page.goto(link);
    await page.getByRole("button", { name: "limit.json", exact: true }).waitFor();
    await expectPacked(page);

    await page.goto("#/model?example=staff");
    await press(page, "staff.csv");
    // A click would wait for a search that has ended to begin again.
    await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
    const staff = readFileSync(join(ROOT, "examples/staff.csv"), "utf8");
    expect(await downloaded(page, "Download staff.csv")).toBe(staff);
    const latin = { name: "staff.csv", mimeType: "text/csv", buffer: Buffer.from(staff, "latin1") };
    await page.locator("input[type=file]").setInputFiles(latin);
    await page.getByText("convert it under “Encoding”").waitFor();
    await press(page, "Convert to UTF-8");
    await page.getByRole("textbox", { name: "staff.csv" }).waitFor();
    expect(await downloaded(page, "Download staff.csv")).toBe(staff);
  });

  test("a link and a draft of version 2 open whole, and data that is not kept is not lost in silence", async () => {
    const page = await playground.open(FIXTURE.link);
    page.on("dialog", (dialog) => dialog.accept());
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 500_000 });
    await expectPacked(page);
    await page.evaluate((storage) => Object.assign(localStorage, storage), FIXTURE.storage);
    await page.goto("#/model?draft=p7q2");
    await page.getByRole("alert").getByText("did not keep the data of this draft (items.csv, limit.json)").waitFor();

    // The fixture has text where the browser has a Blob.
    await page.evaluate(async ({ database, version, store, key, value }) => {
      const files = value.files.map(({ text, ...file }) => ({ ...file, bytes: new Blob([text]) }));
      const opening = indexedDB.open(database, version);
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const transaction = opening.result.transaction(store, "readwrite");
      transaction.objectStore(store).put({ ...value, files }, key);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    }, FIXTURE.indexedDB);
    await page.goto("#/model");
    await page.getByRole("button", { name: "items.csv", exact: true }).waitFor();
    await expectPacked(page);

    await dropFile(page, "more.csv", randomBytes(600_000).toString("hex"));
    await page.getByRole("alert").getByText("would not save your data").waitFor();
    await openModel(page, "var other in 1..2");
    await openPicker(page);
    await page.getByRole("link", { name: /^For the hills Not saved/ }).click();
    await page.getByRole("button", { name: "more.csv", exact: true }).waitFor();
    await Promise.all([page.waitForEvent("dialog"), page.reload()]);
    await page.getByRole("alert").getByText("What is here is from before the last change.").waitFor();
  });

  test("the keyboard browses the models, drafts have names, and the header's link loses nothing", async () => {
    const page = await playground.open("#/model?example=fowls");
    await headline(page, "A solution");
    const fowls = await textIn(page);
    await editorOf(page).fill("var first in 1..2");
    await page.waitForURL(/draft=/);
    const address = page.url();
    await page.getByRole("link", { name: "Model", exact: true }).click();
    await page.getByRole("link", { name: "unriddle" }).click();
    expect(page.url()).toBe(address);
    await headline(page, "A solution");
    await editorOf(page).press("Control+z");
    expect(await textIn(page)).toBe(fowls);

    await openPicker(page);
    await page.keyboard.type("fowls");
    for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowDown");
    expect(page.url()).toBe(address);
    await page.keyboard.press("Enter");
    await page.locator(".picker:focus", { hasText: "Example: fowls" }).waitFor();
    await editorOf(page).fill(fowls.replace("100", "99"));
    await openPicker(page);
    const titles = () => page.getByRole("region", { name: "Your drafts" }).locator("a b").allTextContents();
    expect(await titles()).toEqual(["My fowls (2)", "My fowls"]);
    page.once("dialog", (dialog) => dialog.accept(MARKUP));
    await press(page, "Rename My fowls (2)");
    await expect.poll(titles).toEqual([MARKUP, "My fowls"]);
    await expectSound(page);
    await page.keyboard.press("Escape");
    await editorOf(page).fill("var renamed in 1..2");
    await page.getByRole("button", { name: `Now open: ${MARKUP}` }).waitFor();
    expect(await page.evaluate(() => localStorage.length)).toBe(2);
  });
});
