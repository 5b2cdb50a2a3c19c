// Which workers are there. Each has a key that expires unless it is renewed, so no clocks need agree, and no account
// needs the right to list Redis's clients.
import type { Client } from "./connection.js";
import { WORKERS } from "./protocol.js";

/** A worker that has been silent for this long is gone. */
const PRESENCE_MILLISECONDS = 5000;

/** One worker's entry: a key that holds its number of threads, and that the set `WORKERS` names. */
export class Presence {
  private readonly redis: Client;
  private readonly threads: number;
  private readonly key: string = `${WORKERS}:${crypto.randomUUID()}`;

  constructor(redis: Client, threads: number) {
    this.redis = redis;
    this.threads = threads;
  }

  async renew(): Promise<void> {
    const { redis, key } = this;
    await Promise.all([
      redis.set(key, this.threads, "PX", PRESENCE_MILLISECONDS),
      redis.sadd(WORKERS, key),
      redis.pexpire(WORKERS, PRESENCE_MILLISECONDS),
    ]);
  }

  async end(): Promise<void> {
    await Promise.all([this.redis.del(this.key), this.redis.srem(WORKERS, this.key)]);
  }
}

/** The threads of all the workers. Those that are gone are struck off. */
export async function countThreads(redis: Client): Promise<number> {
  const keys = await redis.smembers(WORKERS);
  const threads = keys.length === 0 ? [] : await redis.mget(keys);
  const gone = keys.filter((_, index) => threads[index] === null);
  if (gone.length > 0) await redis.srem(WORKERS, gone);
  return threads.reduce((total, count) => total + (Number(count) || 0), 0);
}
