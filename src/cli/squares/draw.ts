// `unriddle squares draw`.
import { drawSvg, drawText, solveAsync } from "../../squares/index.js";
import type { SearchFlags } from "../flags.js";
import { Run } from "../run.js";
import { finishUnsolvable, NO_SEARCH, readPuzzle, wantsColor } from "./puzzles.js";

interface DrawFlags extends SearchFlags {
  readonly solution?: boolean;
  readonly svg?: boolean;
}

export async function drawCommand(file: string, flags: DrawFlags): Promise<void> {
  const puzzle = await readPuzzle(file);
  const run = new Run(flags);
  const result = flags.solution ? await solveAsync(puzzle, run.options) : { ...NO_SEARCH, solution: [] };
  const squares = result.solution;
  if (!squares) return result.status === "unsatisfiable" ? finishUnsolvable(run, result, puzzle) : run.finish(result);
  const color = !flags.json && wantsColor();
  const drawing = flags.svg ? drawSvg(puzzle, { squares }) : drawText(puzzle, { squares, color });
  if (!flags.json) await run.output.line(drawing);
  return run.finish(result, { drawing });
}
