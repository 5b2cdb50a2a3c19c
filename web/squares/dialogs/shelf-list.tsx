// The games that this browser keeps: to open, rename and delete.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../common/download.js";
import { counted } from "../../common/wording.js";
import { IconButton } from "../controls.js";
import type { Position } from "../game.js";
import { type Entry, listEntries, removeEntry, renameGame, restoreEntry } from "../storage/shelf.js";
import { TitleField } from "../title-field.js";
import { nameSize } from "../words.js";
import type { DialogProps } from "./dialog.js";

export function ShelfList(props: DialogProps): VNode {
  const [entries] = useState(listEntries);
  return (
    <ul class="squares-shelf">
      {entries.map((entry) => (
        <ShelfRow key={entry.id} entry={entry} {...props} />
      ))}
    </ul>
  );
}

/** A deleted game stays in the list until the dialog closes, so that it can be brought back. */
function ShelfRow({ entry, game, onOpen, onRename }: DialogProps & { readonly entry: Entry }): VNode {
  const [deleted, setDeleted] = useState<Entry>();
  const [title, setTitle] = useState("game" in entry ? entry.game.title : "Unreadable game");
  const [isRenaming, setRenaming] = useState(false);
  const isShown = entry.id === game.id;

  function use(): void {
    if ("game" in entry) onOpen(entry.game);
    else download("saved-game.json", "application/json", entry.text);
  }

  function rename(next: string): void {
    if (isShown) onRename(next);
    else if ("game" in entry) renameGame(entry, next);
    setTitle(next);
  }

  function toggleDeleted(): void {
    if (deleted) restoreEntry(deleted);
    setDeleted(deleted ? undefined : removeEntry(entry));
  }

  return (
    <li>
      {isRenaming ? (
        <TitleField title={title} onRename={rename} onClose={() => setRenaming(false)} />
      ) : (
        <div class="squares-kept">
          {"game" in entry && <Thumbnail {...entry.game} />}
          <div>
            <button
              type="button"
              aria-label={`${"game" in entry ? "Open" : "Download"} ${title}`}
              disabled={deleted !== undefined}
              onClick={use}
            >
              <bdi>{title}</bdi>
            </button>
            <p class="muted small">{deleted ? "Deleted" : describeEntry(entry, isShown)}</p>
          </div>
        </div>
      )}
      {"game" in entry && (
        <IconButton icon="rename" label={`Rename ${title}`} onClick={() => setRenaming(true)} isOff={!!deleted} />
      )}
      <IconButton
        icon={deleted ? "undo" : "delete"}
        label={`${deleted ? "Restore" : "Delete"} ${title}`}
        onClick={toggleDeleted}
        isOff={isShown}
      />
    </li>
  );
}

function describeEntry(entry: Entry, isShown: boolean): string {
  if (!("game" in entry)) return `It ${entry.fault}. Choose it to download it.`;
  const { puzzle, squares, mode, isOwn } = entry.game;
  const { length } = puzzle.clues;
  const state =
    isOwn && mode === "set" ? counted(length, "number") : `${squares.length} of ${counted(length, "square")}`;
  const day = new Date(entry.savedAt).toLocaleDateString(undefined, { dateStyle: "medium" }).replaceAll(" ", "\u00a0");
  return `${nameSize(puzzle)} · ${state} · ${isShown ? "open now" : day}`;
}

/** A dot for each number, and the squares drawn. */
function Thumbnail({ puzzle: { rows, cols, clues }, squares }: Position): VNode {
  const outlines = squares.map(([row, column, size]) => `M${column} ${row}h${size}v${size}h${-size}z`);
  return (
    <svg class="squares-thumbnail" viewBox={`0 0 ${cols + 1} ${rows + 1}`} aria-hidden="true">
      <path class="outlines" d={outlines.join("")} />
      <path d={clues.map(([row, column]) => `M${column} ${row}h0`).join("")} stroke-width={0.8} />
    </svg>
  );
}
