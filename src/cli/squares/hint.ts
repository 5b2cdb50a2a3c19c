// `unriddle squares hint`.
import { fitsBoard } from "../../squares/geometry.js";
import {
  type DrawOptions,
  drawSvg,
  drawText,
  type Hint,
  hintAsync,
  type Puzzle,
  type Square,
} from "../../squares/index.js";
import type { SearchFlags } from "../flags.js";
import { Run } from "../run.js";
import { EXIT_REJECTED, finishUnsolvable, readAnswer, readPuzzle, wantsColor } from "./puzzles.js";

interface HintFlags extends SearchFlags {
  readonly svg?: boolean;
}

export async function hintCommand(file: string, answerFile: string | undefined, flags: HintFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const drawn = answerFile === undefined ? [] : await readAnswer(answerFile);
  const run = new Run(flags);
  const { hint, ...result } = await hintAsync(puzzle, drawn, run.options);
  if (!hint) return run.finish(result);
  if (hint.kind === "unsolvable") return finishUnsolvable(run, result, puzzle, { hint });
  const picture = pictureOf(hint, puzzle, drawn);
  const color = !flags.json && wantsColor();
  const drawing = flags.svg ? drawSvg(puzzle, picture) : drawText(puzzle, { ...picture, color });
  if (!flags.json) await run.output.line(flags.svg ? drawing : `${hint.message}\n\n${drawing}${legendOf(hint)}`);
  await run.finish(result, { hint, drawing }, flags.svg ? hint.message : undefined);
  if (hint.kind === "mistake") process.exitCode = EXIT_REJECTED;
}

function pictureOf({ kind, squares, steps }: Hint, puzzle: Puzzle, drawn: readonly Square[]): DrawOptions {
  const onBoard = (list: readonly Square[]): Square[] => list.filter((square) => fitsBoard(puzzle, square));
  if (kind === "mistake") return { squares: onBoard(drawn), rejected: onBoard(squares) };
  return { squares: drawn, highlighted: squares, rejected: steps.slice(0, -1).map(({ square }) => square) };
}

function legendOf({ kind, steps }: Hint): string {
  if (kind === "solved") return "";
  if (kind === "mistake") return "\n\n×╌╌× wrong";
  return steps.length > 1 ? "\n\n╔══╗ draw this    ×╌╌× ruled out" : "\n\n╔══╗ draw this";
}
