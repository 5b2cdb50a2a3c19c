import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls.js";
import type { Game } from "../game.js";

/** What the page gives each of its dialogs. */
export interface DialogProps {
  readonly game: Game;
  /** Shows another game, and closes the dialog. */
  readonly onOpen: (game: Game) => void;
  /** Renames the game on show. */
  readonly onRename: (title: string) => void;
}

interface FrameProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: FrameProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="card squares-dialog" aria-labelledby="squares-dialog-title" onClose={onClose}>
      <div class="squares-stack">
        <div class="squares-row">
          <h2 id="squares-dialog-title">{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
