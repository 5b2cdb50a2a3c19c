import { errorAt, type Source } from "../../text/errors.js";
import { type Flaw, findFlaw, type Puzzle } from "../puzzle.js";

/** A puzzle as it was written, before it is known to be valid. */
export interface Draft {
  readonly puzzle: Puzzle;
  /** Where in the text a part of it stands. */
  offsetOf(part: Flaw["part"]): number;
}

/** The draft's puzzle, or an error at the place of its first flaw. */
export function acceptDraft(source: Source, { puzzle, offsetOf }: Draft): Puzzle {
  const flaw = findFlaw(puzzle);
  if (flaw) throw errorAt(source, offsetOf(flaw.part), flaw.message);
  return puzzle;
}
