// `unriddle squares generate`.
import { setImmediate } from "node:timers/promises";
import { InvalidArgumentError } from "commander";
import type { Result } from "../../index.js";
import {
  type Difficulty,
  drawSheet,
  drawText,
  formatPuzzle,
  generateAsync,
  type Puzzle,
  type SheetEntry,
  type Square,
} from "../../squares/index.js";
import type { SearchFlags } from "../flags.js";
import { Run } from "../run.js";
import { counted } from "../wording.js";
import { NO_SEARCH, wantsColor } from "./puzzles.js";

type Size = Pick<Puzzle, "rows" | "cols">;

interface GenerateFlags extends SearchFlags {
  readonly size?: Size;
  readonly difficulty?: Difficulty;
  readonly count?: number;
  readonly draw?: boolean;
  readonly sheet?: boolean;
}

/** The fields of a puzzle's JSON line. */
interface Made {
  readonly puzzle: Puzzle;
  readonly answer: readonly Square[];
  readonly difficulty: Difficulty;
  readonly seed: number;
}

const DEFAULT_SIZE: Size = { rows: 12, cols: 12 };
/** A small board has only so many puzzles. After this many repeats in a row, they are taken to have run out. */
const MOST_REPEATS = 100;

export function parseSize(text: string): Size {
  const match = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(text.trim());
  if (!match) throw new InvalidArgumentError("It must be rows by columns, such as 12x12 or 10x20.");
  return { rows: Number(match[1]), cols: Number(match[2] ?? match[1]) };
}

export async function generateCommand(flags: GenerateFlags): Promise<void> {
  const { count = 1, json, sheet } = flags;
  const run = new Run(flags);
  const entries: SheetEntry[] = [];
  let last: Made | undefined;
  const result = await makeEach(flags, run, async (made, number) => {
    if (sheet) entries.push({ puzzle: made.puzzle, solution: made.answer, caption: captionOf(made) });
    else if (!json) await run.output.line((number > 1 ? "\n" : "") + describe(made, flags));
    // The last puzzle shares its line with the status, so that a single one is a file that the other commands read.
    else if (number === count) last = made;
    else await run.output.line(JSON.stringify(made));
  });
  if (entries.length > 0) await run.output.line(drawSheet(entries));
  return run.finish(result, last);
}

/** Makes different puzzles from consecutive seeds, so that each can be made again by itself. */
async function makeEach(
  { size = DEFAULT_SIZE, difficulty, count = 1, seed, timeLimit }: GenerateFlags,
  run: Run,
  take: (made: Made, number: number) => Promise<void>,
): Promise<Result> {
  const seen = new Set<string>();
  let { stats } = NO_SEARCH;
  let nextSeed = seed;
  for (let repeats = 0; seen.size < count; repeats++) {
    if (repeats > MOST_REPEATS) {
      return { status: "stopped", reason: `only ${counted(seen.size, "different puzzle")} could be found`, stats };
    }
    const timeLeft = timeLimit && Math.max(0, timeLimit - stats.seconds);
    const { signal } = run.options;
    const result = await generateAsync({ ...size, difficulty, seed: nextSeed, timeLimit: timeLeft, signal });
    const {
      puzzle,
      solution,
      stats: { engine, nodes, seconds },
    } = result;
    stats = { engine, nodes: stats.nodes + nodes, seconds: stats.seconds + seconds };
    if (!puzzle || !solution) {
      const isLate = stats.seconds >= (timeLimit ?? Infinity);
      return {
        status: "stopped",
        reason: isLate ? `the time limit of ${timeLimit} s was reached` : result.reason,
        stats,
      };
    }
    nextSeed = result.seed === Number.MAX_SAFE_INTEGER ? 0 : result.seed + 1;
    // Small puzzles are made without a pause, in which Ctrl-C could be seen.
    await setImmediate();
    const text = formatPuzzle(puzzle);
    if (seen.has(text)) continue;
    repeats = 0;
    await take({ puzzle, answer: solution, difficulty: result.difficulty, seed: result.seed }, seen.add(text).size);
  }
  return { status: "complete", stats };
}

function captionOf({ puzzle, difficulty, seed }: Made): string {
  return `${puzzle.rows}×${puzzle.cols}, ${difficulty}, seed ${seed}`;
}

function describe(made: Made, { draw }: GenerateFlags): string {
  const text = `% ${captionOf(made)}\n${formatPuzzle(made.puzzle)}`;
  return draw ? `${text}\n\n${drawText(made.puzzle, { color: wantsColor() })}` : text;
}
