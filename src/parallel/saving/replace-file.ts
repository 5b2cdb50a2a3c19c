import { promises as files, type Stats } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * Writes a draft beside the file and renames it, so that after a failure or a crash the file is either as it was or
 * complete. A link is followed, and the file keeps its permissions.
 */
export async function replaceFile(path: string, content: string | readonly Uint8Array[]): Promise<void> {
  const target = await files.realpath(path).catch(() => path);
  const old = await files.stat(target).catch(() => undefined);
  const draft = join(dirname(target), `.unriddle-${crypto.randomUUID()}`);
  const handle = await files.open(draft, "wx", old?.mode);
  try {
    await fill(handle, content, old).finally(() => handle.close());
    await files.rename(draft, target);
  } catch (error) {
    await files.rm(draft, { force: true });
    throw error;
  }
}

async function fill(draft: FileHandle, content: string | readonly Uint8Array[], old: Stats | undefined): Promise<void> {
  // Unlike `write`, this goes on after a short write, and so meets the error that caused it.
  await files.writeFile(draft, content);
  // Not every user, nor every file system, may set these.
  if (old) await Promise.allSettled([draft.chown(old.uid, old.gid), draft.chmod(old.mode)]);
  await draft.sync();
}
