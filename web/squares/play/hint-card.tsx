// A hint, one step at a time: in words, and as marks for the board.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Hint, Puzzle, Violation } from "unriddle/squares";
import { type Marks, outlines, spots } from "../board/marks.js";
import { Button, IconButton } from "../controls.js";
import { cellOf } from "../geometry.js";
import { adviseErasing, describeConflict, withCorners } from "../words.js";

export interface ShownHint {
  readonly hint: Hint;
  /** The index of the step on show. */
  readonly step: number;
}

interface HintCardProps extends ShownHint {
  readonly puzzle: Puzzle;
  readonly conflicts: readonly Violation[];
  readonly onStep: (step: number) => void;
  readonly onFollow: () => void;
  readonly onClose: () => void;
}

/** Whether the step on show rules a square out, on the way to the one to draw. */
export function hasNextStep({ hint, step }: ShownHint): boolean {
  return step < hint.steps.length - 1;
}

/** The first spot, if there is any, is the place to look at. */
export function markHint(shown: ShownHint): Marks {
  const { kind, squares, cells, steps } = shown.hint;
  if (!hasNextStep(shown)) {
    const [line, spot] = kind === "mistake" ? (["rejected", "fault"] as const) : (["advised", "focus"] as const);
    return { outlines: outlines(line, squares), spots: spots(spot, cells), isMuted: squares.length > 0 };
  }
  const { square, clue, forced, blocked, cell } = steps[shown.step];
  return {
    outlines: [
      ...outlines("option", blocked?.squares ?? []),
      ...outlines("supposed", forced),
      ...outlines("rejected", [square]),
    ],
    spots: [...spots("focus", [clue, blocked?.clue ?? clue].map(cellOf)), ...spots("key", cell ? [cell] : [])],
    isMuted: true,
  };
}

const LEGEND = { rejected: "ruled out", supposed: "would follow", option: "still possible" };

const MOST_REASONS = 3;

function wordHint({ hint, step, puzzle, conflicts }: HintCardProps): string {
  if (conflicts.length === 0) return withCorners(hint.steps[step]?.message ?? hint.message);
  const wrong = new Set(hint.squares.map(String));
  const reasons = conflicts.filter(({ squares }) => squares.some((square) => wrong.has(String(square))));
  const sentences = reasons.slice(0, MOST_REASONS).map((conflict) => describeConflict(puzzle, conflict));
  return [...sentences, adviseErasing(hint.squares)].join("\n");
}

export function HintCard(props: HintCardProps): VNode {
  const { hint, step, onStep, onFollow, onClose } = props;
  const { steps, kind, squares } = hint;
  const looks = new Set<string>(hasNextStep(props) ? markHint(props).outlines.map(({ look }) => look) : []);
  // On a phone the card is below the board, and may begin out of sight.
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), [hint, step]);
  return (
    <div class="squares-stack squares-hint" ref={card}>
      <div class="squares-row">
        <h2>Hint{steps.length > 1 && <span class="muted">{` · step ${step + 1} of ${steps.length}`}</span>}</h2>
        <IconButton icon="close" label="Close the hint" onClick={onClose} />
      </div>
      <p class="squares-lines">{wordHint(props)}</p>
      {looks.size > 0 && (
        <p class="squares-legend small muted" aria-hidden="true">
          {Object.entries(LEGEND)
            .filter(([look]) => looks.has(look))
            .map(([look, meaning]) => (
              <span key={look}>
                <svg class="squares-picture" width={28} height={8} aria-hidden="true">
                  <path class={`outline ${look}`} d="M1 4h26" />
                </svg>
                {meaning}
              </span>
            ))}
        </p>
      )}
      {squares.length > 0 && (
        <div class="toolbar">
          {steps.length > 1 && (
            <IconButton icon="previous" label="Previous step" onClick={() => onStep(step - 1)} isOff={step === 0} />
          )}
          <Button look="primary" onClick={onFollow}>
            {hasNextStep(props) ? "Next step" : kind === "mistake" ? "Erase" : "Draw it"}
          </Button>
        </div>
      )}
    </div>
  );
}
