// A draft as localStorage holds it. Version 1 had only the text and the time.
import { abridged } from "../../common/wording.js";

const VERSION = 2;
const LONGEST_TITLE = 48;

export interface Draft {
  readonly id: string;
  readonly title: string;
  /** If the draft is unreadable, whatever is stored. */
  readonly text: string;
  /** In milliseconds since 1970; undefined if the draft is unreadable. */
  readonly savedAt: number | undefined;
  /** The revision of its data, which is stored apart, and the names of the files in that. */
  readonly revision: string;
  readonly files: readonly string[];
}

/** A model's first line of words, which is usually a comment that sums it up. */
export function summaryOf(text: string): string {
  return /[^\s/#*].*/.exec(text)?.[0] ?? "Empty";
}

export function titleFor(text: string): string {
  return abridged(summaryOf(text), LONGEST_TITLE);
}

export function encodeDraft({ title, text, savedAt, revision, files }: Draft): string {
  return JSON.stringify({ version: VERSION, title, text, savedAt, revision, files });
}

export function decodeDraft(id: string, stored: string): Draft {
  try {
    const { version, title, text, savedAt, revision, files } = JSON.parse(stored);
    const isTime = typeof savedAt === "number" && !Number.isNaN(new Date(savedAt).getTime());
    if (isTime && typeof text === "string") {
      if (version === 1) return { id, title: titleFor(text), text, savedAt, revision: "", files: [] };
      const isWhole = Array.isArray(files) && [title, revision, ...files].every((part) => typeof part === "string");
      if (version === VERSION && isWhole) return { id, title, text, savedAt, revision, files };
    }
  } catch {
    // What is not a JSON object is unreadable too.
  }
  return { id, title: "An unreadable draft", text: stored, savedAt: undefined, revision: "", files: [] };
}
