// This copy of the package, and what is installed beside it. Modules are loaded on first use, since a short question
// needs none of them.
import { createRequire } from "node:module";

interface Modules {
  "node:crypto": typeof import("node:crypto");
  "node:os": typeof import("node:os");
  "node:zlib": typeof import("node:zlib");
  "unriddle/package.json": { readonly version: string };
  bullmq: typeof import("bullmq");
  ioredis: typeof import("ioredis");
  piscina: typeof import("piscina");
}

export function load<Name extends keyof Modules>(name: Name): Modules[Name] {
  return createRequire(import.meta.url)(name);
}

export function packageVersion(): string {
  return load("unriddle/package.json").version;
}

/** The bundle that each thread runs. The package finds itself by name, whichever of its bundles this code is in. */
export function threadFile(): string {
  return createRequire(import.meta.url)
    .resolve("unriddle/package.json")
    .replace(/package\.json$/, "dist/thread.cjs");
}

export function coreCount(): number {
  return load("node:os").availableParallelism();
}

export function digestOf(text: string): string {
  return load("node:crypto").createHash("sha256").update(text).digest("hex").slice(0, 32);
}
