// Draws as SVG. Only validated numbers go into the markup, so nothing needs escaping.
import { cornersOf } from "../geometry.js";
import { type Clue, cellIndex, type Puzzle } from "../puzzle.js";
import { type DrawOptions, planStrokes, type Stroke } from "./pens.js";

const CELL = 32;
/** Room for the numbers of rows and columns, above and to the left. */
const MARGIN = 28;
const PADDING = 12;

interface Pen {
  readonly light: string;
  readonly dark: string;
  readonly dashes: string;
  readonly width?: number;
}

const PENS: readonly Pen[] = [
  { light: "#1565c0", dark: "#6cb2ff", dashes: "none" },
  { light: "#c2410c", dark: "#ffa066", dashes: "10 6" },
  { light: "#15803d", dark: "#5fd38d", dashes: "0.1 6" },
  { light: "#9333ea", dark: "#d0a2ff", dashes: "12 6 0.1 6" },
  { light: "#8a6d00", dark: "#e8cf52", dashes: "3 7" },
  { light: "#be185d", dark: "#ff8fbd", dashes: "22 7" },
];
const PART_PENS = {
  plain: { light: "#8791a0", dark: "#7d8798", dashes: "none", width: 2 },
  rejected: { light: "#c62828", dark: "#ff8a80", dashes: "5 6", width: 2.5 },
  highlighted: { light: "#15803d", dark: "#5fd38d", dashes: "none", width: 5 },
} as const;

// Attributes give the light colours, for programs that read no style sheet. The rules are scoped to the picture's class
// because a style inside an inline SVG applies to the whole page.
const DARK_STYLE = [
  ".paper{fill:#16191f}",
  ".grid{stroke:#363c47}",
  ".labels{fill:#9aa3b2}",
  ".discs{fill:#16191f;stroke:#9aa3b2}",
  ".numbers{fill:#f1f3f6}",
  ...[...PENS.entries(), ...Object.entries(PART_PENS)].map(([pen, look]) => `.pen${pen}{stroke:${look.dark}}`),
]
  .map((rule) => `.unriddle-squares ${rule}`)
  .join("");

/**
 * The board as a standalone SVG picture, which follows the viewer's light or dark theme. Squares that cross differ in
 * both colour and dashes.
 */
export function drawSvg(puzzle: Puzzle, options: DrawOptions = {}): string {
  const strokes = planStrokes(puzzle, options);
  const { rows, cols, clues } = puzzle;
  const [width, height] = [edgeAfter(cols) + PADDING, edgeAfter(rows) + PADDING];
  const penAt = new Map(
    strokes.flatMap(({ square, pen }) => cornersOf(square).map((cell) => [cellIndex(puzzle, ...cell), pen])),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="unriddle-squares" role="img" width="${width}" height="${height}" ` +
      `viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" text-anchor="middle">`,
    `<title>A ${rows}×${cols} Squares puzzle. Clues: ${clues.length}. Squares drawn: ${strokes.length}.</title>`,
    `<style>@media (prefers-color-scheme:dark){${DARK_STYLE}}</style>`,
    `<rect class="paper" width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    `<path class="grid" d="${gridPath(puzzle)}" fill="none" stroke="#d5d9e0"/>`,
    '<g class="labels" font-size="11" fill="#5f6876">',
    ...upTo(cols).map((column) => label(centerOf(column), MARGIN / 2 + 2, column)),
    ...upTo(rows).map((row) => label(MARGIN / 2, centerOf(row), row)),
    "</g>",
    '<g fill="none" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">',
    ...strokes.map(outline),
    ...strokes.filter(({ pen }) => pen === "rejected").map(crosses),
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

function outline({ square: [row, column, size], pen }: Stroke): string {
  const { dashes, width } = penOf(pen);
  const place = `x="${centerOf(column)}" y="${centerOf(row)}" width="${size * CELL}" height="${size * CELL}"`;
  return `<rect ${place}${stroke(pen)} stroke-dasharray="${dashes}"${width ? ` stroke-width="${width}"` : ""}/>`;
}

function crosses({ square, pen }: Stroke): string {
  const marks = cornersOf(square).map(
    ([row, column]) => `M${centerOf(column) - 5} ${centerOf(row) - 5}l10 10m0-10l-10 10`,
  );
  return `<path d="${marks.join("")}"${stroke(pen)}/>`;
}

function penOf(pen: Stroke["pen"]): Pen {
  return typeof pen === "number" ? PENS[pen] : PART_PENS[pen];
}

function disc([row, column]: Clue, pen: Stroke["pen"] | undefined): string {
  return `<circle cx="${centerOf(column)}" cy="${centerOf(row)}" r="12"${pen === undefined ? "" : stroke(pen)}/>`;
}

function clueNumber([row, column, number]: Clue): string {
  const digits = String(number).length;
  const smaller = digits > 1 ? ` font-size="${Math.min(13, Math.floor(30 / digits))}"` : "";
  return label(centerOf(column), centerOf(row), number, smaller);
}

function stroke(pen: Stroke["pen"]): string {
  return ` class="pen${pen}" stroke="${penOf(pen).light}"`;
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
