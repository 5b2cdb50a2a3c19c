// A page to print.
import { type Puzzle, PuzzleError, type Square } from "../puzzle.js";
import { drawSvg } from "./svg.js";

/** A puzzle for `drawSheet`. */
export interface SheetEntry {
  readonly puzzle: Puzzle;
  /** Drawn in the answer key. A puzzle without one is left out of the key. */
  readonly solution?: readonly Square[];
  /** Plain text, shown after the puzzle's number. */
  readonly caption?: string;
}

/** The most columns that leave room for a pencil when two boards share the width of a page. */
const MOST_PAIRED_COLUMNS = 14;
/** Answers need only be read, so more share a line. The cells of each stay at least 5 mm wide, up to 32 columns. */
const MOST_ANSWER_COLUMNS = { third: 9, half: 15 };

const RULES =
  "Draw one square from each number, with the number at a corner and the sides running through the middles of cells. " +
  "The number says how many other numbers lie inside its square. Squares may cross and nest, but no corner may lie " +
  "on another square.";

const STYLE = `
@page { margin: 14mm }
:root { color-scheme: light dark }
body { max-width: 182mm; margin: 0 auto; font: 11pt/1.4 system-ui, sans-serif }
@media screen { body { padding: 8mm } }
h1, h2 { margin: 0 0 2mm }
h2 { break-before: page; padding-top: 4mm }
figure { display: inline-block; box-sizing: border-box; width: 100%; margin: 0; padding: 3mm; vertical-align: top; break-inside: avoid }
figure.half { width: 50% }
figure.third { width: 33.3% }
svg { display: block; width: auto; height: auto; max-width: 100%; max-height: 215mm }
`;

/** A standalone HTML page with the rules, the numbered puzzles and, from a new page on, the answer key. */
export function drawSheet(entries: readonly SheetEntry[]): string {
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry !== "object" || entry === null)) {
    throw new PuzzleError("drawSheet() needs an array of { puzzle, solution, caption }");
  }
  // Space between the figures would keep two halves from fitting on a line.
  const puzzles = entries.map((entry, index) => figure(entry, index)).join("");
  const key = entries.map((entry, index) => (entry.solution ? figure(entry, index, entry.solution) : "")).join("");
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>Squares</title>\n<style>${STYLE}</style>`,
    `<h1>Squares</h1>\n<p>${RULES}</p>\n<section>${puzzles}</section>`,
    ...(key ? [`<h2>Answers</h2>\n<section class="key">${key}</section>`] : []),
    "</html>",
  ].join("\n");
}

function figure({ puzzle, caption = "" }: SheetEntry, index: number, squares?: readonly Square[]): string {
  const picture = drawSvg(puzzle, { squares });
  const text = String(caption).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const share = shareOfLine(puzzle, squares !== undefined);
  return `<figure class="${share}"><figcaption><b>${index + 1}.</b> ${text}</figcaption>\n${picture}</figure>`;
}

function shareOfLine({ cols }: Puzzle, isAnswer: boolean): "third" | "half" | "whole" {
  if (isAnswer && cols <= MOST_ANSWER_COLUMNS.third) return "third";
  return cols <= (isAnswer ? MOST_ANSWER_COLUMNS.half : MOST_PAIRED_COLUMNS) ? "half" : "whole";
}
