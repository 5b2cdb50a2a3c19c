// Standard error: notes, and on a terminal one line of progress that is rewritten in place.
import { numberText } from "../model/numbers/number-text.js";
import type { Progress } from "../solve/types.js";
import { harmless } from "../text/errors.js";
import { counted, percent, roughly } from "./wording.js";

/** A run that ends sooner shows no progress. */
const QUIET_SECONDS = 0.5;
const BAR_WIDTH = 20;
const ERASE_LINE = "\r\x1b[K";

let isProgressShown = false;
/** The progress from which the pace is measured. A resumed run begins well above 0, and a split one begins again. */
let baseline: { readonly share: number; readonly seconds: number } | undefined;

/** Prints a line that is not a result. */
export function note(text: string): void {
  clearProgress();
  write(`${harmless(withoutPasswords(text))}\n`);
}

/** An error repeats an argument that is out of place, which may be a queue's URL. */
function withoutPasswords(text: string): string {
  return process.argv
    .flatMap((argument) => /:\/\/(.+)@/.exec(argument)?.[1] ?? /[?&]password=([^&]+)/.exec(argument)?.[1] ?? [])
    .reduce((rest, secret) => rest.replaceAll(`${secret}@`, "…@").replaceAll(`password=${secret}`, "password=…"), text);
}

export function notice(text: string): void {
  note(`note: ${text}`);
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

function describeProgress({ share, seconds, solutions, objective, objectives, bound, gap, nodes }: Progress): string {
  const best =
    objective === undefined
      ? counted(solutions, "solution")
      : `best ${(objectives ?? [objective]).map(numberText).join(" then ")}`;
  const proof = `${bound === undefined ? "" : `, bound ${numberText(bound)}`}${gap === undefined ? "" : `, gap ${percent(gap)}`}`;
  const found = best + proof;
  const figures = `${Math.floor(seconds)} s, ${found}, ${counted(nodes, "node")}`;
  if (share === undefined) return figures;
  const bar = "#".repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, ".");
  return `[${bar}] ${(share * 100).toFixed(1)}%  ${describeTimeLeft(share, seconds)}${figures}`;
}

function describeTimeLeft(share: number, seconds: number): string {
  if (!baseline || share < baseline.share) baseline = { share, seconds };
  const span = seconds - baseline.seconds;
  if (share === baseline.share || span < QUIET_SECONDS) return "";
  return `${roughly((span * (1 - share)) / (share - baseline.share))} left; `;
}

function write(text: string): void {
  // Nobody reading the notes is no reason to fail.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(text);
}
