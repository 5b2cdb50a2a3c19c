// A real Redis on loopback, which lasts for one test.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { freePort, launchRedis } from "../../bench/parallel/redis.mjs";
import { openQueue } from "../../src/parallel/queue/protocol.js";
import { scratchFolder } from "../cli/executable.js";

export async function startRedis({ isPersistent = false, password = "", more = [] as string[] } = {}) {
  const port = await freePort();
  const url = `redis://${password && `:${password}@`}127.0.0.1:${port}`;
  const folder = scratchFolder();
  const settings = [...more];
  if (isPersistent) settings.push("--appendonly", "yes");
  if (password) settings.push("--requirepass", password);
  let server: ChildProcess;

  async function start() {
    server = await launchRedis(port, folder, settings);
  }

  async function kill() {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }

  await start();
  const client = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 50 }).on("error", () => {});
  const queue = openQueue(client);
  await queue.waitUntilReady();
  onTestFinished(() => {
    client.disconnect();
    return kill();
  });
  return { url, port, client, queue, start, kill, signal: (name: NodeJS.Signals) => server.kill(name) };
}
