// Counting the solutions of loose boards, which have small squares strewn at random, and so a great many solutions.
import { check, count, parsePuzzle } from "../../dist/squares/index.js";
import { target } from "../measure.mjs";
import { seeded } from "../quality/tools.mjs";

const SIDE = 32;
const CLUES = [25, 40, 60, 80, 100];
const LARGEST_SQUARES = [3, 7];
const SEEDS = [1, 2];
const MOST_TRIES = 5000;
const SOON_SECONDS = 5;
const MOST_SECONDS = 20;

/** The puzzle whose clues stand at these squares' chosen corners. */
function puzzleOf(planted) {
  const clues = planted.map(({ square: [top, left, size], corner }) => {
    const isInside = ({ corner: [row, column] }) =>
      row > top && row < top + size && column > left && column < left + size;
    return `(${corner},${planted.filter(isInside).length})`;
  });
  return parsePuzzle(`${SIDE}. ${SIDE}. [${clues}].`);
}

function looseBoard(clues, largest, seed) {
  const draw = seeded(seed);
  let planted = [];
  for (let tries = 0; tries < MOST_TRIES && planted.length < clues; tries++) {
    const size = 1 + draw(largest);
    const [top, left] = [1 + draw(SIDE - size), 1 + draw(SIDE - size)];
    const corner = [top + size * draw(2), left + size * draw(2)];
    if (planted.some((other) => String(other.corner) === String(corner))) continue;
    const more = [...planted, { square: [top, left, size], corner }];
    const answer = more.map(({ square }) => square);
    if (check(puzzleOf(more), answer).length === 0) planted = more;
  }
  return puzzleOf(planted);
}

function* countBoards() {
  const boards = CLUES.flatMap((clues) =>
    LARGEST_SQUARES.flatMap((largest) => SEEDS.map((seed) => looseBoard(clues, largest, clues + seed))),
  );
  const times = boards.map((board) => {
    const result = count(board, { timeLimit: MOST_SECONDS });
    if (result.status === "stopped") return Infinity;
    if (result.count === 0n) throw new Error("a board's planted solution was not counted");
    return result.stats.seconds;
  });
  times.sort((left, right) => left - right);
  const within = (seconds) => times.filter((time) => time <= seconds).length;
  const remark = `${within(SOON_SECONDS)} within ${SOON_SECONDS} s, ${within(MOST_SECONDS)} within ${MOST_SECONDS} s`;
  const verdict = target("all", within(MOST_SECONDS) === boards.length);
  yield ["loose 32x32 boards: median", `${boards.length} boards`, times[times.length >> 1], `${remark} ${verdict}`];
}

export const LOOSE = { name: "loose 32x32 boards", rows: countBoards };
