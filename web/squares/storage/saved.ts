// A game as the JSON text that the browser keeps.
import type { Game } from "../game.js";
import { checkVersion, damaged, toPosition } from "./validate.js";

const VERSION = 1;

export interface SavedGame {
  readonly game: Game;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
}

export function writeSaved({ game: { title, mode, isOwn, puzzle, squares }, savedAt }: SavedGame): string {
  return JSON.stringify({ version: VERSION, savedAt, title, mode, isOwn, puzzle, squares });
}

/** Throws a `FormatError`. */
export function readSaved(id: string, text: string): SavedGame {
  const { version, savedAt, title, mode, isOwn, puzzle, squares } = readObject(text);
  checkVersion(version, VERSION);
  const isMode = mode === "play" || mode === "set";
  if (!isMode || typeof savedAt !== "number" || typeof title !== "string" || typeof isOwn !== "boolean") {
    throw damaged("a field is missing");
  }
  return { game: { id, title, mode, isOwn, ...toPosition(puzzle, squares) }, savedAt };
}

function readObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw damaged("it is not valid JSON");
  }
}
