// The game on the screen: its history, and keeping it saved.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWindowEvent } from "../common/use-window-event.js";
import type { Game, Mode } from "./game.js";
import { advance, redo, startHistory, undo } from "./history.js";
import { type Notice, openAddress, openFirst } from "./opening.js";
import { ROUTE } from "./storage/link.js";
import { writeSaved } from "./storage/saved.js";
import { readEntry, saveGame } from "./storage/shelf.js";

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
    const opening = openAddress(game);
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
