// What a user does on the model page.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";

/** A shared link, made without the page's own code. */
export function linkTo(text: string | Uint8Array): string {
  return `#/model?v=1&text=${deflateSync(text).toString("base64url")}`;
}

export function editorOf(page: Page): Locator {
  return page.getByRole("textbox", { name: "Model", exact: true });
}

export async function textIn(page: Page): Promise<string> {
  await editorOf(page).waitFor();
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

export async function openPicker(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Open a model" }).click();
  await page.getByRole("dialog").waitFor();
}

export function headline(page: Page, name: string): Promise<void> {
  return page.getByRole("heading", { name, exact: true }).waitFor();
}

/** The text of each cell, row by row. */
export function cellsOf(table: Locator): Promise<string[][]> {
  return table.evaluate((element: HTMLTableElement) =>
    Array.from(element.rows, (row) => Array.from(row.cells, (cell) => cell.textContent)),
  );
}

/** Opens a shared model without loading the page again. */
export async function openModel(page: Page, text: string): Promise<void> {
  await page.goto(linkTo(text));
  await page.waitForFunction((first) => document.querySelector(".cm-line")?.textContent === first, text.split("\n")[0]);
}

/** The text of the file that a button saves, with any byte order mark. */
export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

export async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator(".cm-content").first().dispatchEvent("drop", { dataTransfer });
}
