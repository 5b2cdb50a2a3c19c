import type { JobsOptions, JobType, Queue } from "bullmq";
import type { Question } from "../../solve/start.js";
import { digestOf, packageVersion } from "../installation.js";
import type { Job, Refusal, Report } from "../jobs/job.js";
import { isOutcome } from "../jobs/shapes.js";
import { writeQuestion } from "../jobs/wire.js";
import type { Store } from "../saving/keeper.js";
import type { Runner } from "../splitting/coordinator.js";
import type { Asker } from "../team.js";
import { Connection } from "./connection.js";
import {
  LEDGERS,
  ledgerIdOf,
  type Order,
  openQueue,
  QUESTIONS,
  removeIfUnused,
  runIdOf,
  WITHDRAWN,
} from "./protocol.js";
import { countThreads } from "./roster.js";

const POLL_MILLISECONDS = 20;
const RETRY_MILLISECONDS = 500;
const AUDIT_MILLISECONDS = 1000;
const LONELY_MILLISECONDS = 2000;
/** A result is removed when it is read. One that nobody comes back for is kept for a week. */
const KEEPING = { age: 7 * 24 * 3600 };
const JOB_OPTIONS: JobsOptions = { attempts: 3, removeOnComplete: KEEPING, removeOnFail: KEEPING };
const ENDED: JobType[] = ["completed", "failed"];
const STATES: JobType[] = ["waiting", "active", ...ENDED];

interface Pending {
  readonly job: Job;
  isSent: boolean;
  resolve(outcome: Report | Refusal): void;
  reject(error: Error): void;
}

/**
 * Runs one question's jobs through Redis. It trusts no event to arrive: it reads the jobs' states, and orders again any
 * that Redis has forgotten. A job's id is made from its meaning, so a restarted run finds the results that await it.
 */
export class QueueRunner implements Runner {
  slots = 0;
  readonly isRemote = true;
  readonly store: Store;
  private readonly connection: Connection;
  private readonly queue: Queue<Order, unknown>;
  private readonly asker: Asker;
  private readonly text: string;
  private readonly runId: string;
  private readonly ledgerId: string;
  private readonly variables: number;
  private readonly pending: Map<string, Pending> = new Map();
  private polling: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private auditedAt = -Infinity;
  private attendedAt: number = performance.now();
  private isLonely = false;
  private failure: Error | undefined;
  private isClosed = false;

  private constructor(connection: Connection, question: Question, asker: Asker) {
    const { redis, address } = connection;
    this.connection = connection;
    this.asker = asker;
    this.text = writeQuestion(question);
    this.runId = runIdOf(this.text);
    this.ledgerId = ledgerIdOf(this.text);
    this.variables = question.problem.variables.length;
    this.queue = openQueue(redis);
    this.store = {
      name: `the state in ${address}`,
      roomForProblem: 0,
      read: async () => (await redis.hget(LEDGERS, this.ledgerId)) ?? undefined,
      write: async (pieces) =>
        void (await connection.attempt(() => redis.hset(LEDGERS, this.ledgerId, pieces.join("")))),
    };
    connection.failure.then((failure) => {
      this.failure = failure;
      for (const { reject } of this.pending.values()) reject(failure);
    });
  }

  static async open(url: string, question: Question, asker: Asker): Promise<QueueRunner> {
    return new QueueRunner(await Connection.open(url, asker.notice), question, asker);
  }

  run(job: Job): Promise<Report | Refusal> {
    const id = `${this.runId}-${digestOf(JSON.stringify([job.ranges, job.relations, job.cost]))}`;
    this.timer ??= setTimeout(() => this.poll());
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      else this.pending.set(id, { job, isSent: false, resolve, reject });
    });
  }

  async close(isResumable: boolean): Promise<void> {
    const { connection } = this;
    this.isClosed = true;
    clearTimeout(this.timer);
    const isClean = await connection.attempt(() => this.polling.then(() => this.clear(isResumable))).catch(() => false);
    if (!isClean) this.asker.notice(`this run's keys could not all be removed from ${connection.address}`);
    connection.close();
  }

  private poll(): void {
    const again = (milliseconds: number): void => {
      if (!this.isClosed && !this.failure) this.timer = setTimeout(() => this.poll(), milliseconds);
    };
    this.polling = this.exchange().then(
      () => again(POLL_MILLISECONDS),
      (error: unknown) => {
        this.connection.hear(error);
        // Only an audit can tell which orders arrived.
        this.auditedAt = -Infinity;
        again(RETRY_MILLISECONDS);
      },
    );
  }

  private async exchange(): Promise<void> {
    if (performance.now() - this.auditedAt > AUDIT_MILLISECONDS) await this.audit();
    const unsent = [...this.pending].filter(([, { isSent }]) => !isSent);
    for (const [, entry] of unsent) entry.isSent = true;
    const orders = unsent.map(([jobId, { job }]) => ({
      name: "search",
      data: { version: packageVersion(), run: this.runId, job },
      opts: { ...JOB_OPTIONS, jobId },
    }));
    if (orders.length > 0) await this.queue.addBulk(orders);
    const ended = await this.queue.getRanges(ENDED, 0, -1);
    await Promise.all(ended.filter((id) => this.pending.has(id)).map((id) => this.collect(id)));
  }

  /** Puts back whatever Redis has lost, and counts the workers' threads. */
  private async audit(): Promise<void> {
    const { queue, runId } = this;
    const { redis, address } = this.connection;
    if (!(await redis.hexists(QUESTIONS, runId))) await redis.hset(QUESTIONS, runId, this.text);
    // A run that was killed while it cleared the queue leaves it paused.
    if (await queue.isPaused()) await queue.resume();
    const known = new Set(await queue.getRanges(STATES, 0, -1));
    for (const [id, entry] of this.pending) entry.isSent &&= known.has(id);

    this.slots = await countThreads(redis);
    this.auditedAt = performance.now();
    if (this.slots > 0) this.attendedAt = this.auditedAt;
    const isLonely = this.auditedAt - this.attendedAt >= LONELY_MILLISECONDS;
    if (isLonely && !this.isLonely) {
      this.asker.notice(
        `waiting, as no worker is connected to ${address}; start one with: unriddle worker --queue URL`,
      );
    }
    this.isLonely = isLonely;
  }

  private async collect(id: string): Promise<void> {
    const entry = this.pending.get(id) as Pending;
    const ended = await this.queue.getJob(id);
    await this.queue.remove(id);
    const outcome = ended?.returnvalue;
    if (!ended?.finishedOn || outcome === WITHDRAWN) {
      entry.isSent = false;
      return;
    }
    this.pending.delete(id);
    if (isOutcome(outcome, this.variables)) entry.resolve(outcome);
    else entry.reject(new Error(ended.failedReason || "its result is malformed"));
  }

  /** Without its question, workers drop a run's jobs. The last run to leave takes the queue with it. */
  private async clear(isResumable: boolean): Promise<void> {
    const { queue, runId } = this;
    const { redis } = this.connection;
    await redis.hdel(QUESTIONS, runId);
    if (!isResumable) await redis.hdel(LEDGERS, this.ledgerId);
    if (await removeIfUnused(queue, redis)) return;
    const own = (await queue.getRanges(STATES, 0, -1)).filter((id) => id.startsWith(runId));
    await Promise.all(own.map((id) => queue.remove(id)));
  }
}
