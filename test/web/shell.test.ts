import { describe, expect, test } from "vitest";
import { startUnriddle, unriddle } from "../cli/executable.js";
import { addressOf, expectSound, HAS_NO_BROWSER, usePlayground } from "./browser.js";

describe("unriddle play", () => {
  test("serves the site on loopback, and nothing else", async () => {
    const address = await addressOf(startUnriddle(["play", "--port", "0"]));
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const home = await fetch(`${address}?from=here`);
    expect(home.headers.get("content-type")).toBe("text/html; charset=utf-8");
    expect(await home.text()).toContain("<title>unriddle</title>");
    expect(await (await fetch(`${address}licenses.txt`)).text()).toContain("preact");
    for (const path of ["missing.js", "assets", "..%2Findex.js", "%"]) {
      expect((await fetch(address + path)).status, path).toBe(404);
    }
    expect((await fetch(address, { method: "POST" })).status).toBe(405);
  });

  test("says when the port is in use", async () => {
    const { port } = new URL(await addressOf(startUnriddle(["play", "--port", "0"])));
    const { exit, err } = unriddle(["play", "--port", port]);
    expect([exit, err]).toEqual([2, `error: port ${port} is in use; choose another, or --port 0 for any\n`]);
  });

  test.each(["65536", "-1", "web"])("refuses the port %s", (port) => {
    const { exit, err } = unriddle(["play", "--port", port]);
    expect(exit).toBe(2);
    expect(err).toContain("from 0 to 65535");
  });
});

describe.skipIf(HAS_NO_BROWSER)("the site", () => {
  const playground = usePlayground();

  test("opens on the model, and moves between its pages", async () => {
    const page = await playground.open("");
    await page.locator("nav [aria-current]", { hasText: "Model" }).waitFor();
    await page.getByRole("link", { name: "Squares", exact: true }).click();
    await page.waitForFunction(() => document.title.startsWith("Squares"));
    await page.goBack();
    await page.waitForFunction(() => document.title.startsWith("Model"));
    expect(await page.locator("nav [aria-current]").textContent()).toBe("Model");
  });

  test.each(["#/model", "#/squares"])("%s fits a screen 320 pixels wide", async (address) => {
    const page = await playground.open(address, { viewport: { width: 320, height: 640 } });
    await page.locator("main h1").waitFor({ state: "attached" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });

  test("says so when there is no such page", async () => {
    const page = await playground.open("#/nowhere");
    expect(await page.getByRole("alert").textContent()).toContain("There is no such page");
    await expectSound(page);
  });
});
