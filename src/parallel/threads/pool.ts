import type { Piscina } from "piscina";
import { coreCount, digestOf, load, threadFile } from "../installation.js";
import type { SharedQuestion, Tasks, Ticketed } from "./tasks.js";

export function share(text: string): SharedQuestion {
  const memory = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(memory).write(text);
  return { id: digestOf(text), text: memory };
}

/** Threads that run the functions of `thread.ts`. */
export class Pool {
  private readonly piscina: Piscina;
  private readonly listeners: Map<number, (news: never) => void> = new Map();
  private tickets = 0;

  constructor(threads: number) {
    this.piscina = new (load("piscina").Piscina)({
      filename: threadFile(),
      minThreads: Math.min(threads, coreCount()),
      maxThreads: threads,
      // A thread that is kept keeps its compiled code.
      idleTimeout: 60_000,
      // Flags such as --input-type and --import are for the caller's program only.
      execArgv: [],
      recordTiming: false,
    });
    this.piscina.on("message", ({ ticket, content }: Ticketed<never>) => this.listeners.get(ticket)?.(content));
    // A thread that dies with a task rejects it; one that dies idle is replaced.
    this.piscina.on("error", () => {});
  }

  /** Aborting the `signal` ends the task's thread. */
  async run<Name extends keyof Tasks>(
    name: Name,
    task: Tasks[Name]["task"],
    onNews?: (news: Tasks[Name]["news"]) => void,
    signal?: AbortSignal,
  ): Promise<Tasks[Name]["result"]> {
    const ticket = this.tickets++;
    if (onNews) this.listeners.set(ticket, onNews);
    try {
      return await this.piscina.run({ ticket, content: task }, { name, signal });
    } finally {
      this.listeners.delete(ticket);
    }
  }

  /** Ends the threads at once, and rejects their tasks. */
  destroy(): Promise<void> {
    return this.piscina.destroy();
  }
}
