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

  test("opens on the model, moves between its pages within 320 pixels, and says when there is no such page", async () => {
    const page = await playground.open("", { viewport: { width: 320, height: 640 } });
    async function expectOn(title: string, content: string): Promise<void> {
      await page.locator(content).waitFor();
      await expect.poll(() => page.title()).toBe(`${title} · unriddle`);
      expect(await page.locator("nav [aria-current]").textContent()).toBe(title);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
    await expectOn("Model", ".chessboard");
    await page.getByRole("link", { name: "Squares", exact: true }).click();
    await expectOn("Squares", "[role=application]");
    await page.goBack();
    await expectOn("Model", ".chessboard");
    await page.goto("#/nowhere");
    expect(await page.getByRole("alert").textContent()).toContain("There is no such page");
    await expectSound(page);
  });
});
