import type { Job, Report, Request } from "./messages.js";

/** A search answers a stop within a slice of 10 ms. Reading a vast model does not, and is then ended by force. */
const PATIENCE_MILLISECONDS = 250;
const BROKEN = "the solver could not be loaded, or ran out of memory; try again, or reload the page";

/** The page's end of one worker, which is started when first needed and kept between jobs. */
export class Solver {
  private worker: Worker | undefined;
  /** Defined while a job runs. */
  private listener: ((report: Report) => void) | undefined;
  private deadline: number | undefined;

  /** Starts `job` in place of any that runs, of which no more is heard. */
  start(job: Job, listener: (report: Report) => void): void {
    if (this.listener) this.close();
    this.listener = listener;
    this.worker ??= this.createWorker();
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
    this.worker = undefined;
    this.forgetJob();
  }

  private createWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    // A message may already be on its way when its worker is ended.
    worker.onmessage = ({ data }: MessageEvent<Report>) => worker === this.worker && this.hear(data);
    worker.onerror = () => worker === this.worker && this.abandon({ kind: "refusal", message: BROKEN });
    return worker;
  }

  private hear(report: Report): void {
    const { listener } = this;
    if (report.kind === "answer" || report.kind === "refusal") this.forgetJob();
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
  }
}
