import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useWindowEvent } from "../common/use-window-event.js";
import { Button, IconButton } from "./controls.js";
import { Dialog } from "./dialogs/dialog.js";
import { NewPuzzle } from "./dialogs/new-puzzle.js";
import { OpenPuzzle } from "./dialogs/open-puzzle.js";
import { Share } from "./dialogs/share.js";
import type { Game } from "./game.js";
import { PlayView } from "./play/view.js";
import { type Session, useSession } from "./session.js";
import { SetView } from "./set/view.js";
import { nameSize } from "./words.js";
import "./page.css";
import "./board/board.css";
import "./dialogs/dialogs.css";

const DIALOGS = [
  { button: "New", title: "New puzzle", Content: NewPuzzle },
  { button: "Open", title: "Open a puzzle", Content: OpenPuzzle },
  { button: "Share", title: "Share this puzzle", Content: Share },
] as const;

/** The page at `#/squares`. */
export function SquaresPage(): VNode {
  const session = useSession();
  const { game, setMode } = session;
  const [dialog, setDialog] = useState<(typeof DIALOGS)[number]>();

  useWindowEvent("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input[type=number]");
    if (dialog || isTyping || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) session.redo();
    else session.undo();
  });

  function open(next: Game): void {
    session.change(next);
    if (session.notice) session.dismissNotice();
    setDialog(undefined);
  }

  return (
    <div class="squares-page">
      <div class="squares-head">
        <div class="squares-title">
          <h1>Squares</h1>
          <p class="muted small">{`${nameSize(game.puzzle)} · ${game.title}`}</p>
        </div>
        <div class="squares-row">
          <fieldset class="squares-modes" aria-label="Mode">
            <Button isPressed={game.mode === "play"} onClick={() => setMode("play")}>
              Play
            </Button>
            <Button isPressed={game.mode === "set"} onClick={() => setMode("set")}>
              Set
            </Button>
          </fieldset>
          <div class="toolbar">
            {DIALOGS.map((choice) => (
              <Button key={choice.button} onClick={() => setDialog(choice)}>
                {choice.button}
              </Button>
            ))}
          </div>
        </div>
        <Notices session={session} />
      </div>
      {game.mode === "play" ? <PlayView session={session} /> : <SetView session={session} />}
      {dialog && (
        <Dialog title={dialog.title} onClose={() => setDialog(undefined)}>
          <dialog.Content game={game} onOpen={open} />
        </Dialog>
      )}
    </div>
  );
}

function Notices({ session: { notice, dismissNotice, isSaved } }: { readonly session: Session }): VNode {
  return (
    <>
      {notice && (
        <div class={`notice squares-row ${notice.isFault ? "danger" : ""}`} role="alert">
          {notice.text}
          <IconButton icon="close" label="Dismiss" onClick={dismissNotice} />
        </div>
      )}
      {!isSaved && (
        <p class="notice warning" role="alert">
          This browser’s storage is full or switched off, so a reload will lose your work. Share gives a link to keep.
        </p>
      )}
    </>
  );
}
