import type { Job, Report, Request } from "./messages.js";

/** A search answers a stop within a slice of 10 ms. Reading a vast model does not, and is then ended by force. */
const PATIENCE_MILLISECONDS = 250;
const BROKEN = "the solver could not be loaded, or ran out of memory; try again, or reload the page";
const MOST_IDLE = 2;

/** Workers that have finished a job. Each has compiled the solver, and remembers the last model that it read. */
const idle: Worker[] = [];

/** Runs one job at a time, in a worker that it holds for only so long. */
export class Solver {
  /** These two are defined while a job runs. */
  private worker: Worker | undefined;
  private listener: ((report: Report) => void) | undefined;
  private deadline: number | undefined;

  /** Starts `job` in place of any that runs, of which no more is heard. */
  start(job: Job, listener: (report: Report) => void): void {
    this.close();
    this.listener = listener;
    this.worker = this.takeWorker();
    this.worker.postMessage(job satisfies Request);
  }

  /** Ends the job with what it has found. */
  stop(): void {
    if (!this.listener) return;
    this.worker?.postMessage("stop" satisfies Request);
    this.deadline ??= window.setTimeout(() => this.abandon({ kind: "halt" }), PATIENCE_MILLISECONDS);
  }

  close(): void {
    this.worker?.terminate();
    this.forgetJob();
  }

  private takeWorker(): Worker {
    const worker = idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    // A message may already be on its way when its worker is ended.
    worker.onmessage = ({ data }: MessageEvent<Report>) => worker === this.worker && this.hear(data, worker);
    worker.onerror = () => worker === this.worker && this.abandon({ kind: "refusal", message: BROKEN });
    return worker;
  }

  private hear(report: Report, worker: Worker): void {
    const { listener } = this;
    if (report.kind === "answer" || report.kind === "refusal") {
      this.forgetJob();
      if (idle.push(worker) > MOST_IDLE) idle.shift()?.terminate();
    }
    listener?.(report);
  }

  private abandon(report: Report): void {
    const { listener } = this;
    this.close();
    listener?.(report);
  }

  private forgetJob(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.listener = undefined;
    this.worker = undefined;
  }
}
