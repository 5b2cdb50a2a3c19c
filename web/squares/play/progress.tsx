import type { VNode } from "preact";
import type { Violation } from "unriddle/squares";
import { asSentence, counted } from "../../common/wording.js";
import type { Position } from "../game.js";

interface ProgressProps extends Position {
  readonly conflicts: readonly Violation[];
}

const MOST_LISTED = 4;

/** How far the game has come, and which rules it breaks. */
export function Progress({ puzzle: { clues }, squares, conflicts }: ProgressProps): VNode {
  if (clues.length === 0) return <p>This board has no numbers yet. Choose Set to place some.</p>;
  if (conflicts.length === 0 && squares.length === clues.length) {
    return (
      <p class="notice good">
        <strong>✓ Solved.</strong> Every rule is met.
      </p>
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
          {conflicts.slice(0, MOST_LISTED).map(({ message }) => (
            <p key={message}>{asSentence(message)}</p>
          ))}
          {conflicts.length > MOST_LISTED && <p>And {conflicts.length - MOST_LISTED} more.</p>}
        </div>
      )}
    </>
  );
}
