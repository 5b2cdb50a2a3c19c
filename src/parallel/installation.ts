// This copy of the package, and what is installed beside it. Modules are loaded on first use, since a short question
// needs none of them.
import { createRequire } from "node:module";

interface Modules {
  "node:crypto": typeof import("node:crypto");
  "node:os": typeof import("node:os");
  "node:worker_threads": typeof import("node:worker_threads");
  "node:zlib": typeof import("node:zlib");
  bullmq: typeof import("bullmq");
  ioredis: typeof import("ioredis");
}

/** Filled in by the build. */
declare const VERSION: string;

export function load<Name extends keyof Modules>(name: Name): Modules[Name] {
  return loadAny(name) as Modules[Name];
}

/** An application that is bundled as CommonJS has a file name, but no URL. */
export function loadAny(name: string): unknown {
  return createRequire(import.meta.url ?? __filename)(name);
}

export function packageVersion(): string {
  return VERSION;
}

export function coreCount(): number {
  return load("node:os").availableParallelism();
}

export function digestOf(text: string): string {
  return load("node:crypto").createHash("sha256").update(text).digest("hex").slice(0, 32);
}
