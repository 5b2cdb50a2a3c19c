import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useWindowEvent } from "../common/use-window-event.js";
import { Button, IconButton } from "./controls.js";
import { Dialog } from "./dialogs/dialog.js";
import { NewPuzzle } from "./dialogs/new-puzzle.js";
import { OpenPuzzle } from "./dialogs/open-puzzle.js";
import { Share } from "./dialogs/share.js";
import type { Game } from "./game.js";
import { Notices } from "./notices.js";
import { PlayView } from "./play/view.js";
import { type Session, useSession } from "./session.js";
import { SetView } from "./set/view.js";
import { isAllSaved } from "./storage/shelf.js";
import { TitleField } from "./title-field.js";
import { useDoubleTapGuard } from "./use-double-tap-guard.js";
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
  const isSaved = isAllSaved();
  useDoubleTapGuard();

  useWindowEvent("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
    if (dialog || isTyping || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    session.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });

  function open(next: Game): void {
    session.open(next);
    setDialog(undefined);
  }

  return (
    <div class="squares-page">
      <div class="squares-head">
        <Title key={game.id} session={session} isSaved={isSaved} />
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
      </div>
      <Notices session={session} isSaved={isSaved} />
      {game.mode === "play" ? <PlayView session={session} /> : <SetView session={session} />}
      {dialog && (
        <Dialog title={dialog.title} onClose={() => setDialog(undefined)}>
          <dialog.Content game={game} onOpen={open} onRename={session.rename} />
        </Dialog>
      )}
    </div>
  );
}

function Title({ session, isSaved }: { readonly session: Session; readonly isSaved: boolean }): VNode {
  const { puzzle, title } = session.game;
  const [isRenaming, setRenaming] = useState(false);
  return (
    <div class="squares-title">
      <h1 class={isRenaming ? "visually-hidden" : undefined}>Squares</h1>
      {isRenaming ? (
        <TitleField title={title} onRename={session.rename} onClose={() => setRenaming(false)} />
      ) : (
        <p class="muted small" title={title}>
          {`${nameSize(puzzle)} · `}
          <bdi>{title}</bdi>
        </p>
      )}
      {!isSaved && !isRenaming && <strong class="small">Not saved</strong>}
      <IconButton icon="rename" label="Rename" onClick={() => setRenaming(true)} />
    </div>
  );
}
