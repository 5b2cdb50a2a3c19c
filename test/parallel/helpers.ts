// What the tests of long runs share: models, and ways to watch other processes.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { vi } from "vitest";
import { type Outcome, startUnriddle } from "../cli/executable.js";

export const queens = (n: number) => ["examples/queens.riddle", "--set", `n=${n}`];
/** A count that takes several jobs, and its answer. */
export const LONG = ["count", ...queens(15)];
export const LONG_COUNT = "2279184\n";

export function until<Value>(condition: () => Value | Promise<Value>) {
  return vi.waitUntil(condition, { timeout: 60_000, interval: 10 });
}

export interface Watched {
  readonly child: ChildProcessWithoutNullStreams;
  readonly outcome: Promise<Outcome>;
  /** Resolves once standard error holds `text`. */
  says(text: string): Promise<unknown>;
  end(signal: NodeJS.Signals): Promise<Outcome>;
}

export function watch(args: readonly string[], input = ""): Watched {
  const child = startUnriddle(args, input);
  let out = "";
  let err = "";
  child.stdout.on("data", (chunk) => {
    out += chunk;
  });
  child.stderr.on("data", (chunk) => {
    err += chunk;
  });
  const outcome = once(child, "close").then(([exit]) => ({ exit, out, err }));
  return {
    child,
    outcome,
    says: (text) => until(() => err.includes(text)),
    end: (signal) => {
      child.kill(signal);
      return outcome;
    },
  };
}
