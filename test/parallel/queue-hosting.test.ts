// Redis as it is hosted: behind TLS, with restricted accounts, as a cluster, and not always well.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../bench/parallel/redis.mjs";
import { parse } from "../../src/index.js";
import { countAsync, runWorker } from "../../src/parallel/index.js";
import { countThreads } from "../../src/parallel/queue/roster.js";
import { scratchFolder } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { queens, until, watch } from "./helpers.js";
import { startRedis } from "./redis.js";

const PASSWORD = "hunter2-secret";
const MODEL = parse("var x, y in 1..9\nrequire x < y");
/** The account that docs/parallel.md recommends. */
const RESTRICTED = ["~unriddle:*", "+@all", "-@dangerous"];

/** Makes an account, and gives its URL. */
async function account({ client, port }, ...rules: string[]): Promise<string> {
  await client.acl("SETUSER", "solver", "on", `>${PASSWORD}`, ...rules);
  return `redis://solver:${PASSWORD}@127.0.0.1:${port}`;
}

/** Gives what a worker says. It lasts for the test. */
function startWorker(url: string, threads = 1): string[] {
  const controller = new AbortController();
  const notices: string[] = [];
  const worker = runWorker(url, { threads, signal: controller.signal, onNotice: (text) => notices.push(text) });
  onTestFinished(() => {
    controller.abort();
    return worker;
  });
  return notices;
}

async function expectToCount(queue: string) {
  const notices: string[] = [];
  const result = await countAsync(MODEL, { queue, onNotice: (text) => notices.push(text) });
  expect([result.status, result.count]).toEqual(["complete", 36n]);
  expect(notices.filter((text) => !text.startsWith("waiting"))).toEqual([]);
}

/** Nodes that share the slots equally. */
async function startCluster(size: number) {
  const nodes = [];
  for (let index = 0; index < size; index++) {
    const bus = await freePort();
    const node = await startRedis({ more: ["--cluster-enabled", "yes", "--cluster-port", String(bus)] });
    await node.client.call("CLUSTER", "ADDSLOTSRANGE", (16384 * index) / size, (16384 * (index + 1)) / size - 1);
    await nodes[0]?.client.call("CLUSTER", "MEET", "127.0.0.1", node.port, bus);
    nodes.push(node);
  }
  for (const { client } of nodes) await until(async () => (await client.cluster("INFO")).includes("cluster_state:ok"));
  return nodes;
}

describe.skipIf(isMissing("redis-server"))("on a queue", () => {
  test("a restricted account is enough, and every worker's threads are counted", async () => {
    const server = await startRedis();
    const url = await account(server, ...RESTRICTED);
    const notices = [startWorker(url, 1), startWorker(url, 3)];
    await expectToCount(url);
    await until(async () => (await countThreads(server.client)) === 4);
    expect(notices.flat()).toEqual(Array(2).fill(expect.stringMatching(/^working for/)));
  });

  test.each([1, 2])("a cluster of %i serves, through any node", async (size) => {
    const urls = await Promise.all((await startCluster(size)).map((node) => account(node, ...RESTRICTED)));
    startWorker(urls[0]);
    await expectToCount(urls[size - 1]);
  });

  test("what an account may not do ends a worker and a coordinator, with the reason", async () => {
    const url = await account(await startRedis(), ...RESTRICTED, "-@scripting");
    const [worker, counted] = await Promise.all([
      watch(["worker", "--queue", url, "--threads", "1"]).outcome,
      countAsync(MODEL, { queue: url }),
    ]);
    const reason = expect.stringMatching(/Redis at redis:\/\/127.0.0.1:\d+ answered: NOPERM/);
    expect([worker, counted]).toMatchObject([
      { exit: 2, err: reason },
      { status: "stopped", reason },
    ]);
  });

  test("so does a password that is withdrawn meanwhile", async () => {
    // They are kept apart, so that the count is still waiting.
    const [first, second] = [await startRedis(), await startRedis()];
    const outcomes = Promise.all([
      runWorker(await account(first, ...RESTRICTED), { threads: 1 }).catch(String),
      countAsync(MODEL, { queue: await account(second, ...RESTRICTED) }).then(({ reason }) => reason),
    ]);
    await until(async () => (await countThreads(first.client)) && second.queue.getWaitingCount());
    for (const { client } of [first, second]) await client.acl("DELUSER", "solver");
    expect(await outcomes).toEqual(Array(2).fill(expect.stringContaining("answered: WRONGPASS")));
  });

  test("a Redis that is full is said once, and waited for", async () => {
    const { client, url } = await startRedis();
    await client.config("SET", "maxmemory", "1");
    const notices = startWorker(url);
    await until(() => notices.length > 1);
    await client.config("SET", "maxmemory", "0");
    await expectToCount(url);
    expect(notices.slice(1)).toEqual([expect.stringMatching(/^trouble with Redis .* OOM/)]);
  });

  test("SIGTERM ends a worker whose Redis has frozen", async () => {
    const server = await startRedis();
    const worker = watch(["worker", "--queue", server.url, "--threads", "1"]);
    await until(async () => (await server.client.info("clients")).includes("blocked_clients:1"));
    server.signal("SIGSTOP");
    expect((await worker.end("SIGTERM")).exit).toBe(0);
  });

  test("a password that Redis repeats is not printed", async () => {
    const { port } = await startRedis({ more: ["--rename-command", "AUTH", "", "--rename-command", "HELLO", ""] });
    const outcome = await runWorker(`redis://:${PASSWORD}@127.0.0.1:${port}`).catch(String);
    expect(outcome).toMatch(/cannot reach Redis at .*: ERR unknown command .auth.$/);
  });
});

describe.skipIf(isMissing("redis-server") || isMissing("openssl"))("with TLS", () => {
  function makeCertificate() {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost".split(" ");
    execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
    return { key, cert };
  }

  test("a URL in capitals, after a space, works once the certificate is trusted", async () => {
    const { key, cert } = makeCertificate();
    const port = String(await freePort());
    const more = ["--tls-port", port, "--tls-key-file", key, "--tls-cert-file", cert, "--tls-auth-clients", "no"];
    startWorker((await startRedis({ password: PASSWORD, more })).url);
    const queue = ` REDISS://:${PASSWORD}@localhost:${port}?family=4`;
    await expect(countAsync(MODEL, { queue })).rejects.toThrow(/at rediss:\/\/localhost:\d+: self.signed certificate/);
    vi.stubEnv("NODE_EXTRA_CA_CERTS", cert);
    const run = watch(["count", ...queens(6), "--queue", queue]);
    vi.unstubAllEnvs();
    expect(await run.outcome).toMatchObject({ exit: 0, out: "4\n" });
  });

  test("the server is told the name that was asked for", async () => {
    const { key, cert } = makeCertificate();
    const names: string[] = [];
    const SNICallback = (name, done) => done(null, void names.push(name));
    const port = await freePort();
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert), SNICallback });
    onTestFinished(() => void server.close());
    server.listen(port, "127.0.0.1");
    await expect(runWorker(`rediss://localhost:${port}?family=4`)).rejects.toThrow("certificate");
    expect(names).toEqual(["localhost"]);
  });
});
