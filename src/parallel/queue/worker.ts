import { ModelError } from "../../model/errors.js";
import { nextTurn } from "../../solve/pacer.js";
import type { AsyncOptions } from "../../solve/types.js";
import { isObject } from "../../text/fields.js";
import { coreCount, load, packageVersion } from "../installation.js";
import { checkParallelOptions, type ParallelOptions } from "../options.js";
import { messageOf } from "../team.js";
import { Pool, share } from "../threads/pool.js";
import type { SharedQuestion } from "../threads/tasks.js";
import { Connection } from "./connection.js";
import { isReply } from "./errors.js";
import { openQueue, QUESTIONS, QUEUE, QUEUE_OPTIONS, removeIfUnused, runIdOf, WITHDRAWN } from "./protocol.js";
import { Presence } from "./roster.js";

/** The options of `runWorker`. Aborting the `signal` ends it. */
export interface WorkerOptions extends Pick<ParallelOptions, "threads" | "onNotice">, Pick<AsyncOptions, "signal"> {}

/** The job of a worker that has died goes to another once its lock has run out. One that kills five has failed. */
const LOCKING = { lockDuration: 4000, lockRenewTime: 1000, stalledInterval: 1000, maxStalledCount: 5 };
/** How often a worker shows that it is there, and a running job makes sure that it is still wanted. */
const CHECK_MILLISECONDS = 1000;

/**
 * Searches the jobs on the Redis at the URL `queue`, for any number of questions, until its `signal` is aborted. It
 * waits for a Redis that is away, but rejects if Redis refuses it for good.
 */
export async function runWorker(queue: string, options: WorkerOptions = {}): Promise<void> {
  checkParallelOptions(options);
  const { threads = coreCount(), signal, onNotice = (): void => {} } = options;
  if (typeof queue !== "string") throw new ModelError("runWorker needs the URL of a Redis, as a string");
  const connection = await Connection.open(queue, onNotice);
  const { redis } = connection;
  const bench = new Workbench(connection, threads, onNotice);
  const worker = new (load("bullmq").Worker)(QUEUE, ({ data }) => bench.process(data), {
    ...QUEUE_OPTIONS,
    ...LOCKING,
    connection: redis,
    concurrency: threads,
    runRetryDelay: CHECK_MILLISECONDS,
  });
  // The connection tells of the network's troubles, and a job whose lock was lost is simply done twice.
  worker.on("error", (error) => {
    if (!isReply(error)) return;
    connection.hear(error);
    // BullMQ would ask again at once, and for ever. The next beat resumes it.
    void worker.pause(true);
  });
  const presence = new Presence(redis, threads);
  const beat = (): void => {
    connection.attempt(() => presence.renew()).catch((error: unknown) => connection.hear(error));
    if (worker.isPaused()) void worker.resume();
  };
  const timer = setInterval(beat, CHECK_MILLISECONDS);
  beat();
  onNotice(`working for ${connection.address} on ${threads} ${threads === 1 ? "thread" : "threads"}`);
  const failure = await Promise.race([connection.failure, whenAborted(signal)]);

  // BullMQ's own ways to wait for the jobs under way never return if Redis has gone quiet. Closing the bench ends those
  // jobs at once, and Redis takes commands in order, so it has them back by the time that it answers the next.
  clearInterval(timer);
  await worker.pause(true);
  await bench.close();
  const isAnswering = await connection.attempt(() => presence.end().then(nextTurn)).catch(() => false);
  await worker.close(true);
  // Even an idle worker keeps a key of the queue's in being.
  if (isAnswering) await connection.attempt(() => removeIfUnused(openQueue(redis), redis)).catch(() => {});
  connection.close();
  if (failure) throw failure;
}

function whenAborted(signal: WorkerOptions["signal"]): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve(undefined);
    else signal?.addEventListener("abort", () => resolve(undefined), { once: true });
  });
}

/** Does jobs in threads, which leaves the event loop free to renew their locks. */
class Workbench {
  private readonly connection: Connection;
  private readonly pool: Pool;
  private readonly notice: (text: string) => void;
  private latest: { readonly run: string; readonly question: SharedQuestion } | undefined;
  private isClosed = false;

  constructor(connection: Connection, threads: number, notice: (text: string) => void) {
    this.connection = connection;
    this.pool = new Pool(threads);
    this.notice = notice;
  }

  async process(order: unknown): Promise<unknown> {
    const { version, run, job } = isObject(order) ? order : ({} as Record<string, unknown>);
    if (version !== packageVersion()) {
      this.refuse(`it is for unriddle ${JSON.stringify(version)}, and this worker is "${packageVersion()}"`);
    }
    if (typeof run !== "string") this.refuse("it is malformed");
    const question = this.isClosed ? undefined : await this.questionOf(run);
    if (!question) return WITHDRAWN;

    const controller = new AbortController();
    const check = (): void => void this.isWanted(run).then((isWanted) => isWanted || controller.abort());
    const timer = setInterval(check, CHECK_MILLISECONDS);
    try {
      return this.isClosed ? WITHDRAWN : await this.pool.run("job", { question, job }, undefined, controller.signal);
    } catch (error) {
      if (this.isClosed || controller.signal.aborted) return WITHDRAWN;
      this.notice(`a job failed: ${messageOf(error)}`);
      throw error;
    } finally {
      clearInterval(timer);
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }

  private async isWanted(run: string): Promise<boolean> {
    return (await this.connection.redis.hexists(QUESTIONS, run).catch(() => 1)) === 1;
  }

  private async questionOf(run: string): Promise<SharedQuestion | undefined> {
    if (this.latest?.run === run) return this.latest.question;
    const text = await this.connection.redis
      .hget(QUESTIONS, run)
      .catch((error: unknown) => this.connection.hear(error));
    if (typeof text !== "string") return undefined;
    if (runIdOf(text) !== run) this.refuse("its question is damaged");
    this.latest = { run, question: share(text) };
    return this.latest.question;
  }

  private refuse(reason: string): never {
    this.notice(`refused a job: ${reason}`);
    throw new (load("bullmq").UnrecoverableError)(`a worker refused it: ${reason}`);
  }
}
