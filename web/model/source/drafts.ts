// Each draft has a key of its own in localStorage, so that neither a damaged one nor another tab can harm the rest.
import { readStored, removeStored, storedIds, writeStored } from "../../common/storage.js";

const PREFIX = "unriddle.draft.";
const VERSION = 1;

export interface Draft {
  readonly id: string;
  /** If the draft is unreadable, whatever is stored. */
  readonly text: string;
  /** In milliseconds since 1970; undefined if the draft is unreadable. */
  readonly savedAt: number | undefined;
}

function draftOf(id: string, stored: string): Draft {
  try {
    const { version, text, savedAt } = JSON.parse(stored);
    const isTime = typeof savedAt === "number" && !Number.isNaN(new Date(savedAt).getTime());
    if (version === VERSION && typeof text === "string" && isTime) return { id, text, savedAt };
  } catch {
    // What is not a JSON object is unreadable too.
  }
  return { id, text: stored, savedAt: undefined };
}

/** The latest first. There are none where the browser forbids storage. */
export function readDrafts(): Draft[] {
  return storedIds(PREFIX)
    .flatMap((id) => readDraft(id) ?? [])
    .sort((left, right) => (right.savedAt ?? 0) - (left.savedAt ?? 0));
}

export function readDraft(id: string): Draft | undefined {
  const stored = readStored(PREFIX + id);
  return stored === undefined ? undefined : draftOf(id, stored);
}

/** Whether the browser took it. */
export function saveDraft(id: string, text: string): boolean {
  return writeStored(PREFIX + id, JSON.stringify({ version: VERSION, text, savedAt: Date.now() }));
}

export function deleteDraft(id: string): void {
  removeStored(PREFIX + id);
}
