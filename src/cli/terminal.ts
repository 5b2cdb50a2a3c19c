// Standard error: notes, and on a terminal one line of progress that is rewritten in place.
import type { Progress } from "../solve/types.js";
import { harmless } from "../text/errors.js";
import { counted } from "./wording.js";

/** A run that ends sooner shows no progress. */
const QUIET_SECONDS = 0.5;
const BAR_WIDTH = 20;
const ERASE_LINE = "\r\x1b[K";

let isProgressShown = false;

/** Prints a line that is not a result. */
export function note(text: string): void {
  clearProgress();
  write(`${harmless(text)}\n`);
}

export function showProgress(progress: Progress): void {
  if (progress.seconds < QUIET_SECONDS || !process.stderr.isTTY || process.env.TERM === "dumb") return;
  // A line that wrapped could not be erased.
  write(ERASE_LINE + describeProgress(progress).slice(0, (process.stderr.columns || 80) - 1));
  isProgressShown = true;
}

export function clearProgress(): void {
  if (isProgressShown) write(ERASE_LINE);
  isProgressShown = false;
}

function describeProgress({ share, seconds, solutions, objective, nodes }: Progress): string {
  const found = objective === undefined ? counted(solutions, "solution") : `best ${objective}`;
  const figures = `${Math.floor(seconds)} s, ${found}, ${counted(nodes, "node")}`;
  if (share === undefined) return figures;
  const bar = "#".repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, ".");
  return `[${bar}] ${(share * 100).toFixed(1)}%  ${figures}`;
}

function write(text: string): void {
  // Nobody reading the notes is no reason to fail.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(text);
}
