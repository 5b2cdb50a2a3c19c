import type { VNode } from "preact";
import type { Violation } from "unriddle/squares";
import { counted } from "../../common/wording.js";
import type { Position } from "../game.js";
import type { FirstTwo } from "../solver/jobs.js";
import { describeConflict } from "../words.js";

interface ProgressProps extends Position {
  readonly conflicts: readonly Violation[];
  /** Asked for only once the puzzle is solved. */
  readonly known: FirstTwo | undefined;
}

const MOST_LISTED = 4;

/** How far the game has come, and which rules it breaks. */
export function Progress({ puzzle, squares, conflicts, known }: ProgressProps): VNode {
  const { clues } = puzzle;
  if (clues.length === 0) return <p>This board has no numbers yet. Choose Set to place some.</p>;
  if (conflicts.length === 0 && squares.length === clues.length) {
    return (
      <div class="notice good">
        <strong>✓ Solved.</strong> Every rule is met.
        {known?.found.length === 2 && <p>This puzzle has more than one solution.</p>}
        {known?.found.length === 1 && !known.isStopped && <p>This is the only solution.</p>}
      </div>
    );
  }
  return (
    <>
      <p>
        <strong>{`${squares.length} of ${counted(clues.length, "square")}`}</strong>
        {squares.length === 0 && <span class="muted"> · drag from a number</span>}
      </p>
      <div class="squares-meter" style={{ "--share": Math.min(1, squares.length / clues.length) }} />
      {conflicts.length > 0 && (
        <div class="notice danger">
          <strong>{counted(conflicts.length, "conflict")}</strong>
          {conflicts.slice(0, MOST_LISTED).map((conflict) => (
            <p key={conflict.message}>{describeConflict(puzzle, conflict)}</p>
          ))}
          {conflicts.length > MOST_LISTED && <p>And {conflicts.length - MOST_LISTED} more.</p>}
        </div>
      )}
    </>
  );
}
