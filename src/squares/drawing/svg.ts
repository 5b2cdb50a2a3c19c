// Draws as SVG. Only validated numbers go into the markup, so nothing needs escaping.
import { cornersOf } from "../geometry.js";
import { type Clue, cellIndex, type Puzzle, type Square } from "../puzzle.js";
import { choosePens, type DrawOptions } from "./pens.js";

const CELL = 32;
/** Room for the numbers of rows and columns, above and to the left. */
const MARGIN = 28;
const PADDING = 12;

const PENS = [
  { light: "#1565c0", dark: "#6cb2ff", dashes: "none" },
  { light: "#c2410c", dark: "#ffa066", dashes: "10 6" },
  { light: "#15803d", dark: "#5fd38d", dashes: "0.1 6" },
  { light: "#9333ea", dark: "#d0a2ff", dashes: "12 6 0.1 6" },
  { light: "#8a6d00", dark: "#e8cf52", dashes: "3 7" },
  { light: "#be185d", dark: "#ff8fbd", dashes: "22 7" },
] as const;

// Attributes give the light colours, for programs that read no style sheet. The rules are scoped to the picture's class
// because a style inside an inline SVG applies to the whole page.
const DARK_STYLE = [
  ".paper{fill:#16191f}",
  ".grid{stroke:#363c47}",
  ".labels{fill:#9aa3b2}",
  ".discs{fill:#16191f;stroke:#9aa3b2}",
  ".numbers{fill:#f1f3f6}",
  ...PENS.map(({ dark }, pen) => `.pen${pen}{stroke:${dark}}`),
]
  .map((rule) => `.unriddle-squares ${rule}`)
  .join("");

/**
 * The board as a standalone SVG picture, which follows the viewer's light or dark theme. Squares that cross differ in
 * both colour and dashes.
 */
export function drawSvg(puzzle: Puzzle, { squares = [] }: DrawOptions = {}): string {
  const pens = choosePens(puzzle, squares);
  const { rows, cols, clues } = puzzle;
  const [width, height] = [edgeAfter(cols) + PADDING, edgeAfter(rows) + PADDING];
  const penAt = new Map(
    squares.flatMap((square, index) => cornersOf(square).map((cell) => [cellIndex(puzzle, ...cell), pens[index]])),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="unriddle-squares" role="img" width="${width}" height="${height}" ` +
      `viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" text-anchor="middle">`,
    `<title>A ${rows}×${cols} Squares puzzle. Clues: ${clues.length}. Squares drawn: ${squares.length}.</title>`,
    `<style>@media (prefers-color-scheme:dark){${DARK_STYLE}}</style>`,
    `<rect class="paper" width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    `<path class="grid" d="${gridPath(puzzle)}" fill="none" stroke="#d5d9e0"/>`,
    '<g class="labels" font-size="11" fill="#5f6876">',
    ...upTo(cols).map((column) => label(centerOf(column), MARGIN / 2 + 2, column)),
    ...upTo(rows).map((row) => label(MARGIN / 2, centerOf(row), row)),
    "</g>",
    '<g fill="none" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">',
    ...squares.map((square, index) => outline(square, pens[index])),
    "</g>",
    '<g class="discs" fill="#fff" stroke="#5f6876" stroke-width="2">',
    ...clues.map((clue) => disc(clue, penAt.get(cellIndex(puzzle, clue[0], clue[1])))),
    "</g>",
    '<g class="numbers" font-size="15" font-weight="600" fill="#16191f">',
    ...clues.map(clueNumber),
    "</g>",
    "</svg>",
  ].join("\n");
}

function gridPath({ rows, cols }: Puzzle): string {
  const level = [0, ...upTo(rows)].map((row) => `M${MARGIN} ${edgeAfter(row)}H${edgeAfter(cols)}`);
  const upright = [0, ...upTo(cols)].map((column) => `M${edgeAfter(column)} ${MARGIN}V${edgeAfter(rows)}`);
  return [...level, ...upright].join("");
}

function outline([row, column, size]: Square, pen: number): string {
  const place = `x="${centerOf(column)}" y="${centerOf(row)}" width="${size * CELL}" height="${size * CELL}"`;
  return `<rect ${place}${stroke(pen)} stroke-dasharray="${PENS[pen].dashes}"/>`;
}

function disc([row, column]: Clue, pen: number | undefined): string {
  return `<circle cx="${centerOf(column)}" cy="${centerOf(row)}" r="12"${pen === undefined ? "" : stroke(pen)}/>`;
}

function clueNumber([row, column, number]: Clue): string {
  const digits = String(number).length;
  const smaller = digits > 1 ? ` font-size="${Math.min(13, Math.floor(30 / digits))}"` : "";
  return label(centerOf(column), centerOf(row), number, smaller);
}

function stroke(pen: number): string {
  return ` class="pen${pen}" stroke="${PENS[pen].light}"`;
}

function label(x: number, y: number, number: number, attributes = ""): string {
  return `<text x="${x}" y="${y}" dy=".35em"${attributes}>${number}</text>`;
}

function edgeAfter(line: number): number {
  return MARGIN + line * CELL;
}

function centerOf(line: number): number {
  return edgeAfter(line) - CELL / 2;
}

function upTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}
