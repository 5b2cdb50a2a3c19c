// A Redis of our own, on loopback, for the benchmark and the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Resolves with the server's process once it is ready. `settings` are further arguments. */
export function launchRedis(port, folder, settings = []) {
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--dir", folder, "--save", "", ...settings];
  const server = spawn("redis-server", args);
  let log = "";
  return new Promise((resolve, reject) => {
    server.on("error", reject).on("exit", () => reject(new Error(`redis-server ended:\n${log}`)));
    server.stdout.on("data", (chunk) => {
      log += chunk;
      if (log.includes("Ready to accept")) resolve(server);
    });
  });
}
