// The built playground, served by the real `unriddle play` and opened in a real Chromium.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import type { AxeResults } from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { EXECUTABLE } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";

/** For `describe.skipIf`. */
export const HAS_NO_BROWSER: boolean = isMissing("chromium");
export const PHONE: BrowserContextOptions = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PATIENCE_MILLISECONDS = 60_000;
/** This list takes the place of Playwright's own. */
const DISABLED_FEATURES = [
  // Each window would load two hidden pages for its address bar, which cost more than most tests.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // Services that use the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  // Playwright cannot follow what these do.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  `--disable-features=${DISABLED_FEATURES}`,
];

export interface Playground {
  /**
   * Opens `address` (`#/model`, or a whole link) with empty storage. The test fails if the page logs an error, or asks
   * any other host for anything.
   */
  open(address: string, options?: BrowserContextOptions): Promise<Page>;
}

/** Call this inside a `describe`, whose tests then share one server. The function that it gives tells the address. */
export function useServer(): () => string {
  let server: ChildProcessWithoutNullStreams | undefined;
  let home: string;
  beforeAll(async () => {
    server = spawn(process.execPath, [EXECUTABLE, "play", "--port", "0"]);
    home = await addressOf(server);
  });
  afterAll(() => void server?.kill());
  return () => home;
}

/** Call this inside a `describe`, whose tests then share one server and one browser. */
export function usePlayground(): Playground {
  const homeOf = useServer();
  let browser: Browser | undefined;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: onPath("chromium"), args: FLAGS });
  });
  afterAll(() => browser?.close());

  return {
    async open(address, options) {
      const home = homeOf();
      const permissions = ["clipboard-read", "clipboard-write"];
      const viewport = { width: 1280, height: 800 };
      const context = await (browser as Browser).newContext({ baseURL: home, viewport, permissions, ...options });
      context.setDefaultTimeout(PATIENCE_MILLISECONDS);
      const faults: string[] = [];
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("weberror", (thrown) => faults.push(String(thrown.error())));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(home).origin) faults.push(`asked for ${request.url()}`);
      });
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      const page = await context.newPage();
      await page.goto(address);
      return page;
    },
  };
}

/** The address that a starting `unriddle play` prints. */
export function addressOf(server: ChildProcessWithoutNullStreams): Promise<string> {
  return new Promise((resolve, reject) => {
    let notes = "";
    server.stderr.on("data", (chunk) => {
      notes += chunk;
    });
    server.stdout.once("data", (chunk) => resolve(String(chunk).trim()));
    server.once("close", () => reject(new Error(`unriddle play ended: ${notes}`)));
  });
}

/** axe finds no fault in the page as it now stands, and it does not scroll sideways. */
export async function expectSound(page: Page): Promise<void> {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(AXE);
  const violations = await page.evaluate<AxeResults["violations"]>(
    'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)',
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect(faults).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}
