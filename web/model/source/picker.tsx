import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MODEL_PATH } from "../../common/address.js";
import { abridged, counted } from "../../common/wording.js";
import { type Draft, summaryOf } from "./draft-format.js";
import { deleteDraft, readDraft, readDrafts, renameDraft, unsavedOf } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import { addressFor, addressOf, exampleTitle, type Source } from "./open.js";
import "./picker.css";

const LONGEST_SUMMARY = 120;
const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Entry {
  readonly address: string;
  readonly title: string;
  readonly detail: string;
  readonly draft?: Draft;
}

function titleOf({ origin, name }: Source): string {
  if (origin === "example") return exampleTitle(name);
  if (origin === "new" || origin === "link") return origin === "new" ? "New model" : "Shared model";
  return readDraft(name)?.title ?? "A deleted draft";
}

function draftEntry(draft: Draft): Entry {
  const { id, title, text, savedAt, files } = draft;
  const time = unsavedOf(id) ? "Not saved" : savedAt !== undefined && TIMES.format(savedAt);
  const summary = abridged(summaryOf(text), LONGEST_SUMMARY);
  const facts = [
    time,
    counted(text.trimEnd().split("\n").length, "line"),
    ...files,
    !title.startsWith(summary) && summary,
  ];
  return { address: addressFor("draft", id), title, detail: facts.filter(Boolean).join(" · "), draft };
}

const EXAMPLE_ENTRIES: readonly Entry[] = Array.from(EXAMPLES, ([name, { text }]) => ({
  address: addressFor("example", name),
  title: exampleTitle(name),
  detail: summaryOf(text),
}));

interface Props {
  readonly source: Source;
  /** Whether this replaces another model's picker, whose focus it then takes over. */
  readonly isReopened: boolean;
}

/** Names the open model, and leads to the drafts and the examples. Looking through them opens none. */
export function Picker({ source, isReopened }: Props): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (isReopened && document.activeElement === document.body) button.current?.focus();
  }, [isReopened]);
  useLayoutEffect(() => {
    if (isOpen) dialog.current?.showModal();
  }, [isOpen]);
  return (
    <>
      <button ref={button} type="button" class="button picker" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span class="visually-hidden">Open a model. Now open: </span>
        <span>
          {source.origin === "example" && <span class="origin">Example: </span>}
          {titleOf(source)}
        </span>
      </button>
      <dialog ref={dialog} class="card catalogue" aria-label="Drafts and examples" onClose={() => setOpen(false)}>
        {isOpen && <Catalogue source={source} onClose={() => dialog.current?.close()} />}
      </dialog>
    </>
  );
}

/** The arrow keys go from the search field through the links. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("input, li > a")];
  const here = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(document.activeElement));
  stops.at((here + step) % stops.length)?.focus();
}

function Catalogue({ source, onClose }: { readonly source: Source; readonly onClose: () => void }): VNode {
  const [drafts, setDrafts] = useState(readDrafts);
  const [sought, setSought] = useState("");
  const search = useRef<HTMLInputElement>(null);
  const isExample = source.origin === "example";
  const current = addressFor(isExample ? "example" : "draft", source.name);
  const matching = (entries: readonly Entry[]): Entry[] =>
    entries.filter(({ title, detail }) => `${title} ${detail}`.toLowerCase().includes(sought.trim().toLowerCase()));
  const groups = [
    { heading: "Your drafts", entries: matching(drafts.map(draftEntry)) },
    { heading: "Examples", entries: matching(EXAMPLE_ENTRIES) },
  ].filter(({ entries }) => entries.length > 0);

  function rename({ id, title }: Draft): void {
    const wanted = prompt("A name for this draft", title)?.trim();
    if (wanted && !renameDraft(id, wanted)) alert("This browser would not save the name.");
    setDrafts(readDrafts());
  }
  function remove({ id, title }: Draft): void {
    if (!confirm(`Delete this draft for good?\n\n${title}`)) return;
    deleteDraft(id);
    setDrafts(readDrafts());
    search.current?.focus();
    // The address must change for the page to open anything.
    if (addressFor("draft", id) === current)
      location.replace(location.hash === MODEL_PATH ? addressOf("") : MODEL_PATH);
  }
  function follow(event: MouseEvent, address: string): void {
    if (address === current) event.preventDefault();
    onClose();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys pressed in its field and its links.
    <div class="stack" onKeyDown={moveFocus}>
      <div class="toolbar">
        <input
          ref={search}
          class="field"
          aria-label="Search the drafts and examples"
          placeholder="Search"
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
        <a class="button" href={addressOf("new")} onClick={onClose}>
          New model
        </a>
        <button type="button" class="button quiet" onClick={onClose}>
          Close
        </button>
      </div>
      <div class="entries">
        {groups.length === 0 && <p class="muted">Nothing matches.</p>}
        {groups.map(({ heading, entries }) => (
          <section key={heading} aria-label={heading}>
            <h2 class="muted small">{heading}</h2>
            <ul>
              {entries.map(({ address, title, detail, draft }) => (
                <li key={address}>
                  <a href={address} aria-current={address === current} onClick={(event) => follow(event, address)}>
                    <b>{title}</b> <span class="muted small">{detail}</span>
                  </a>
                  {draft?.savedAt !== undefined && (
                    <button
                      type="button"
                      class="link small"
                      aria-label={`Rename ${title}`}
                      onClick={() => rename(draft)}
                    >
                      Rename
                    </button>
                  )}
                  {draft && (
                    <button
                      type="button"
                      class="link small"
                      aria-label={`Delete ${title}`}
                      onClick={() => remove(draft)}
                    >
                      Delete
                    </button>
                  )}
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  );
}
