// A queue's URL is read here and nowhere else: the client is handed options, so the two cannot disagree about it.
import type { RedisOptions } from "ioredis";
import { ModelError } from "../../model/errors.js";

const DEFAULT_PORT = 6379;
/** What may follow a `?`. The same thing said in its usual place wins. */
const SETTINGS: readonly string[] = ["username", "password", "db", "port", "path", "family", "tls"];

export interface Endpoint {
  /** The URL without its user, password and query: safe to print. */
  readonly address: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "path" | "family" | "username" | "password" | "db" | "tls">;
}

/** No message repeats any of `text`, as one that cannot be read may hold its password anywhere. */
export function readQueueUrl(text: string, notice: (text: string) => void): Endpoint {
  // An unescaped # or ? in a password would make a host of what comes before it.
  if (!URL.canParse(text) || /[#?].*@|%(?![\da-f]{2})/is.test(text)) refuse();
  const url = new URL(text);
  if (!["redis:", "rediss:"].includes(url.protocol) || url.hostname === "") refuse();
  const setting = (name: string): string | undefined => url.searchParams.get(name) || undefined;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = wholeNumber(url.port || setting("port")) ?? DEFAULT_PORT;
  const db = wholeNumber(url.pathname.slice(1) || setting("db"));
  const path = setting("path");
  const isSecure = url.protocol === "rediss:" || setting("tls") !== undefined;
  // Hosted Redis picks its certificate by the server name, which may not be an IP address.
  const servername = /:|^[\d.]+$/.test(host) ? undefined : host;
  // The client knows some hosts' authorities by the name of a profile, and ignores any other word.
  const tls = isSecure ? ({ servername, profile: setting("tls") } as RedisOptions["tls"]) : undefined;
  const username = decoded(url.username) || setting("username");
  const password = decoded(url.password) || setting("password");
  const family = wholeNumber(setting("family"));
  if ([...url.searchParams.keys()].some((name) => !SETTINGS.includes(name))) {
    notice(`ignoring part of the queue's URL: after a ? it may set only ${SETTINGS.join(", ")}`);
  }
  return {
    address: path ?? `${isSecure ? "rediss" : "redis"}://${url.hostname}:${port}${db === undefined ? "" : `/${db}`}`,
    options: { host, port, path, family, username, password, db, tls },
  };
}

function wholeNumber(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  return /^\d+$/.test(text) ? Number(text) : refuse();
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return refuse();
  }
}

function refuse(): never {
  throw new ModelError(
    "the queue must be a URL such as redis://host:6379 or rediss://user:password@host:6380/2, " +
      "with any /, ?, #, % or @ in the password percent-encoded",
  );
}
