import { fstatSync, writeFileSync } from "node:fs";
import { systemError } from "./errors.js";
import { clearProgress } from "./terminal.js";

const CHUNK_SIZE = 64 * 1024;

/**
 * Standard output, written a chunk at a time from one buffer. Nothing is added while a chunk is on its way, so a slow
 * reader slows the search down and memory stays flat.
 */
export class Output {
  /** The first `length` bytes wait to be written. Whoever fills it directly calls `reserve` first, and awaits `flush`. */
  bytes: Buffer = Buffer.allocUnsafe(2 * CHUNK_SIZE);
  length = 0;
  /** Whether writing has ended early, as when the reader has gone. Later output is dropped. */
  isClosed = false;
  private failure?: NodeJS.ErrnoException;
  private writing?: Promise<void>;
  private isFlushScheduled = false;
  private readonly isFile: boolean = fstatSync(process.stdout.fd).isFile();
  private readonly onClose?: () => void;

  constructor(onClose?: () => void) {
    this.onClose = onClose;
    // The write's callback is given the same error; without a listener, it would also be thrown.
    process.stdout.on("error", () => {});
  }

  get isFull(): boolean {
    return this.length >= CHUNK_SIZE;
  }

  /** Makes room for `size` more bytes. */
  reserve(size: number): void {
    if (this.length + size <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(this.length + size + CHUNK_SIZE);
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }

  /** Adds `text` at once. As with `reserve`, no chunk may be on its way. */
  append(text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.length += this.bytes.write(text, this.length);
  }

  /** Adds `text` and a line break. They leave with the next full chunk, or when the event loop next turns. */
  async line(text: string): Promise<void> {
    await this.writing;
    this.append(`${text}\n`);
    if (this.isFull) await this.flush();
    else this.scheduleFlush();
  }

  /** Writes what is waiting, and resolves once the reader has room for it. */
  async flush(): Promise<void> {
    if (this.length > 0 && !this.isClosed) this.writing = this.write(this.bytes.subarray(0, this.length));
    this.length = 0;
    await this.writing;
  }

  /** Flushes for the last time. A reader that left early, as `head` does, is no error; a full disk is. */
  async end(): Promise<void> {
    await this.flush();
    if (this.failure && this.failure.code !== "EPIPE" && this.failure.code !== "ECONNRESET") {
      throw systemError("write the output", this.failure);
    }
  }

  private scheduleFlush(): void {
    if (this.isFlushScheduled) return;
    this.isFlushScheduled = true;
    setImmediate(() => {
      this.isFlushScheduled = false;
      this.flush();
    });
  }

  private async write(chunk: Buffer): Promise<void> {
    clearProgress();
    try {
      // Node's stream for a file takes a short write for a whole one, and would lose the end of the output in silence.
      if (this.isFile) return writeFileSync(process.stdout.fd, chunk);
      await new Promise<void>((resolve, reject) => {
        process.stdout.write(chunk, (error) => (error ? reject(error) : resolve()));
      });
    } catch (error) {
      this.failure = error as NodeJS.ErrnoException;
      this.isClosed = true;
      this.onClose?.();
    }
  }
}

/** Prints a whole result that needed no search, ending it with one line break. */
export async function print(text: string): Promise<void> {
  const output = new Output();
  await output.line(text.endsWith("\n") ? text.slice(0, -1) : text);
  await output.end();
}
