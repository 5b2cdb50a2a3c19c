import type { Cluster, Redis } from "ioredis";
import { ModelError } from "../../model/errors.js";
import { load } from "../installation.js";
import { describeFault, isPermanent, isRefusedConnection } from "./errors.js";
import { type Endpoint, readQueueUrl } from "./url.js";

export type Client = Redis | Cluster;

const CONNECT_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = 250;
/** How long a Redis that has gone quiet may hold up the end of a run. */
const FAREWELL_MILLISECONDS = 1500;
/** The ready check runs INFO, which a restricted account may not. A Redis that is still loading says so in any case. */
const CLIENT_OPTIONS = { lazyConnect: true, enableReadyCheck: false, maxRetriesPerRequest: null, disconnectTimeout: 0 };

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

/** Connects `client`, or disconnects it and throws. Gives the result of `greet`, which must not be undefined. */
async function connect<Reply>(client: Client, greet: () => Promise<Reply>): Promise<Reply> {
  const fault = new Promise<never>((_, reject) => client.on("error", reject));
  try {
    const reply = await within(CONNECT_MILLISECONDS, Promise.race([fault, client.connect().then(greet)]));
    if (reply === undefined) throw new Error("it does not answer");
    return reply;
  } catch (error) {
    client.disconnect();
    throw error;
  }
}

/** How many nodes hold keys. One that is no cluster, or will not say, is taken to hold them all. */
async function countShards(redis: Redis): Promise<number> {
  const ranges = await redis.cluster("SLOTS").catch(() => []);
  return new Set(ranges.map(([, , [host, port]]) => `${host}:${port}`)).size;
}

/** A cluster of one node gets a plain client too: it has nowhere to redirect to, and does not know its own address. */
async function openClient({ options }: Endpoint): Promise<Client> {
  const { Cluster, Redis } = load("ioredis");
  const retry = (): number => RETRY_MILLISECONDS;
  const redis = new Redis({ ...options, ...CLIENT_OPTIONS, retryStrategy: retry });
  if ((await connect(redis, () => redis.ping().then(() => countShards(redis)))) <= 1) return redis;
  redis.disconnect();
  const { host, port, ...access } = options;
  const cluster = new Cluster([{ host, port }], {
    lazyConnect: true,
    clusterRetryStrategy: retry,
    redisOptions: { ...access, ...CLIENT_OPTIONS },
  });
  await connect(cluster, () => cluster.ping());
  return cluster;
}

/** A connection to Redis. It must succeed at first; if it is lost later, commands wait while it is tried again. */
export class Connection {
  /** Where it leads, safe to print. */
  readonly address: string;
  readonly redis: Client;
  /** Resolves at the first error that trying again cannot mend. */
  readonly failure: Promise<ModelError>;
  private fail!: (error: ModelError) => void;
  private readonly notice: (text: string) => void;
  /** The troubles that were told since the connection was last made. */
  private readonly told: Set<string> = new Set();
  private isClosed = false;

  private constructor(redis: Client, address: string, notice: (text: string) => void) {
    this.redis = redis;
    this.address = address;
    this.notice = notice;
    this.failure = new Promise((resolve) => {
      this.fail = resolve;
    });
    redis.on("error", (error) => this.hear(error));
    redis.on("reconnecting", () => this.tellOnce(`lost Redis at ${address}; trying until it is back`));
    redis.on("ready", () => {
      notice(`Redis at ${address} is back`);
      this.told.clear();
    });
  }

  static async open(url: string, notice: (text: string) => void): Promise<Connection> {
    const endpoint = readQueueUrl(url, notice);
    loadPeers();
    try {
      return new Connection(await openClient(endpoint), endpoint.address, notice);
    } catch (error) {
      throw new ModelError(`cannot reach Redis at ${endpoint.address}: ${describeFault(error)}`);
    }
  }

  /** Takes an error from any use of the connection. A permanent one is its `failure`, and any other is told once. */
  hear(error: unknown): void {
    const fault = describeFault(error);
    if (isPermanent(error)) this.fail(new ModelError(`Redis at ${this.address} answered: ${fault}`));
    else if (!isRefusedConnection(error))
      this.tellOnce(`trouble with Redis at ${this.address}; trying again: ${fault}`);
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
    this.isClosed = true;
    this.redis.disconnect();
  }

  private tellOnce(text: string): void {
    if (!this.isClosed && !this.told.has(text)) this.notice(text);
    this.told.add(text);
  }
}
