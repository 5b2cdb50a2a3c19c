// What coordinators and workers agree on. Every key begins with `unriddle:`, and all runs share one queue.
import type { Queue } from "bullmq";
import { digestOf, load, packageVersion } from "../installation.js";
import type { Job } from "../jobs/job.js";
import type { Client } from "./connection.js";

/** The braces are a hash tag: a cluster keeps all the keys that hold it on one node, as BullMQ's scripts need. */
export const QUEUE = "{jobs}";
/** The check of Redis's version runs INFO, which a restricted account may not. */
export const QUEUE_OPTIONS = { prefix: "unriddle", skipVersionCheck: true } as const;
/** A set of the keys by which workers show that they are there. */
export const WORKERS = "unriddle:{jobs}:workers";
/** A hash from each run that is under way to its written question. A run's id is the digest of that and the version. */
export const QUESTIONS = "unriddle:{jobs}:questions";
/** A hash from the `ledgerIdOf` each unfinished question to its record. No command uses it with another key. */
export const LEDGERS = "unriddle:ledgers";

export interface Order {
  /** Of the package. Another version may mean something else by the same table. */
  readonly version: string;
  readonly run: string;
  readonly job: Job;
}

/** What a worker answers for a job whose question is gone. A coordinator that is still there orders it again. */
export const WITHDRAWN = "withdrawn";

export function runIdOf(question: string): string {
  return digestOf(`${packageVersion()} ${question}`);
}

/** The same in every version, so that a run can be carried on after an upgrade. It was the run's id in the first. */
export function ledgerIdOf(question: string): string {
  return digestOf(`0.1.0 ${question}`);
}

export function openQueue(redis: Client): Queue<Order, unknown> {
  const queue = new (load("bullmq").Queue)<Order, unknown>(QUEUE, {
    ...QUEUE_OPTIONS,
    connection: redis,
    skipMetasUpdate: true,
  });
  // The connection tells of its own troubles.
  return queue.on("error", () => {});
}

/** Removes the queue's own keys unless a run is under way, and says whether it did. */
export async function removeIfUnused(queue: Queue<Order, unknown>, redis: Client): Promise<boolean> {
  if ((await redis.hlen(QUESTIONS)) > 0) return false;
  await queue.obliterate({ force: true });
  return true;
}
