// Each draft has a key of its own in localStorage, so that neither a damaged one nor another tab can harm the rest.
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
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, stored]) => draftOf(key.slice(PREFIX.length), stored))
      .sort((left, right) => (right.savedAt ?? 0) - (left.savedAt ?? 0));
  } catch {
    return [];
  }
}

export function readDraft(id: string): Draft | undefined {
  return readDrafts().find((draft) => draft.id === id);
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** Whether the browser took it. */
export function saveDraft(id: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, text, savedAt: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
