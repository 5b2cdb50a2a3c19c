import type { Command } from "commander";
import { runWorker } from "../parallel/queue/worker.js";
import { addThreadsFlag } from "./flags.js";
import { notice } from "./terminal.js";

const LINGER_MILLISECONDS = 250;

export function addWorkerCommand(program: Command): void {
  const command = program
    .command("worker")
    .description("search the jobs of a queue, until stopped")
    .requiredOption("--queue <url>", "the Redis to work for, as in redis://host:6379");
  addThreadsFlag(command, "every core").action(({ queue, threads }: { queue: string; threads?: number }) => {
    const controller = new AbortController();
    // A second signal ends the process at once.
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => controller.abort());
    // BullMQ leaves timers of some seconds running when Redis is away.
    const exitSoon = (): void => void setTimeout(() => process.exit(), LINGER_MILLISECONDS).unref();
    return runWorker(queue, { threads, signal: controller.signal, onNotice: notice }).finally(exitSoon);
  });
}
