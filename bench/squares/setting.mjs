// The setter's tools, through the library. Each case gives its figure, and throws if a puzzle or a hint is wrong.
import { count, generate, grade, hint } from "../../dist/squares/index.js";

const GRADES = ["easy", "medium", "hard"];
const SEEDS = 21;
const HINTED_PUZZLES = 100;
const HINTED_SIZES = [
  [7, 7],
  [12, 12],
  [10, 20],
  [20, 20],
  [32, 32],
];

function made(options) {
  const result = generate(options);
  if (!result.puzzle) throw new Error(`seed ${options.seed}: ${result.reason}`);
  return result;
}

/** CPU seconds of one call. The calls share a process, so this leaves out start-up. */
function timeGenerating(options) {
  const before = process.cpuUsage();
  const { puzzle } = made(options);
  const { user, system } = process.cpuUsage(before);
  if (grade(puzzle) !== options.difficulty) throw new Error(`seed ${options.seed} gave the wrong grade`);
  if (count(puzzle).count !== 1n) throw new Error(`seed ${options.seed} gave a puzzle without exactly one solution`);
  return (user + system) / 1e6;
}

function medianCase(side, difficulty, mostSeconds) {
  function measure() {
    const times = Array.from({ length: SEEDS }, (_, seed) =>
      timeGenerating({ rows: side, cols: side, difficulty, seed }),
    );
    return { answer: `${SEEDS} seeds`, seconds: times.sort((left, right) => left - right)[SEEDS >> 1] };
  }
  return { name: `generate ${side}x${side} ${difficulty}: median`, measure, mostSeconds };
}

/** Follows the hints from the empty board to the end, and gives their number. */
function followHints({ puzzle, solution, seed }) {
  const missing = new Set(solution.map(String));
  const drawn = [];
  while (missing.size > 0) {
    const { kind, squares, steps, message } = hint(puzzle, drawn).hint;
    const rulesOutSolution = steps.slice(0, -1).some(({ square }) => missing.has(String(square)));
    if (kind !== "deduction" || rulesOutSolution || !missing.delete(String(squares[0]))) {
      throw new Error(`seed ${seed}: this hint disagrees with the solution: ${message}`);
    }
    drawn.push(squares[0]);
  }
  return drawn.length;
}

function checkHints() {
  let hints = 0;
  for (let seed = 0; seed < HINTED_PUZZLES; seed++) {
    const [rows, cols] = HINTED_SIZES[seed % HINTED_SIZES.length];
    hints += followHints(made({ rows, cols, difficulty: GRADES[seed % GRADES.length], seed }));
  }
  return { answer: `${hints} agree` };
}

export const SETTING = [
  ...GRADES.map((difficulty) => medianCase(12, difficulty, 0.3)),
  ...GRADES.map((difficulty) => medianCase(32, difficulty, 3)),
  { name: `hints over ${HINTED_PUZZLES} new puzzles`, measure: checkHints },
];
