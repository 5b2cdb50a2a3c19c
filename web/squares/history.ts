// Undo and redo. A history holds one game, and a trail for each mode: so undoing never runs on into another puzzle,
// nor from playing a puzzle into the setting of it.
import { areSame, type Game, isSamePuzzle, type Mode, type Position } from "./game.js";

/** The positions that each direction leads to, nearest last. */
type Trail = Readonly<Record<Direction, readonly Position[]>>;
export type Direction = "undo" | "redo";

export interface History {
  readonly game: Game;
  /** Every position of the trail for playing is on the game's present puzzle. */
  readonly trails: Readonly<Record<Mode, Trail>>;
}

const NO_TRAIL: Trail = { undo: [], redo: [] };

export function startHistory(game: Game): History {
  return { game, trails: { play: NO_TRAIL, set: NO_TRAIL } };
}

export function advance(history: History, next: Position): History {
  const { game, trails } = history;
  if (next.puzzle === game.puzzle && next.squares === game.squares) return history;
  const mode = next.puzzle === game.puzzle ? "play" : "set";
  return arrive(history, next, mode, { undo: [...trails[mode].undo, game], redo: [] });
}

/** Takes on a version of the game that was read from the storage, as one move. The mode stays this tab's own. */
export function catchUp(history: History, stored: Game): History {
  const { game } = history;
  const puzzle = isSamePuzzle(game.puzzle, stored.puzzle) ? game.puzzle : stored.puzzle;
  const squares = areSame(game.squares, stored.squares) ? game.squares : stored.squares;
  return advance(game.title === stored.title ? history : amend(history, { title: stored.title }), { puzzle, squares });
}

/** Changes what undoing leaves alone. */
export function amend({ game, trails }: History, fields: Partial<Pick<Game, "title" | "mode">>): History {
  return { game: { ...game, ...fields }, trails };
}

export function canTravel({ game, trails }: History, direction: Direction): boolean {
  return trails[game.mode][direction].length > 0;
}

export function travel(history: History, direction: Direction): History {
  const { game, trails } = history;
  const { undo, redo } = trails[game.mode];
  const next = trails[game.mode][direction].at(-1);
  if (!next) return history;
  const trail =
    direction === "undo"
      ? { undo: undo.slice(0, -1), redo: [...redo, game] }
      : { undo: [...undo, game], redo: redo.slice(0, -1) };
  return arrive(history, next, game.mode, trail);
}

function arrive({ game, trails }: History, { puzzle, squares }: Position, mode: Mode, trail: Trail): History {
  return {
    game: { ...game, puzzle, squares },
    trails: mode === "play" ? { ...trails, play: trail } : { set: trail, play: NO_TRAIL },
  };
}
