// What the benchmark asks. A case is models/MODEL.riddle with `params`, boards/BOARD.txt, or the Sudokus. It must give
// `count` solutions, or prove an `optimum`, or find something that passes `isSolution`; perhaps in `mostSeconds`.
// Each peer that it names runs the same problem (c/MODEL.c, models/MODEL.mzn), and may set a target for our time:
// `within` times the peer's, or `faster` times less than it.
import { readFileSync } from "node:fs";
import { check, parsePuzzle } from "../dist/squares/index.js";
import { benchPath } from "./measure.mjs";

function placesQueens({ queen }) {
  return [0, 1, -1].every((slope) => new Set(queen.map((column, row) => column + slope * row)).size === queen.length);
}

function squaresCase(board) {
  const puzzle = parsePuzzle(readFileSync(benchPath(`boards/${board}.txt`), "utf8"));
  const isSolution = (squares) => check(puzzle, squares).length === 0;
  return { name: `Squares 32x32: ${board}`, board, isSolution, mostSeconds: 2, peers: {} };
}

export const CASES = [
  { name: "16 queens", model: "queens", params: { n: 16 }, count: 14_772_512, peers: { c: { within: 0.75 } } },
  { name: "13 queens", model: "queens", params: { n: 13 }, count: 73_712, peers: { gecode: { faster: 50 } } },
  {
    name: "triangles to 5000",
    model: "triangles",
    params: { n: 5000 },
    count: 5681,
    peers: { c: {}, gecode: { faster: 50 } },
  },
  { name: "4x4 magic squares", model: "magic", params: { n: 4 }, count: 7040, peers: { gecode: { faster: 15 } } },
  ...[
    { name: "permutations: 11 couples", model: "menage", params: { n: 11 }, count: 4_890_741 },
    { name: "permutations: no neighbours", model: "no-neighbours", params: { n: 11 }, count: 521_606 },
    { name: "grids: 3x7 Latin rectangles", model: "latin", params: { rows: 3, n: 7 }, count: 1_073_760 },
    { name: "powers: three cubes", model: "cubes", params: { n: 200 }, count: 226 },
    { name: "powers: four squares", model: "four-squares", params: { total: 300_007, n: 550 }, count: 6373 },
    { name: "congruences: one unknown", model: "remainders", params: { n: 30_000_000 }, count: 25_974 },
    { name: "congruences: three unknowns", model: "congruences", params: { n: 600 }, count: 215_788 },
  ].map((listing) => ({ ...listing, peers: { gecode: { faster: 2 } } })),
  {
    name: "grids: 4x5 tableaux",
    model: "tableaux",
    params: { rows: 4, n: 5 },
    count: 1_662_804,
    peers: { gecode: { faster: 50 } },
  },
  {
    name: "remember: 12x12 dominoes",
    model: "dominoes",
    params: { n: 12 },
    count: 53_060_477_521_960_000,
    peers: { c: {} },
  },
  {
    name: "remember: change for 10,000",
    model: "change",
    params: { amount: 10_000 },
    count: 1_133_873_304_647_601,
    peers: { c: {} },
  },
  { name: "Golomb ruler, 10 marks", model: "golomb", params: { n: 10 }, optimum: 55, peers: { gecode: { within: 1 } } },
  { name: "job shop ft10", model: "ft10", optimum: 930, mostSeconds: 30, peers: { gecode: {} } },
  { name: "200 queens placed", model: "queens", params: { n: 200 }, isSolution: placesQueens, peers: { gecode: {} } },
  { name: "hard Sudokus, by one Solver", isSudoku: true, count: 500, peers: { gecode: { within: 1 } } },
  {
    name: "hard Sudokus, a model for each",
    isSudoku: true,
    isFresh: true,
    count: 500,
    peers: { gecode: { within: 3.33 } },
  },
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((number) => squaresCase(`thrash-${number}`)),
  { name: "start-up: 4 queens", model: "queens", params: { n: 4 }, count: 2, peers: { node: { within: 3 } } },
];

/** On a case that takes over `leastSeconds`, `auto` should be `within` so many times the best of these engines. */
export const ENGINE_RACE = { engines: ["loops", "learning", "backtrack", "exhaustive"], leastSeconds: 0.2, within: 3 };

/** Searched for `seconds`, which is too short to finish, while peak memory is watched. */
export const LONG_SEARCHES = ["auto", "learning"].map((engine) => ({
  name: `memory: a minute of ${engine}`,
  model: "golomb",
  params: { n: 15 },
  engine,
  seconds: 60,
  mostMegabytes: 500,
}));

/** Listed into a reader that cannot keep up, while peak memory is watched. */
export const SLOW_PIPE = {
  name: "memory: listing into a slow pipe",
  model: "digits",
  params: { n: 7 },
  count: 10_000_000,
  mostMegabytes: 150,
};
