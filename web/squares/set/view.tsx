// Setting: placing clues, while the solver says how many solutions they have.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell, Square } from "unriddle/squares";
import { Board } from "../board/board.js";
import { spots } from "../board/marks.js";
import { useCursor } from "../board/use-cursor.js";
import { Button, Checkbox, HistoryButtons, NumberField, SolverStatus } from "../controls.js";
import { moveClue, setClue } from "../game.js";
import { clueAt, type Draft, isSameCell, keepOnBoard } from "../geometry.js";
import { Keys, Rules } from "../help.js";
import { copyOf, emptyGame } from "../opening.js";
import type { Session } from "../session.js";
import type { Survey } from "../solver/jobs.js";
import { useSolver } from "../solver/use-solver.js";
import { describeCell } from "../words.js";
import { useResize } from "./use-resize.js";
import { markSurvey, Verdict } from "./verdict.js";

const LONGEST_SIDE = 512;
const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/** A digit typed this soon after another, in the same cell, continues the number. */
const TYPING_MILLISECONDS = 900;
const NO_SQUARES: readonly Square[] = [];

const KEYS = [
  ["0–9", "Type a number"],
  ["Enter", "Place the chosen number"],
  ["Delete", "Empty the cell"],
] as const;

export function SetView({ session }: { readonly session: Session }): VNode {
  const { game, change, place } = session;
  const { puzzle } = game;
  const solver = useSolver();
  const [survey, setSurvey] = useState<Survey>();
  /** The number that a tap places. Without one, a tap erases. */
  const [stamp, setStamp] = useState<number | undefined>(0);
  // Looking at the setter's tools, or a stray tap there, must not give away a puzzle that is being played.
  const [showsSolution, setShowsSolution] = useState(game.isOwn);
  useLayoutEffect(() => setShowsSolution(game.isOwn), [place]);
  const [cursor, setCursor] = useCursor(puzzle, place);
  /** A number that is being dragged to another cell. */
  const [carried, setCarried] = useState<Draft>();
  const resize = useResize(session);
  const typed = useRef({ cell: "", time: 0 });

  useLayoutEffect(() => {
    setSurvey(undefined);
    if (puzzle.clues.length > 0) solver.run("survey", puzzle, setSurvey);
    else solver.stop();
  }, [puzzle]);

  function onTap(cell: Cell): void {
    setCursor(cell);
    change(setClue(game, cell, clueAt(puzzle, cell)?.[2] === stamp ? undefined : stamp));
  }

  function onDrag(from: Cell, [row, column]: Cell, isDropped: boolean): void {
    const to = keepOnBoard(puzzle, [Math.round(row), Math.round(column)]);
    if (isDropped) {
      setCarried(undefined);
      setCursor(to);
      change(moveClue(game, from, to));
    } else if (!carried || !isSameCell(carried.to, to)) setCarried({ from, to });
  }

  function type(digit: number): void {
    const continues = typed.current.cell === String(cursor) && Date.now() - typed.current.time < TYPING_MILLISECONDS;
    const number = (continues ? (clueAt(puzzle, cursor)?.[2] ?? 0) * 10 : 0) + digit;
    typed.current = { cell: String(cursor), time: Date.now() };
    change(setClue(game, cursor, number < puzzle.rows * puzzle.cols ? number : digit));
  }

  function onKey(key: string): boolean {
    if (/^\d$/.test(key)) type(Number(key));
    else if (key === "Enter") onTap(cursor);
    else if (key === "Delete") change(setClue(game, cursor, undefined));
    else return false;
    return true;
  }

  const squares = showsSolution && survey && survey.kind !== "none" ? survey.first : NO_SQUARES;
  const marks = markSurvey(survey, showsSolution);
  const side = { min: 1, max: LONGEST_SIDE };
  return (
    <>
      <Board
        place={place}
        puzzle={carried ? moveClue(game, carried.from, carried.to).puzzle : puzzle}
        squares={carried ? NO_SQUARES : squares}
        marks={carried ? { outlines: [], spots: spots("focus", [carried.to]) } : marks}
        cursor={cursor}
        onCursor={setCursor}
        onKey={onKey}
        onTap={onTap}
        onDrag={onDrag}
        onDragCancel={() => setCarried(undefined)}
        isExact
        instructions="Digits place a number, and Delete removes it."
        speech={describeCell({ puzzle, squares: NO_SQUARES }, cursor)}
      >
        <HistoryButtons session={session} />
        <Button onClick={() => session.setAsideFor(emptyGame(puzzle))} isOff={puzzle.clues.length === 0}>
          Clear the board
        </Button>
      </Board>
      <div class="squares-side">
        <section class="card squares-stack" aria-label="Setting">
          <fieldset class="squares-stamps">
            <legend class="small muted">Tap to place or remove. Drag to move.</legend>
            {DIGITS.map((digit) => (
              <Button key={digit} isPressed={stamp === digit} onClick={() => setStamp(digit)}>
                {digit}
              </Button>
            ))}
            <Button isPressed={stamp === undefined} onClick={() => setStamp(undefined)}>
              Erase
            </Button>
          </fieldset>
          {/* A count that is still rising is not read out. */}
          <div class="squares-verdict" role="status" aria-busy={solver.running !== undefined}>
            {survey && <Verdict survey={survey} showsSolution={showsSolution} />}
            {puzzle.clues.length === 0 && <p class="notice">Tap a cell to place a number.</p>}
            {puzzle.clues.length > 0 && !survey && !solver.running && !solver.error && (
              <p class="notice">Stopped before it was known whether there is a solution.</p>
            )}
          </div>
          <div class="squares-fields">
            <NumberField label="Number" value={stamp} min={0} max={LONGEST_SIDE ** 2} onChange={setStamp} />
            <NumberField label="Rows" value={puzzle.rows} {...side} onChange={(rows) => resize(rows, puzzle.cols)} />
            <NumberField label="Columns" value={puzzle.cols} {...side} onChange={(cols) => resize(puzzle.rows, cols)} />
          </div>
          <div class="squares-row">
            <Checkbox isChecked={showsSolution} onChange={setShowsSolution}>
              Show a solution
            </Checkbox>
            <Button onClick={() => session.setAsideFor(copyOf(game))} isOff={puzzle.clues.length === 0}>
              Make a copy
            </Button>
          </div>
          <SolverStatus solver={solver} doing={survey?.kind === "none" ? "Finding out why" : "Counting"} />
        </section>
        <Rules>
          <Keys keys={KEYS} />
        </Rules>
      </div>
    </>
  );
}
