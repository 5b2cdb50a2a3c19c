// The cases on several threads and on a queue. Each gives its rows: a name, an answer, a time and a remark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { executable, manifest } from "../../scripts/project.mjs";
import { unriddleArguments } from "../contenders.mjs";
import { benchPath, isInstalled, run, target } from "../measure.mjs";
import { freePort, launchRedis } from "./redis.mjs";

const QUEENS = { model: "queens", params: { n: 17 }, count: 95_815_104 };
const LEAST_SPEED_UP = 1.7;
const MOST_QUEUE_RATIO = 1.25;
const NO_REDIS = "skipped: redis-server is not installed";

/** Calls `use` with the URL of a Redis that has so many workers, of one thread each. */
async function withQueue(workers, scratch, use) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const processes = [await launchRedis(port, scratch)];
  try {
    for (let started = 0; started < workers; started++) {
      processes.push(spawn(process.execPath, [executable, "worker", "--queue", url, "--threads", "1"]));
      await once(processes.at(-1).stderr, "data");
    }
    return use(url);
  } finally {
    for (const child of processes) child.kill("SIGKILL");
  }
}

function timeQueens(...flags) {
  const began = performance.now();
  const { stdout } = run([process.execPath, ...unriddleArguments("count", QUEENS, flags)]);
  if (Number(stdout) !== QUEENS.count) throw new Error(`the count is ${QUEENS.count}, but ${flags} gave ${stdout}`);
  return (performance.now() - began) / 1000;
}

async function* scaleQueens(scratch) {
  const [one, two] = [timeQueens("--threads", "1"), timeQueens("--threads", "2")];
  yield ["17 queens: one thread", QUEENS.count, one, "time by the clock, here and in the next two"];
  const speedUp = `${(one / two).toFixed(2)}× faster ${target(`${LEAST_SPEED_UP}×`, one / two >= LEAST_SPEED_UP)}`;
  yield ["17 queens: two threads", QUEENS.count, two, speedUp];
  const name = "17 queens: two workers";
  if (!isInstalled("redis-server")) return yield [name, "", undefined, NO_REDIS];
  const queued = await withQueue(2, scratch, (url) => timeQueens("--queue", url));
  const verdict = target(`${MOST_QUEUE_RATIO}×`, queued / two <= MOST_QUEUE_RATIO);
  yield [name, QUEENS.count, queued, `${(queued / two).toFixed(2)}× the time of two threads ${verdict}`];
}

/** Jobs are not among the package's exports, so the probe is bundled with the sources. */
function bundleProbe(scratch) {
  const [source, outfile] = [benchPath("parallel/probe.mjs"), join(scratch, "probe.mjs")];
  const define = {
    VERSION: JSON.stringify(manifest.version),
    "import.meta.url": JSON.stringify(pathToFileURL(source)),
  };
  buildSync({ entryPoints: [source], outfile, bundle: true, platform: "node", format: "esm", define });
  return (...args) => JSON.parse(run([process.execPath, outfile, ...args]).stdout);
}

async function* priceJobs(scratch) {
  const probe = bundleProbe(scratch);
  const { jobs, seconds } = probe();
  yield ["cost per job: its thread", `${jobs} jobs`, seconds, "presolve, planning and compiling, for 15 queens"];
  if (!isInstalled("redis-server")) return yield ["cost per job: the queue", "", undefined, NO_REDIS];
  const queued = await withQueue(1, scratch, probe);
  yield ["cost per job: the coordinator", `${queued.jobs} jobs`, queued.coordinator, ""];
  yield ["cost per job: Redis", `${queued.jobs} jobs`, queued.redis, ""];
}

export const PARALLEL = [
  { name: "17 queens: threads and workers", rows: scaleQueens },
  { name: "cost per job", rows: priceJobs },
];
