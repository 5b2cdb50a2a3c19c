// What a user does on the model page.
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
