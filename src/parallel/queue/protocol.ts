// What coordinators and workers agree on. Every key begins with `unriddle:`, and all runs share one queue.
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { digestOf, load, packageVersion } from "../installation.js";
import type { Job } from "../jobs/job.js";

export const QUEUE = "jobs";
export const PREFIX = "unriddle";
/** A hash from each run that is under way to its written question. A run's id is the digest of that and the version. */
export const QUESTIONS = "unriddle:questions";
/** A hash from the `ledgerIdOf` each unfinished question to its record. */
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

export function openQueue(redis: Redis): Queue<Order, unknown> {
  const queue = new (load("bullmq").Queue)<Order, unknown>(QUEUE, {
    connection: redis,
    prefix: PREFIX,
    skipMetasUpdate: true,
  });
  // The connection tells of its own troubles.
  return queue.on("error", () => {});
}

/** Removes the queue's own keys unless a run is under way, and says whether it did. */
export async function removeIfUnused(queue: Queue<Order, unknown>, redis: Redis): Promise<boolean> {
  if ((await redis.hlen(QUESTIONS)) > 0) return false;
  await queue.obliterate({ force: true });
  return true;
}
