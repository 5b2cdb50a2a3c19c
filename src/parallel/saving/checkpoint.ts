import { readFileSync, statSync } from "node:fs";
import { checkInputSize, decodeText, MOST_INPUT } from "../../text/decode.js";
import type { Store } from "./keeper.js";
import { replaceFile } from "./replace-file.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "its folder does not exist",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on a file's size",
  EROFS: "the disk is read-only",
};

/** A file that is replaced whole, by renaming, so that a crash leaves either the old state or the new. */
export class CheckpointFile implements Store {
  readonly name: string;
  /** Half of what is read, so that a file that was written can always be read again. */
  readonly roomForProblem: number = MOST_INPUT / 2;
  private readonly path: string;

  constructor(path: string) {
    this.name = `the checkpoint ${path}`;
    this.path = path;
  }

  async read(): Promise<string | undefined> {
    const status = statSync(this.path, { throwIfNoEntry: false });
    if (!status) return undefined;
    if (!status.isFile()) throw new Error(status.isDirectory() ? "it is a folder" : "it is not an ordinary file");
    checkInputSize(status.size, this.path);
    return decodeText(readFileSync(this.path), this.path);
  }

  async write(pieces: readonly Buffer[]): Promise<void> {
    try {
      await replaceFile(this.path, pieces);
    } catch (error) {
      const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
      throw cause ? new Error(cause) : error;
    }
  }
}
