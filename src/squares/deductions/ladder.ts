// The deductions in order, and solving by them.
import { type Puzzle, validatePuzzle } from "../puzzle.js";
import { blocking } from "./blocking.js";
import { claimedCell } from "./claimed-cell.js";
import { type Deduction, DIFFICULTIES, type Difficulty, type Finding } from "./deduction.js";
import { lastSquare } from "./last-square.js";
import { Position } from "./position.js";
import { supposition } from "./supposition.js";

/** @internal Easiest first. */
export const LADDER: readonly Deduction[] = [lastSquare, claimedCell, blocking, supposition];

/** @internal The easiest deduction that applies, if any up to `limit` does, with all its uses. */
export function easiestRung(
  position: Position,
  limit: Difficulty,
): { deduction: Deduction; findings: Finding[] } | undefined {
  for (const deduction of LADDER) {
    if (isHarder(deduction.difficulty, limit)) break;
    const findings = deduction.find(position);
    if (findings.length > 0) return { deduction, findings };
  }
  return undefined;
}

/** @internal Deduces all that can be without going above `limit`. Gives the hardest difficulty that was needed. */
export function climb(position: Position, limit: Difficulty): Difficulty {
  const steps = climbing(position, limit);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** @internal `climb`, with a pause after each rung. */
export function* climbing(position: Position, limit: Difficulty): Generator<undefined, Difficulty> {
  let hardest: Difficulty = "easy";
  for (let rung = easiestRung(position, limit); rung; rung = easiestRung(position, limit)) {
    const { difficulty, effect } = rung.deduction;
    if (isHarder(difficulty, hardest)) hardest = difficulty;
    for (const { candidate } of rung.findings) position[effect](candidate);
    yield;
  }
  return hardest;
}

/**
 * The difficulty of the hardest deduction that the puzzle needs. Undefined if the deductions do not solve it: it has no
 * solution, or several, or needs a deeper search.
 */
export function grade(puzzle: Puzzle): Difficulty | undefined {
  validatePuzzle(puzzle);
  const position = new Position(puzzle);
  const hardest = climb(position, "hard");
  return position.isSolved ? hardest : undefined;
}

function isHarder(first: Difficulty, second: Difficulty): boolean {
  return DIFFICULTIES.indexOf(first) > DIFFICULTIES.indexOf(second);
}
