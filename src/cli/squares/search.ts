// `unriddle squares solve`, `count` and `why`.
import type { Result } from "../../index.js";
import { AsyncListing } from "../../solve/iterables.js";
import { countResultOf, runToEndAsync, solveResultOf } from "../../solve/questions.js";
import {
  drawText,
  formatAnswer,
  formatPuzzle,
  type Puzzle,
  type Square,
  solutionsAsync,
  toModel,
  whyAsync,
} from "../../squares/index.js";
import { formatTuple } from "../../squares/puzzle.js";
import type { ListFlags, ParallelFlags, SearchFlags } from "../flags.js";
import { Run } from "../run.js";
import { counted } from "../wording.js";
import { finishUnsolvable, readPuzzle, wantsColor } from "./puzzles.js";

interface SolveFlags extends SearchFlags, ListFlags, ParallelFlags {
  readonly draw?: boolean;
}

/** Without a time limit, a second solution that nobody asked for is sought for this long. */
const UNIQUENESS_SECONDS = 5;

export async function solveCommand(file: string, flags: SolveFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const run = new Run(flags);
  const isListing = flags.all || flags.limit !== undefined;
  let printed = 0;

  function print(squares: readonly Square[]): Promise<void> {
    const gap = printed++ > 0 && flags.draw && !flags.json ? "\n" : "";
    return run.output.line(gap + describeSolution(puzzle, squares, flags));
  }

  const result = await (isListing ? printEach(puzzle, run, flags.limit, print) : printOne(puzzle, run, print));
  if (result.status === "unsatisfiable") return finishUnsolvable(run, result, puzzle);
  if (isListing) return run.finish(result, {}, `${counted(printed, "solution")}.`);
  // A program that reads the solution should not wait for a second search that it has no use for.
  const isWatched = process.stdout.isTTY && !flags.json && result.status === "satisfied";
  return run.finish(result, {}, isWatched ? await describeUniqueness(puzzle, run, result) : undefined);
}

async function describeUniqueness(puzzle: Puzzle, run: Run, { stats }: Result): Promise<string> {
  await run.output.flush();
  const timeLimit = Math.max(
    0,
    run.options.timeLimit === undefined ? UNIQUENESS_SECONDS : run.options.timeLimit - stats.seconds,
  );
  const listing = solutionsAsync(puzzle, { ...run.options, timeLimit, limit: 2 });
  let found = 0;
  for await (const _ of listing) found++;
  if (found > 1) return "There are other solutions: --all lists them, and `unriddle squares count` counts them.";
  if (listing.status === "complete") return "This is the only solution.";
  return "It is not known whether this is the only solution; --limit 2 searches until it is.";
}

export async function countCommand(file: string, flags: SearchFlags & ParallelFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const run = new Run(flags);
  const { model, choices } = toModel(puzzle);
  const source = { language: "squares", text: formatPuzzle(puzzle) } as const;
  const result = countResultOf(await runToEndAsync(run.inquire(model, "count", { show: choices }, source)));
  if (result.count > 0n || result.status === "stopped") return run.finishCount(result);
  if (!flags.json) await run.output.line("0");
  return finishUnsolvable(run, result, puzzle, { count: "0" });
}

export async function whyCommand(file: string, flags: SearchFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const run = new Run(flags);
  return run.finishWhy(await whyAsync(puzzle, run.options), "clue", formatTuple);
}

type Printer = (squares: readonly Square[]) => Promise<void>;

async function printOne(puzzle: Puzzle, run: Run, print: Printer): Promise<Result> {
  const { model, choices, toSquares } = toModel(puzzle);
  const result = solveResultOf<number[]>(await runToEndAsync(run.inquire(model, "first", { show: choices })));
  if (result.solution) await print(toSquares(result.solution));
  return result;
}

async function printEach(puzzle: Puzzle, run: Run, limit: number | undefined, print: Printer): Promise<Result> {
  const { model, choices, toSquares } = toModel(puzzle);
  const listing = new AsyncListing<number[]>(run.inquire(model, "list", { show: choices, limit }));
  for await (const values of listing) await print(toSquares(values));
  // A listing has its status once it has ended.
  return listing as Result;
}

function describeSolution(puzzle: Puzzle, squares: readonly Square[], { json, draw }: SolveFlags): string {
  if (json) return JSON.stringify({ solution: squares, drawing: draw ? drawText(puzzle, { squares }) : undefined });
  if (!draw) return formatAnswer(squares);
  return `${formatAnswer(squares)}\n\n${drawText(puzzle, { squares, color: wantsColor() })}`;
}
