// The game on the screen: where it comes from, its history, and keeping it saved.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parsePuzzle } from "unriddle/squares";
import exampleText from "../../examples/squares-7x7.txt?raw";
import { type Game, type Mode, newGame, type Position } from "./game.js";
import { advance, redo, startHistory, undo } from "./history.js";
import { isLink, ROUTE, readLink } from "./storage/link.js";
import { writeSaved } from "./storage/saved.js";
import { currentEntry, findGame, readEntry, saveGame } from "./storage/shelf.js";
import { FormatError } from "./storage/validate.js";
import { useWindowEvent } from "./use-window-event.js";

export interface Notice {
  readonly text: string;
  readonly isFault: boolean;
}

export interface Session {
  readonly game: Game;
  /** Makes a move, or opens another game. Either can be undone. */
  readonly change: (next: Game) => void;
  readonly setMode: (mode: Mode) => void;
  readonly undo: () => void;
  readonly redo: () => void;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly isSaved: boolean;
  readonly notice: Notice | undefined;
  readonly dismissNotice: () => void;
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
function open(shown: Game | undefined): Opening {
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

function openFirst(): Opening {
  const entry = currentEntry();
  if (!entry || "game" in entry) return open(entry?.game);
  const { game, notice } = open(undefined);
  const text = `Your saved game ${entry.fault}. It is kept, unchanged, under Open.`;
  return { game, notice: { text: notice ? `${notice.text} ${text}` : text, isFault: true } };
}

export function useSession(): Session {
  const [first] = useState(openFirst);
  const [games, setGames] = useState(() => startHistory(first.game));
  const [notice, setNotice] = useState(first.notice);
  const [isSaved, setSaved] = useState(true);
  /** Writing back what another tab has saved could undo that tab's next move. */
  const fromOtherTab = useRef<Game | undefined>(undefined);
  const game = games.present;
  const change = (next: Game): void => setGames((before) => advance(before, next));

  useLayoutEffect(() => {
    if (game !== fromOtherTab.current) setSaved(saveGame(game));
    fromOtherTab.current = undefined;
  }, [game]);

  useWindowEvent("hashchange", () => {
    const opening = open(game);
    change(opening.game);
    setNotice(opening.notice);
  });

  useWindowEvent("storage", () => {
    const entry = readEntry(game.id);
    if (!isSaved || !entry || !("game" in entry) || entry.text === writeSaved({ ...entry, game })) return;
    fromOtherTab.current = entry.game;
    change(entry.game);
  });

  return {
    game,
    change,
    setMode: (mode) => setGames((before) => ({ ...before, present: { ...before.present, mode } })),
    undo: () => setGames(undo),
    redo: () => setGames(redo),
    canUndo: games.past.length > 0,
    canRedo: games.future.length > 0,
    isSaved,
    notice,
    dismissNotice(): void {
      history.replaceState(null, "", ROUTE);
      setNotice(undefined);
    },
  };
}
