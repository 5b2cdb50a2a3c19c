// Coordinators and workers as processes, on a real Redis.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { freePort } from "../../bench/parallel/redis.mjs";
import { parse, solutions } from "../../src/index.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { countAsync, runWorker, solutionsAsync, solveAsync } from "../../src/parallel/index.js";
import { packageVersion } from "../../src/parallel/installation.js";
import { LEDGERS, QUESTIONS, runIdOf } from "../../src/parallel/queue/protocol.js";
import { QueueRunner } from "../../src/parallel/queue/runner.js";
import { jsonLines, unriddle } from "../cli/executable.js";
import { isMissing } from "../cli/programs.js";
import { LONG, LONG_COUNT, queens, until, watch } from "./helpers.js";
import { startRedis } from "./redis.js";

type Server = Awaited<ReturnType<typeof startRedis>>;

const PASSWORD = "hunter2-secret";

const startWorker = ({ url }: Server) => watch(["worker", "--queue", url, "--threads", "1"]);

async function settledCount({ client }: Server): Promise<number> {
  const [ledger] = await client.hvals(LEDGERS);
  return ledger ? Number(JSON.parse(ledger).count) : 0;
}

/** What BullMQ keeps for as long as a worker is connected. */
const WORKER_KEY = "unriddle:{jobs}:meta";

async function keysOfRuns(server: Server): Promise<string[]> {
  return (await lastingKeys(server)).filter((key) => key !== WORKER_KEY);
}

/** The keys that do not expire by themselves. */
async function lastingKeys({ client }: Server): Promise<string[]> {
  const keys = await client.keys("*");
  const lives = await Promise.all(keys.map((key) => client.pttl(key)));
  return keys.filter((_, index) => lives[index] === -1);
}

describe.skipIf(isMissing("redis-server"))("on a queue", () => {
  test("the library counts, lists and solves, and leaves no keys", async () => {
    const server = await startRedis();
    const controller = new AbortController();
    const worker = runWorker(server.url, { threads: 2, signal: controller.signal });
    const options = { queue: server.url };
    const model = parse(readFileSync("examples/queens.riddle"));
    const ruler = parse(readFileSync("examples/golomb.riddle"), { params: { n: 7 } });

    const [counted, best] = await Promise.all([countAsync(model, options), solveAsync(ruler, options)]);
    expect(counted).toMatchObject({ status: "complete", count: 92n });
    expect(best).toMatchObject({ status: "optimal", objective: 25 });
    const ranked = parse("var x, y, z in 0..9\nprefer x + y == 12\nminimize x");
    const hint = { x: 9, y: 0, z: 0 };
    expect(await solveAsync(ranked, { ...options, hint })).toMatchObject({ objectives: [0, 3], bound: 0, broken: [] });
    expect(await countAsync(ranked, { ...options, allOptimal: true })).toMatchObject({
      status: "complete",
      count: 10n,
    });
    const expected = Array.from(solutions(model), (found) => JSON.stringify(found)).sort();
    const listed: string[] = [];
    for await (const found of solutionsAsync(model, options)) listed.push(JSON.stringify(found));
    expect(listed.sort()).toEqual(expected);
    expect(expected).toContain(JSON.stringify((await solveAsync(model, options)).solution));
    expect((await solveAsync(parse("var x, y in 1..2\nrequire x + y == 5"), options)).status).toBe("unsatisfiable");
    await expect(solveAsync(parse("var x in 1.."), options)).rejects.toThrow("a range with no end");
    await expect(solveAsync(model, { ...options, engine: "components" })).rejects.toThrow("engine declines");
    expect(await keysOfRuns(server)).toEqual([]);
    await until(() => server.client.exists(WORKER_KEY));
    controller.abort();
    await worker;
    expect(await lastingKeys(server)).toEqual([]);
  });

  test("cases of a symmetry that differ only in their comparisons are different jobs", async () => {
    const server = await startRedis();
    const controller = new AbortController();
    const worker = runWorker(server.url, { threads: 1, signal: controller.signal });
    const { problem } = finish(compile(parse("var a, b in 1..9\nrequire a + b <= 10")));
    const question = { problem, goal: "count", engine: "auto", seed: 0, limit: Infinity } as const;
    const runner = await QueueRunner.open(server.url, question, { hasLeft: () => false, wake() {}, notice() {} });
    const reports = (["less", "equal"] as const).map((kind) =>
      runner.run({ ranges: [], relations: [[0, kind, 1]], budget: 1e9, isLarge: false }),
    );
    expect(await Promise.all(reports)).toMatchObject([{ count: "20" }, { count: "5" }]);
    await runner.close(false);
    controller.abort();
    await worker;
  });

  test("a lack of workers is said; they may come late, be killed in mid-job, and leave", async () => {
    const server = await startRedis({ password: PASSWORD });
    const run = watch([...LONG, "--queue", server.url]);
    await run.says("no worker is connected");
    const isBusy = async () => (await server.queue.getActive()).some((job) => job?.data.job.ranges.length > 0);
    const killed = startWorker(server);
    await until(isBusy);
    await killed.end("SIGKILL");
    const leaving = startWorker(server);
    await until(async () => (await server.queue.getActiveCount()) === 2);
    const left = await leaving.end("SIGTERM");
    startWorker(server);

    const outcome = await run.outcome;
    expect([outcome.exit, outcome.out, left.exit]).toEqual([0, LONG_COUNT, 0]);
    expect(outcome.err + left.err).not.toContain(PASSWORD);
    expect(await keysOfRuns(server)).toEqual([]);
  });

  test("a job that is delivered twice counts once, and a restarted coordinator carries on", async () => {
    const server = await startRedis();
    const { queue, url } = server;
    startWorker(server);
    const first = watch([...LONG, "--queue", url]);
    const job = await until(async () => (await queue.getActive()).find((job) => job?.data.job.ranges.length > 0));
    await until(async () => (await settledCount(server)) > 0 && !(await queue.getJob(job.id)));
    await first.end("SIGKILL");
    await queue.add(job.name, job.data, { jobId: job.id, lifo: true });
    await until(() => queue.getJobState(job.id).then((state) => state === "completed"));

    const { out, err } = await watch([...LONG, "--queue", url]).outcome;
    expect([out, err]).toEqual([LONG_COUNT, expect.stringMatching(/resuming from the state in redis:.* done/)]);
    expect(await keysOfRuns(server)).toEqual([]);
  });

  test.each([
    ["with persistence", true],
    ["that forgets everything", false],
  ])("the count is exact after a restart of a Redis %s", async (_, isPersistent) => {
    const server = await startRedis({ isPersistent });
    startWorker(server);
    const run = watch([...LONG, "--queue", server.url]);
    await until(async () => (await settledCount(server)) > 0);
    await server.kill();
    await run.says("lost Redis");
    await server.start();
    expect(await run.outcome).toMatchObject({ exit: 0, out: LONG_COUNT, err: expect.stringContaining("is back") });
  });

  test("the state that 0.1.0 left is carried on from", async () => {
    const { client, url } = await startRedis();
    const record = readFileSync(new URL("fixtures/queens-15.checkpoint", import.meta.url), "utf8");
    await client.hset("unriddle:ledgers", "5e4eaeadd8db46244712cd455b443723", record);
    const run = watch([...LONG, "--queue", url]);
    await run.says("73.3% done");
    expect((await run.end("SIGINT")).out).toBe("at least 1831715\n");
    expect((await client.hvals(LEDGERS)).map((text) => JSON.parse(text))).toMatchObject([{ version: 2 }]);
  });

  test("a worker refuses a job of another version, and the run is then not complete", async () => {
    const server = await startRedis();
    const run = watch(["count", ...queens(8), "--queue", server.url, "--json"]);
    const job = await until(async () => (await server.queue.getWaiting())[0]);
    await job.updateData({ ...job.data, version: "0.0.1" });
    await startWorker(server).says("refused a job");
    const { exit, out } = await run.outcome;
    const reason = expect.stringMatching(/a worker refused it: it is for unriddle "0.0.1"/);
    expect([exit, jsonLines(out)]).toMatchObject([3, [{ status: "stopped", count: "0", reason }]]);
  });

  test("a worker fails a malformed question or job, and goes on", async () => {
    const server = await startRedis();
    const { client, queue } = server;
    const sound = {
      goal: "count",
      engine: "loops",
      seed: 0,
      limit: null,
      domains: [[1, 3]],
      constraints: [],
      shown: [0],
    };
    const nodes = [{ kind: "variable", operands: [] }];
    const order = async (question: object, ranges: unknown) => {
      const text = JSON.stringify(question);
      await client.hset(QUESTIONS, runIdOf(text), text);
      const data = { version: packageVersion(), run: runIdOf(text), job: { ranges, budget: 1e6, isLarge: false } };
      const { id } = await queue.add("search", data);
      return until(() => queue.getJob(id).then((job) => job.finishedOn && job));
    };
    startWorker(server);
    const forged = [...nodes, { kind: "constant", operands: [], value: "1 + 1" }];
    expect((await order({ ...sound, nodes: forged }, [])).failedReason).toMatch("malformed, in its node 1");
    expect((await order({ ...sound, nodes }, [[0, ["1", "2"]]])).failedReason).toBe("the job is malformed");
    expect((await order({ ...sound, nodes }, [[0, [1, 2]]])).returnvalue.count).toBe("2");
  });

  test("Ctrl-C ends a coordinator and a worker even while Redis is away", async () => {
    const server = await startRedis();
    const processes = [startWorker(server), watch(["count", ...queens(20), "--queue", server.url])];
    await until(() => server.queue.getActiveCount());
    await server.kill();
    await Promise.all(processes.map((process) => process.says("lost Redis")));
    const outcomes = await Promise.all(processes.map((process) => process.end("SIGINT")));
    expect(outcomes).toMatchObject([{ exit: 0 }, { exit: 130, out: expect.stringMatching(/^at least/) }]);
  });

  test("a wrong password is said, and not printed", async () => {
    const { url } = await startRedis({ password: "another" });
    const { exit, err } = await watch(["worker", "--queue", url.replace("another", PASSWORD)]).outcome;
    expect([exit, err]).toEqual([2, expect.stringMatching(/^error: cannot reach Redis at .*WRONGPASS/)]);
    expect(err).not.toContain(PASSWORD);
  });
});

test("an unreachable Redis or a faulty URL is an error that shows no password", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const url = `redis://user:${PASSWORD}@${address}`;
  for (const [args, message] of [
    [[...LONG, "--queue", url], `cannot reach Redis at redis://${address}: connection refused`],
    [["worker", "--queue", `redis://${address}?password=${PASSWORD}`], "cannot reach Redis"],
    [["worker", "--queue", `redis://user:${PASSWORD}/1@${address}`], "must be a URL"],
    [["worker", "--queue", `${PASSWORD}@${address}`], "must be a URL"],
    [[...LONG, "--queue", url, "--threads", "2"], "cannot be used with"],
    [[...LONG, `--queu=${url}`], "unknown option"],
    [["count", url], "cannot read"],
  ] as const) {
    const { exit, out, err } = unriddle(args);
    expect([exit, out, err]).toEqual([2, "", expect.stringContaining(message)]);
    expect(err).not.toContain(PASSWORD);
  }
});
