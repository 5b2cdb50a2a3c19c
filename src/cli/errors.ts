import { ModelError } from "../model/errors.js";
import { messageOf } from "../parallel/team.js";
import { ParseError } from "../text/errors.js";

/** A fault in the arguments or the files that they name. The message says what to change. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** What to tell the user about something thrown. It never holds a stack trace. */
export function describeError(error: unknown): string {
  // Editors jump to a message that begins with its position.
  if (error instanceof ParseError) return error.message;
  if (error instanceof UsageError || error instanceof ModelError) return `error: ${error.message}`;
  return `internal error: ${messageOf(error)}`;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

/** A failed system call as a `UsageError`. `action` completes "cannot …". */
export function systemError(action: string, error: NodeJS.ErrnoException): UsageError {
  return new UsageError(`cannot ${action}: ${CAUSES[error.code ?? ""] ?? error.message}`);
}
