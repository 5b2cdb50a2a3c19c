// Which game to show: the one in a link, the one last played, the example, or a new one.
import { type Puzzle, parsePuzzle } from "unriddle/squares";
import exampleText from "../../examples/squares-7x7.txt?raw";
import { type Game, newGame, ownGame, type Position } from "./game.js";
import { isLink, readLink } from "./storage/link.js";
import { currentEntry, findGame, freeTitle } from "./storage/shelf.js";
import { FormatError } from "./storage/validate.js";

/** The title of a puzzle that its setter has not named, perhaps with a number after it. */
export const UNNAMED = "Your puzzle";

/** The saved game that the position stands for, so that work on it goes on; or else a new one. */
export function resume(title: string, position: Position): Game {
  return { ...(findGame(position) ?? newGame(freeTitle(title), position)), mode: "play" };
}

export function exampleGame(): Game {
  return resume("The first puzzle", { puzzle: parsePuzzle(exampleText), squares: [] });
}

export function emptyGame({ rows, cols }: Pick<Puzzle, "rows" | "cols">): Game {
  return ownGame(freeTitle(UNNAMED), { puzzle: { rows, cols, clues: [] }, squares: [] });
}

export function copyOf(game: Game): Game {
  return ownGame(freeTitle(`Copy of ${game.title.replace(/^Copy of /, "")}`), game);
}

/** Throws a `FormatError`. */
export function linkedGame(text: string): Game {
  const { title = "Shared puzzle", ...position } = readLink(text);
  return resume(title, position);
}

/** The game that the address links to, or in words why it cannot be opened. Neither, if it is no link. */
export function readAddress(): { readonly game?: Game; readonly fault?: string } {
  if (!isLink(location.hash)) return {};
  try {
    return { game: linkedGame(location.hash) };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { fault: `This link ${error.message}. Your own puzzles are as you left them.` };
  }
}

/** The game to begin with, and in words all that could not be read on the way to it. */
export function firstGame(): { readonly game: Game; readonly faults: readonly string[] } {
  const { game, fault } = readAddress();
  const faults = fault ? [fault] : [];
  const entry = currentEntry();
  if (entry && "game" in entry) return { game: game ?? entry.game, faults };
  if (entry) faults.push(`Your saved game ${entry.fault}. It is kept, unchanged, under Open.`);
  return { game: game ?? exampleGame(), faults };
}
