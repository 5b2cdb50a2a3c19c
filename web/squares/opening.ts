// Which game to show: the one in a link, the one last played, or the example.
import { parsePuzzle } from "unriddle/squares";
import exampleText from "../../examples/squares-7x7.txt?raw";
import { type Game, newGame, type Position } from "./game.js";
import { isLink, ROUTE, readLink } from "./storage/link.js";
import { currentEntry, findGame } from "./storage/shelf.js";
import { FormatError } from "./storage/validate.js";

export interface Notice {
  readonly text: string;
  readonly isFault: boolean;
}

interface Opening {
  readonly game: Game;
  readonly notice?: Notice;
}

/** The saved game that the position stands for, so that work on it goes on; or else a new one. */
export function resume(title: string, position: Position): Game {
  return { ...(findGame(position) ?? newGame(title, position)), mode: "play" };
}

export function exampleGame(): Game {
  return resume("The first puzzle", { puzzle: parsePuzzle(exampleText), squares: [] });
}

/** What the address or the storage says to show, beside or in place of `shown`. */
export function openAddress(shown: Game | undefined): Opening {
  if (!isLink(location.hash)) return { game: shown ?? exampleGame() };
  try {
    const game = resume("Shared puzzle", readLink(location.hash));
    // From now on a reload must show the work done since, not the link again.
    history.replaceState(null, "", ROUTE);
    const isSetAside = shown && shown.id !== game.id && (shown.isOwn || shown.squares.length > 0);
    const text = "The puzzle that you were working on is kept under Open.";
    return { game, notice: isSetAside ? { text, isFault: false } : undefined };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const text = `This link ${error.message}. Your own puzzles are as you left them.`;
    return { game: shown ?? exampleGame(), notice: { text, isFault: true } };
  }
}

export function openFirst(): Opening {
  const entry = currentEntry();
  if (!entry || "game" in entry) return openAddress(entry?.game);
  const { game, notice } = openAddress(undefined);
  const text = `Your saved game ${entry.fault}. It is kept, unchanged, under Open.`;
  return { game, notice: { text: notice ? `${notice.text} ${text}` : text, isFault: true } };
}
