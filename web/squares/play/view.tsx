// Playing: the board, with its status, hints and the rules beside it.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { check, type Puzzle, type Violation } from "unriddle/squares";
import { Board, focusBoard } from "../board/board.js";
import { type Marks, markConflicts, outlines, spots } from "../board/marks.js";
import { Button, Fold, HistoryButtons, SolverStatus } from "../controls.js";
import { draw, type Position, withSquares } from "../game.js";
import { clueAt, type Draft, draftsFrom, squareOf } from "../geometry.js";
import { Keys, Rules } from "../help.js";
import type { Session } from "../session.js";
import { useFirstTwo } from "../solver/use-first-two.js";
import { useSolver } from "../solver/use-solver.js";
import { describeCell, describeSquare } from "../words.js";
import { HintCard, hasNextStep, markHint, type ShownHint } from "./hint-card.js";
import { ListForm } from "./list-form.js";
import { Progress } from "./progress.js";
import { useDrawing } from "./use-drawing.js";

const KEYS = [
  ["Enter", "Start a square on a number; draw it"],
  ["← ↑ → ↓", "Once started, move its far corner"],
  ["Esc", "Let go of it, or of a drag"],
  ["Delete", "Erase the number’s square"],
  ["H", "Hint; again, to follow it"],
] as const;

const INSTRUCTIONS =
  "Enter on a number starts its square, arrow keys then move the far corner, and Enter draws it. " +
  "Delete erases. H gives a hint.";

export function PlayView({ session }: { readonly session: Session }): VNode {
  const { game, change } = session;
  const { puzzle, squares } = game;
  const solver = useSolver();
  const drawing = useDrawing(session);
  const { draft } = drawing;
  const [shownHint, setShownHint] = useState<ShownHint>();
  const [isUnsolvable, setUnsolvable] = useState(false);
  const conflicts = useMemo(() => conflictsIn(game), [puzzle, squares]);
  const isSolved = squares.length > 0 && squares.length === puzzle.clues.length && conflicts.length === 0;
  const known = useFirstTwo(isSolved ? puzzle : undefined);
  // A square that is being drawn anew is lifted from the board.
  const lifted = useMemo(() => (draft ? draw(game, draft.from, undefined) : game), [game, draft?.from]);
  const conflictMarks = useMemo(() => markConflicts(conflictsIn(lifted)), [lifted]);

  useLayoutEffect(() => {
    solver.stop();
    setShownHint(undefined);
    setUnsolvable(false);
  }, [puzzle, squares]);

  function showHint(next: ShownHint): void {
    setShownHint(next);
    drawing.onCursor(markHint(next).spots[0]?.cell ?? drawing.cursor);
  }

  function askForHint(): void {
    solver.run("hint", game, (hint) => hint && showHint({ hint, step: 0 }));
  }

  function closeHint(): void {
    setShownHint(undefined);
    focusBoard();
  }

  function followHint(shown: ShownHint): void {
    const { hint, step } = shown;
    if (hasNextStep(shown)) {
      showHint({ hint, step: step + 1 });
      return;
    }
    const named = new Set(hint.squares.map(String));
    const kept = squares.filter((square) => !named.has(String(square)));
    change(withSquares(game, hint.kind === "mistake" ? kept : [...kept, ...hint.squares]));
    closeHint();
  }

  function solve(): void {
    setShownHint(undefined);
    solver.run("solve", puzzle, (solution) => (solution ? change(withSquares(game, solution)) : setUnsolvable(true)));
  }

  function onKey(key: string): boolean {
    if (drawing.onKey(key)) return true;
    if (key === "h" && shownHint) followHint(shownHint);
    else if (key === "h") askForHint();
    else if (key === "Escape") closeHint();
    else return false;
    return true;
  }

  const standing = shownHint ? markHint(shownHint) : conflictMarks;
  return (
    <>
      <Board
        {...drawing}
        place={session.place}
        puzzle={puzzle}
        squares={lifted.squares}
        marks={draft ? markDraft(puzzle, draft, standing) : standing}
        onKey={onKey}
        instructions={INSTRUCTIONS}
        speech={draft ? describeDraft(puzzle, draft) : describeCell(game, drawing.cursor)}
      >
        <HistoryButtons session={session} />
        <Button onClick={askForHint}>Hint</Button>
        {/* These stay where they are, so that neither can come under a finger that was meant for something else. */}
        <Button onClick={solve} isOff={isSolved}>
          Solve
        </Button>
        <Button onClick={() => change(withSquares(game, []))} isOff={squares.length === 0}>
          Start again
        </Button>
      </Board>
      <div class="squares-side">
        <section class="card squares-stack" aria-label="Progress">
          <div class="squares-stack" role="status">
            {shownHint ? (
              <HintCard
                {...shownHint}
                puzzle={puzzle}
                conflicts={conflicts}
                onStep={(step) => showHint({ ...shownHint, step })}
                onFollow={() => followHint(shownHint)}
                onClose={closeHint}
              />
            ) : (
              <Progress {...game} conflicts={conflicts} known={known} />
            )}
            {isUnsolvable && <p class="notice warning">This puzzle has no solution. Choose Set to see why.</p>}
          </div>
          <SolverStatus solver={solver} doing={solver.running === "hint" ? "Looking for a hint" : "Solving"} />
        </section>
        <Rules>
          <p class="muted small">
            Drag from a number to the opposite corner, or tap the one and then the other. Tap a number again to erase
            its square. Messages write a cell as (row,column).
          </p>
          <Keys keys={KEYS} />
          <Fold title="Play from a list">
            <ListForm session={session} />
          </Fold>
        </Rules>
      </div>
    </>
  );
}

/** A clue that has no square yet is no conflict. */
function conflictsIn({ puzzle, squares }: Position): Violation[] {
  return check(puzzle, squares).filter(({ kind }) => kind !== "missingSquare");
}

/** The draft, over the other marks. Until it has a size, dots show where it can go. */
function markDraft(puzzle: Puzzle, draft: Draft, under: Marks): Marks {
  const square = squareOf(draft);
  const targets = (square ? [draft] : draftsFrom(puzzle, draft.from))
    .map(({ to }) => to)
    .filter((cell) => !clueAt(puzzle, cell));
  return {
    ...under,
    outlines: [...under.outlines, ...outlines("draft", square ? [square] : [])],
    spots: [...under.spots, ...spots("focus", [draft.from]), ...spots("target", targets)],
  };
}

function describeDraft(puzzle: Puzzle, draft: Draft): string {
  const square = squareOf(draft);
  return square ? `Square ${describeSquare(puzzle, square)}.` : "Square started. Arrow keys move its far corner.";
}
