// What an error from Redis or its client means.
import { messageOf } from "../team.js";

/** The answers of a Redis that is starting, busy, full or failing over. */
const PASSING = /^(LOADING|BUSY|OOM|MISCONF|NOREPLICAS|TRYAGAIN|CLUSTERDOWN|MASTERDOWN|ERR max number of clients)\b/;

/** Whether Redis itself answered so, as against the network or a library. */
export function isReply(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}

/** Whether trying again is futile, as for a wrong password or a command that the account may not run. */
export function isPermanent(error: unknown): boolean {
  return isReply(error) && !PASSING.test(messageOf(error));
}

export function isRefusedConnection(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ECONNREFUSED";
}

/** Safe to print: Redis repeats the arguments of a command that it does not know, and one may be the password. */
export function describeFault(error: unknown): string {
  if (isRefusedConnection(error)) return "connection refused";
  return messageOf(error)
    .replace(/, with args beginning with.*| script: \w+, on @.*/s, "")
    .trim();
}
