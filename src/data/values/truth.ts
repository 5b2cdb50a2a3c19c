import type { Cell } from "../contents.js";

/** People's words, and those in which spreadsheets of several languages save a truth value. */
const TRUE = /^(true|yes|y|ja|oui|sí|是|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const FALSE = /^(false|no|n|nein|nee|non|否|falsch|faux|falso|onwaar)$/i;
const TICK = /^[x✓✔☑✅]\ufe0f?$/iu;

/** A tick is true. Among ticks alone, an empty cell is false. */
export function isTick(cell: Cell): boolean {
  return typeof cell === "string" && TICK.test(cell);
}

export function truthOf(cell: Cell): boolean | undefined {
  if (typeof cell !== "string") return typeof cell === "boolean" ? cell : undefined;
  if (TRUE.test(cell) || isTick(cell)) return true;
  return FALSE.test(cell) ? false : undefined;
}
