// Each page does its main job in Firefox too. Playwright drives only its own build of Firefox, so Puppeteer drives this.
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { isMissing } from "../cli/programs.js";
import { onPath, useServer } from "./browser.js";
import { linkTo } from "./model-page.js";
import { SOLUTION } from "./squares-page.js";

/** Firefox is to reach the test's server and nothing else: it looks up no name, and starts none of its services. */
const OFFLINE = {
  env: {
    ...process.env,
    // Without this, it ignores the setting for its settings server.
    MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
  },
  extraPrefsFirefox: {
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    "dom.push.connection.enabled": false,
    "extensions.systemAddon.update.enabled": false,
  },
};

describe.skipIf(isMissing("firefox-esr"))("in Firefox", () => {
  const homeOf = useServer();
  let browser: Browser | undefined;
  let page: Page;

  beforeAll(async () => {
    const executablePath = onPath("firefox-esr");
    const defaultViewport = { width: 1280, height: 800 };
    browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport, timeout: 0, ...OFFLINE });
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
  });
  afterAll(() => browser?.close());

  async function open(address: string): Promise<void> {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    onTestFinished(() => expect(faults).toEqual([]));
    await page.goto(homeOf() + address);
  }

  const see = (text: string) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
  const click = (name: string) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
  const drawn = () => page.$$eval("[role=application] .square", (all) => all.map((one) => one.dataset.square).sort());

  test("the Squares page draws a square, keeps it, and solves", async () => {
    await open("#/squares");
    await see("0 of 5 squares");
    const { x, y, width } = await page.$eval(".squares-cells", (cells) => cells.getBoundingClientRect().toJSON());
    await page.mouse.move(x + (2.5 * width) / 7, y + (2.5 * width) / 7);
    await page.mouse.down();
    await page.mouse.move(x + (0.5 * width) / 7, y + (0.5 * width) / 7, { steps: 2 });
    await page.mouse.up();
    await see("1 of 5 squares");
    await page.reload();
    await see("1 of 5 squares");
    expect(await drawn()).toEqual(["1,1,2"]);
    await click("Solve");
    await see("This is the only solution.");
    expect(await drawn()).toEqual(SOLUTION);
  });

  test("the Model page opens a link, takes an edit, and counts", async () => {
    await open(linkTo("var x, y in 1..9\nrequire x + y == 1"));
    await page.locator(".cm-line:last-child").click();
    await page.keyboard.press("End");
    await page.keyboard.type("2");
    await click("Count");
    await see("Exactly 7 solutions");
  });
});
