// The game on the screen: its history, and keeping it in step with the storage and the address.
import { useRef, useState } from "preact/hooks";
import { pathOf } from "../common/address.js";
import { useWindowEvent } from "../common/use-window-event.js";
import type { Place } from "./board/use-viewport.js";
import { type Game, hasWork, type Mode, type Position } from "./game.js";
import { advance, amend, canTravel, catchUp, type Direction, type History, startHistory, travel } from "./history.js";
import { copyOf, firstGame, readAddress } from "./opening.js";
import { ROUTE } from "./storage/link.js";
import { readGame, saveGame, takeUp } from "./storage/shelf.js";

export interface Notice {
  readonly text: string;
  /** A fault stays until it is dismissed. Any other notice goes with the next move. */
  readonly isFault?: boolean;
  /** A button that takes back what the notice tells of. */
  readonly remedy?: { readonly label: string; readonly take: () => void };
}

export interface Session {
  readonly game: Game;
  /** A new one comes with each game that is opened. */
  readonly place: Place;
  /** Makes a move, which can be undone. */
  readonly change: (next: Position, notice?: Notice) => void;
  /** Shows another game. This one stays on the shelf. */
  readonly open: (next: Game) => void;
  /** `open`, where the player may not expect this game to be kept, and so is told. */
  readonly setAsideFor: (next: Game) => void;
  readonly setMode: (mode: Mode) => void;
  readonly rename: (title: string) => void;
  readonly travel: (direction: Direction) => void;
  readonly canTravel: (direction: Direction) => boolean;
  readonly notice: Notice | undefined;
  readonly dismissNotice: () => void;
}

interface State {
  readonly history: History;
  readonly place: Place;
  readonly notice?: Notice;
}

/** By the id of its game. They outlive the page, so a visit to another game or to the model page costs no undoing. */
const histories = new Map<string, History>();

export function useSession(): Session {
  const [state, setState] = useState(begin);
  /** For moves that are made by an earlier rendering, such as when the solver answers. */
  const latest = useRef(state);

  function show(history: History, notice?: Notice, place: Place = latest.current.place): void {
    histories.set(history.game.id, history);
    latest.current = { history, notice, place };
    setState(latest.current);
  }

  function commit(history: History, notice?: Notice): void {
    const before = latest.current;
    if (history === before.history) return;
    saveGame(history.game);
    show(history, notice ?? (before.notice?.isFault ? before.notice : undefined));
  }

  function open(next: Game): void {
    // Only a look at the setter's tools can have left the puzzle of someone else in that mode.
    show(enter(next.isOwn ? next : { ...next, mode: "play" }), undefined, {});
  }

  function keptNotice(game: Game): Notice {
    return { text: `“${game.title}” is kept under Open.`, remedy: { label: "Go back", take: () => open(game) } };
  }

  function setAsideFor(next: Game): void {
    const { game } = latest.current.history;
    show(enter(next), next.id !== game.id && hasWork(game) ? keptNotice(game) : undefined, {});
  }

  function change(next: Position, notice?: Notice): void {
    const { history } = latest.current;
    const { game } = history;
    if (game.isOwn || next.puzzle === game.puzzle) commit(advance(history, next), notice);
    else {
      const kept = keptNotice(game);
      commit(advance(enter(copyOf(game)), next), notice ?? { ...kept, text: `This is a copy. ${kept.text}` });
    }
  }

  function followOtherTabs(): void {
    const { history, notice } = latest.current;
    const next = catchUp(history, takeUp(history.game));
    // Nothing is written back, for that could undo the other tab's next move.
    if (next !== history) show(next, notice?.isFault ? notice : undefined);
  }

  useWindowEvent("storage", followOtherTabs);
  // A page that the browser kept frozen, to come back to, has heard nothing meanwhile.
  useWindowEvent("pageshow", followOtherTabs);

  // This hears of a link that is opened in this tab, as well as of Back and Forward.
  useWindowEvent("popstate", (event) => {
    if (pathOf(location.hash) !== ROUTE) return;
    const { game, fault } = readAddress();
    const visited = readGame(event.state?.squaresGame);
    if (game) setAsideFor(game);
    else if (fault) show(latest.current.history, { text: fault, isFault: true });
    else if (visited) open(visited);
  });

  return {
    game: state.history.game,
    place: state.place,
    change,
    open,
    setAsideFor,
    setMode: (mode) => commit(amend(latest.current.history, { mode })),
    rename: (title) => commit(amend(latest.current.history, { title })),
    travel: (direction) => commit(travel(latest.current.history, direction)),
    canTravel: (direction) => canTravel(state.history, direction),
    notice: state.notice,
    dismissNotice(): void {
      markAddress(state.history.game);
      show(latest.current.history);
    },
  };
}

function begin(): State {
  const { game, faults } = firstGame();
  // A link that cannot be read stays in the address bar, to be mended or sent back.
  const isBadLink = readAddress().fault !== undefined;
  const history = isBadLink ? takeOver(game) : enter(game);
  return { history, place: {}, notice: faults.length > 0 ? { text: faults.join(" "), isFault: true } : undefined };
}

function enter(game: Game): History {
  markAddress(game);
  return takeOver(game);
}

/** Makes the game the current one, as it was last saved by any tab. */
function takeOver(game: Game): History {
  const stored = takeUp(game);
  const history = amend(catchUp(histories.get(game.id) ?? startHistory(stored), stored), { mode: game.mode });
  histories.set(game.id, history);
  saveGame(history.game);
  return history;
}

/** Back and Forward then return to this game, and a reload shows the work done since a link was opened, not the link. */
function markAddress({ id }: Game): void {
  window.history.replaceState({ squaresGame: id }, "", ROUTE);
}
