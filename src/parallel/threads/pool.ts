import type { WorkerOptions } from "node:worker_threads";
import type { Piscina } from "piscina";
import { coreCount, digestOf, load, loadAny } from "../installation.js";
import type { SharedQuestion, Tasks, Ticketed } from "./tasks.js";

export function share(text: string): SharedQuestion {
  const memory = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(memory).write(text);
  return { id: digestOf(text), text: memory };
}

/**
 * Piscina starts each thread from a file of its own, which an application's bundle leaves behind. So it is given a
 * `Worker` that runs the text of the program instead.
 */
async function startPiscina(threads: number): Promise<Piscina> {
  const { loadPiscina, program, tasksName } = (await import("#threads")).default;
  const original = load("node:worker_threads");
  class Worker extends original.Worker {
    constructor(_file: string, options: WorkerOptions) {
      super(program, { ...options, eval: true });
    }
  }
  const { Piscina } = loadPiscina((name) => (name === "node:worker_threads" ? { ...original, Worker } : loadAny(name)));
  return new Piscina({
    filename: tasksName,
    // A thread looks for this task as it starts.
    name: "job" satisfies keyof Tasks,
    minThreads: Math.min(threads, coreCount()),
    maxThreads: threads,
    // A thread that is kept keeps its compiled code.
    idleTimeout: 60_000,
    // Flags such as --input-type and --import are for the caller's program only.
    execArgv: [],
    recordTiming: false,
  });
}

/** Threads that run the functions of `thread.ts`. */
export class Pool {
  private readonly piscina: Promise<Piscina>;
  private readonly listeners: Map<number, (news: never) => void> = new Map();
  private tickets = 0;

  constructor(threads: number) {
    this.piscina = startPiscina(threads).then((piscina) =>
      piscina
        .on("message", ({ ticket, content }: Ticketed<never>) => this.listeners.get(ticket)?.(content))
        // A thread that dies with a task rejects it; one that dies idle is replaced.
        .on("error", () => {}),
    );
    // A pool that cannot start rejects its tasks.
    this.piscina.catch(() => {});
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
      return await (await this.piscina).run({ ticket, content: task }, { name, signal });
    } finally {
      this.listeners.delete(ticket);
    }
  }

  /** Ends the threads at once, and rejects their tasks. */
  destroy(): Promise<void> {
    return this.piscina.then(
      (piscina) => piscina.destroy(),
      () => {},
    );
  }
}
