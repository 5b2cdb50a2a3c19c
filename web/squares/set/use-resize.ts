import { useRef } from "preact/hooks";
import type { Puzzle } from "unriddle/squares";
import { counted } from "../../common/wording.js";
import { type Position, resize } from "../game.js";
import type { Session } from "../session.js";

/** Changes the size of the board. It warns of numbers that are cut off, and a larger size straight after brings them back. */
export function useResize({ game, change }: Session): (rows: number, cols: number) => void {
  /** The position before a run of changes of size, and the puzzle that the last of them left. */
  const run = useRef<{ readonly before: Position; readonly after: Puzzle } | undefined>(undefined);
  return (rows, cols) => {
    const before = run.current?.after === game.puzzle ? run.current.before : game;
    const next = resize(before, rows, cols);
    run.current = { before, after: next.puzzle };
    const lost = before.puzzle.clues.length - next.puzzle.clues.length;
    const text = `The smaller board cuts off ${counted(lost, "number")}.`;
    const remedy = { label: lost === 1 ? "Bring it back" : "Bring them back", take: () => change(before) };
    change(next, lost > 0 ? { text, remedy } : undefined);
  };
}
