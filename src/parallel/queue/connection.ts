import type { Redis } from "ioredis";
import { ModelError } from "../../model/errors.js";
import { load } from "../installation.js";
import { messageOf } from "../team.js";

const CONNECT_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = 250;
/** How long a Redis that has gone quiet may hold up the end of a run. */
const FAREWELL_MILLISECONDS = 1500;

/** Gives `work`'s result, or undefined if it takes longer than `milliseconds`. */
async function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), milliseconds);
  });
  return Promise.race([work, expiry]).finally(() => clearTimeout(timer));
}

function loadPeers(): void {
  try {
    load("ioredis");
    load("bullmq");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    throw new ModelError("a queue needs two more packages; install them beside unriddle: npm install bullmq ioredis");
  }
}

/** The URL without its user, password and query. A URL that cannot be read is not repeated, as it may hold a password. */
function addressOf(url: string): string {
  const { protocol, hostname, port, pathname } = URL.canParse(url) ? new URL(url) : new URL("none:");
  if ((protocol === "redis:" || protocol === "rediss:") && hostname !== "" && /^(\/\d*)?$/.test(pathname)) {
    // An unescaped # or ? in a password would make a host of what comes before it.
    if (!/[#?].*@|%(?![\da-f]{2})/i.test(url))
      return `${protocol}//${hostname}:${port || 6379}${pathname === "/" ? "" : pathname}`;
  }
  throw new ModelError(
    "the queue must be a URL such as redis://host:6379 or rediss://user:password@host:6380/2, " +
      "with any /, ?, #, % or @ in the password percent-encoded",
  );
}

/** A connection to Redis. It must succeed at first; if it is lost later, commands wait while it is tried again. */
export class Connection {
  /** Where it leads, safe to print. */
  readonly address: string;
  readonly redis: Redis;

  private constructor(url: string) {
    this.address = addressOf(url);
    loadPeers();
    this.redis = new (load("ioredis").Redis)(url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MILLISECONDS,
      disconnectTimeout: 0,
    });
  }

  static async open(url: string, notice: (text: string) => void): Promise<Connection> {
    const connection = new Connection(url);
    const { redis, address } = connection;
    const fault = new Promise<never>((_, reject) => redis.on("error", reject));
    try {
      const greeting = redis.connect().then(() => redis.ping());
      if (!(await within(CONNECT_MILLISECONDS, Promise.race([fault, greeting])))) throw new Error("it does not answer");
    } catch (error) {
      redis.disconnect();
      const isRefused = (error as NodeJS.ErrnoException).code === "ECONNREFUSED";
      throw new ModelError(`cannot reach Redis at ${address}: ${isRefused ? "connection refused" : messageOf(error)}`);
    }
    let isLost = false;
    redis.on("reconnecting", () => {
      if (!isLost) notice(`lost Redis at ${address}; trying until it is back`);
      isLost = true;
    });
    redis.on("ready", () => {
      notice(`Redis at ${address} is back`);
      isLost = false;
    });
    return connection;
  }

  /** Waits for `work`, but not for a Redis that is away. Says whether it was done. */
  async attempt(work: () => Promise<unknown>): Promise<boolean> {
    if (this.redis.status !== "ready") return false;
    return (
      (await within(
        FAREWELL_MILLISECONDS,
        work().then(() => true),
      )) ?? false
    );
  }

  close(): void {
    this.redis.disconnect();
  }
}
