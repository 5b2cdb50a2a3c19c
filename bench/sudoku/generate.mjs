// `node bench/sudoku/generate.mjs` rewrites puzzles.txt: the hardest of many seeded minimal puzzles. Hardness is the
// number of guesses that a plain solver needs to prove uniqueness, so it favours none of the engines that are timed.
import { writeFileSync } from "node:fs";
import { PUZZLES_FILE, UNITS } from "./grid.mjs";

const GENERATED = 25_000;
const KEPT = 500;
const ALL_DIGITS = 0b1111111110;
const PEERS = Array.from({ length: 81 }, (_, cell) =>
  [...new Set(UNITS.filter((unit) => unit.includes(cell)).flat())].filter((other) => other !== cell),
);

let state = 1;

function shuffled(items) {
  const keyed = items.map((item) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return { item, key: state };
  });
  return keyed.sort((left, right) => left.key - right.key).map(({ item }) => item);
}

const isSingle = (mask) => (mask & (mask - 1)) === 0;
const SIZES = Array.from({ length: ALL_DIGITS + 1 }, (_, mask) => mask.toString(2).replaceAll("0", "").length);

/** Leaves `cell` only `bit`, and takes it from the peers. False if that leaves some cell nothing. */
function place(masks, cell, bit) {
  if ((masks[cell] & bit) === 0) return false;
  masks[cell] = bit;
  for (const peer of PEERS[cell]) {
    if ((masks[peer] & bit) === 0) continue;
    masks[peer] &= ~bit;
    if (isSingle(masks[peer]) && !place(masks, peer, masks[peer])) return false;
  }
  return true;
}

/** Places each digit that has one cell left in a unit. False if a digit has none. */
function placeHiddenSingles(masks) {
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (const unit of UNITS) {
      let [once, twice] = [0, 0];
      for (const cell of unit) {
        twice |= once & masks[cell];
        once |= masks[cell];
      }
      if (once !== ALL_DIGITS) return false;
      for (const cell of unit) {
        const hidden = masks[cell] & ~twice;
        if (hidden === 0 || isSingle(masks[cell])) continue;
        if (!isSingle(hidden) || !place(masks, cell, hidden)) return false;
        isChanged = true;
      }
    }
  }
  return true;
}

/** Up to two solutions, and the guesses that it took. `digits` is the order in which to guess. */
function search(puzzle, digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]) {
  const result = { solutions: [], guesses: 0 };
  function visit(masks) {
    if (!placeHiddenSingles(masks)) return;
    let cell = -1;
    for (let other = 0; other < 81; other++) {
      if (!isSingle(masks[other]) && (cell < 0 || SIZES[masks[other]] < SIZES[masks[cell]])) cell = other;
    }
    if (cell < 0) return void result.solutions.push(masks.map(Math.log2));
    for (const digit of digits) {
      if (result.solutions.length === 2 || (masks[cell] & (1 << digit)) === 0) continue;
      result.guesses++;
      const copy = masks.slice();
      if (place(copy, cell, 1 << digit)) visit(copy);
    }
  }
  const masks = Array(81).fill(ALL_DIGITS);
  if (puzzle.every((digit, cell) => digit === 0 || place(masks, cell, 1 << digit))) visit(masks);
  return result;
}

/** A puzzle with one solution, from which no clue can be taken. */
function minimalPuzzle() {
  const anyOrder = () => shuffled([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  // The boxes on the diagonal share no row or column, so any digits in them can be completed.
  const start = Array(81).fill(0);
  for (const box of [18, 22, 26]) for (const [index, digit] of anyOrder().entries()) start[UNITS[box][index]] = digit;
  let puzzle = search(start, anyOrder()).solutions[0];
  for (const cell of shuffled([...puzzle.keys()])) {
    const sparser = puzzle.with(cell, 0);
    if (search(sparser).solutions.length === 1) puzzle = sparser;
  }
  return puzzle;
}

const rated = Array.from({ length: GENERATED }, minimalPuzzle).map((puzzle) => ({ puzzle, ...search(puzzle) }));
const hardest = rated.sort((left, right) => right.guesses - left.guesses).slice(0, KEPT);
const lines = hardest.map(({ puzzle, guesses }) => `${puzzle.join("")} ${guesses}\n`);
writeFileSync(PUZZLES_FILE, `# Written by generate.mjs: a puzzle, then its guesses.\n${lines.join("")}`);
