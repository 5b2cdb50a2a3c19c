// Each draft has a key of its own in localStorage, so that neither a damaged one nor another tab can harm the rest.
import { newId, readStored, removeStored, storedIds, writeStored } from "../../common/storage.js";
import { type Data, type Input, NO_DATA } from "../input.js";
import { deleteData, readData, writeData } from "./data-store.js";
import { type Draft, decodeDraft, encodeDraft } from "./draft-format.js";

const PREFIX = "unriddle.draft.";

/** What the browser refused to store. */
export type Unsaved = "text" | "data";

interface Held {
  readonly draft: Draft;
  readonly data: Data;
  /** Undefined while the data is being written for the first time. */
  unsaved?: Unsaved;
}

interface Write {
  /** Undefined once it has failed, so that the next edit tries again. */
  revision: string | undefined;
  readonly isStored: Promise<boolean>;
}

/** Drafts that are not wholly in storage. They can be opened for as long as this tab is. */
const held = new Map<string, Held>();
/** What storage had for a draft when this tab last opened or saved it. Anything else there is another tab's work. */
const seen = new Map<string, string | undefined>();
/** The latest write of each draft's data, which ends after all the earlier ones. */
const writes = new Map<string, Write>();

addEventListener("beforeunload", (event) => {
  if (held.size > 0) event.preventDefault();
});

/** The latest first. */
export function readDrafts(): Draft[] {
  return [...new Set([...storedIds(PREFIX), ...held.keys()])]
    .flatMap((id) => readDraft(id) ?? [])
    .sort((left, right) => (right.savedAt ?? 0) - (left.savedAt ?? 0));
}

export function readDraft(id: string): Draft | undefined {
  const stored = readStored(PREFIX + id);
  return held.get(id)?.draft ?? (stored === undefined ? undefined : decodeDraft(id, stored));
}

export function unsavedOf(id: string): Unsaved | undefined {
  return held.get(id)?.unsaved;
}

/** Lets this tab save over the draft, and gives its data. That has an earlier revision if the latest was never stored. */
export async function openDraft({ id, files }: Draft): Promise<Data> {
  const kept = held.get(id);
  if (kept) return kept.data;
  seen.set(id, readStored(PREFIX + id));
  const data = (files.length > 0 && (await readData(id))) || NO_DATA;
  writes.set(id, { revision: data.revision, isStored: Promise.resolve(true) });
  return data;
}

/** `id`, if this tab may save over that draft; or else a new one. */
export function idToSave(id: string | undefined): string {
  return id !== undefined && seen.has(id) && seen.get(id) === readStored(PREFIX + id) ? id : newId();
}

/** `title`, with a number after it if a draft has it already. */
function unusedTitle(title: string): string {
  const used = new Set(readDrafts().map((draft) => draft.title));
  let number = 1;
  const numbered = (): string => (number === 1 ? title : `${title} (${number})`);
  while (used.has(numbered())) number++;
  return numbered();
}

function store(draft: Draft): boolean {
  const isStored = writeStored(PREFIX + draft.id, encodeDraft(draft));
  if (isStored || !seen.has(draft.id)) seen.set(draft.id, readStored(PREFIX + draft.id));
  return isStored;
}

function storeData(id: string, data: Data): Promise<boolean> {
  const last = writes.get(id) ?? { revision: NO_DATA.revision, isStored: Promise.resolve(true) };
  if (last.revision === data.revision) return last.isStored;
  const write: Write = {
    revision: data.revision,
    isStored: last.isStored.then(async () => {
      // One that a later write has overtaken is passed over.
      const isStored = writes.get(id) === write && (await writeData(id, data));
      if (!isStored) write.revision = undefined;
      return isStored;
    }),
  };
  writes.set(id, write);
  return write.isStored;
}

/** The text is stored at once, and the data by the time that this resolves. A new draft is named after `title`. */
export async function saveDraft(id: string, title: string, { text, data }: Input): Promise<void> {
  const draft: Draft = {
    id,
    title: readDraft(id)?.title ?? unusedTitle(title),
    text,
    savedAt: Date.now(),
    revision: data.revision,
    files: data.files.map(({ name }) => name),
  };
  const entry: Held = { draft, data, unsaved: unsavedOf(id) === "data" ? "data" : undefined };
  held.set(id, entry);
  if (!store(draft)) entry.unsaved = "text";
  else if (!(await storeData(id, data))) entry.unsaved = "data";
  else if (held.get(id) === entry) held.delete(id);
}

/** Whether the browser took the new title. */
export function renameDraft(id: string, title: string): boolean {
  const [kept, stored] = [held.get(id), readStored(PREFIX + id)];
  if (kept) Object.assign(kept, { draft: { ...kept.draft, title } });
  if (stored === undefined) return kept !== undefined;
  const renamed = encodeDraft({ ...decodeDraft(id, stored), title });
  if (!writeStored(PREFIX + id, renamed)) return false;
  if (seen.get(id) === stored) seen.set(id, renamed);
  return true;
}

export function deleteDraft(id: string): void {
  removeStored(PREFIX + id);
  deleteData(id);
  for (const known of [held, seen, writes]) known.delete(id);
}
