// The games that this browser keeps. Each has a key of its own, so a new puzzle, a link or another tab never writes
// over a different game, and one that cannot be read is simply left where it is.
import { readStored, removeStored, storedIds, withStorage, writeStored } from "../../common/storage.js";
import { areSame, type Game, type Position } from "../game.js";
import { readSaved, type SavedGame, writeSaved } from "./saved.js";
import { FormatError } from "./validate.js";

const GAME_PREFIX = "unriddle.squares.game.";
const CURRENT_KEY = "unriddle.squares.current";

/** What is stored under an id: the text, and either the game or why it cannot be read. */
export type Entry = { readonly id: string; readonly text: string } & (SavedGame | { readonly fault: string });

export function readEntry(id: string): Entry | undefined {
  const text = readStored(GAME_PREFIX + id);
  if (text === undefined) return undefined;
  try {
    return { id, text, ...readSaved(id, text) };
  } catch (error) {
    if (error instanceof FormatError) return { id, text, fault: error.message };
    throw error;
  }
}

/** The latest first, and those that cannot be read last. */
export function listEntries(): Entry[] {
  const timeOf = (entry: Entry): number => ("game" in entry ? entry.savedAt : 0);
  return storedIds(GAME_PREFIX)
    .flatMap((id) => readEntry(id) ?? [])
    .sort((left, right) => timeOf(right) - timeOf(left));
}

/** The game last open in this tab, or else in any tab. */
export function currentEntry(): Entry | undefined {
  const id = withStorage(() => sessionStorage.getItem(CURRENT_KEY) ?? localStorage.getItem(CURRENT_KEY));
  return id ? readEntry(id) : undefined;
}

/** The latest game on this puzzle. If the position has squares, the game must have just those. */
export function findGame({ puzzle, squares }: Position): Game | undefined {
  return listEntries()
    .flatMap((entry) => ("game" in entry ? entry.game : []))
    .filter((game) => game.puzzle.rows === puzzle.rows && game.puzzle.cols === puzzle.cols)
    .find((game) => areSame(game.puzzle.clues, puzzle.clues) && (!squares.length || areSame(game.squares, squares)));
}

/** Stores the game as the current one, and says whether that worked. */
export function saveGame(game: Game): boolean {
  const isSaved = withStorage(() => {
    localStorage.setItem(GAME_PREFIX + game.id, writeSaved({ game, savedAt: Date.now() }));
    for (const storage of [sessionStorage, localStorage]) storage.setItem(CURRENT_KEY, game.id);
    return true;
  });
  return isSaved ?? false;
}

export function removeEntry({ id }: Entry): void {
  removeStored(GAME_PREFIX + id);
}

export function restoreEntry({ id, text }: Entry): void {
  writeStored(GAME_PREFIX + id, text);
}
