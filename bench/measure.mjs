// Running a program, and what it cost.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Short runs are repeated until they have taken this long together. */
const ENOUGH_SECONDS = 2;
const MOST_RUNS = 9;
const LINE_FEED = 10;
const EXIT_STOPPED = 3;

// NODE_EXTRA_CA_CERTS makes Node read certificates at every start, and some locales print times with a comma.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
const env = { ...inherited, LC_ALL: "C" };

export function benchPath(path) {
  return fileURLToPath(new URL(path, import.meta.url));
}

export function target(text, isMet) {
  return `(target ${text}: ${isMet ? "met" : "MISSED"})`;
}

export function isInstalled(program) {
  return spawnSync(program, ["--version"]).error === undefined;
}

/** Runs a command to its end or its time limit, and throws if it fails. */
export function run([program, ...args], options) {
  const result = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (result.status === 0 || result.status === EXIT_STOPPED) return result;
  throw new Error(result.error?.message ?? result.stderr.trim());
}

/**
 * The outcome of a contender's median run, with the CPU time of its whole process as `seconds`, unless it reports its
 * own. `check` sees the outcome of every run. Node cannot read a child's CPU time, so the shell does.
 */
export function medianRun({ command, read, isSystemTimeFree }, check) {
  const outcomes = [];
  for (let total = 0; total < ENOUGH_SECONDS && outcomes.length < MOST_RUNS && !outcomes.at(-1)?.isStopped; ) {
    const { stdout, stderr } = run(["bash", "-c", 'TIMEFORMAT="%3U %3S"; time "$@"', "bash", ...command]);
    const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
    outcomes.push({ seconds: isSystemTimeFree ? user : user + system, ...read?.(stdout) });
    if (read) check(outcomes.at(-1));
    total += user + system;
  }
  return outcomes.sort((left, right) => left.seconds - right.seconds)[outcomes.length >> 1];
}

function inMegabytes(kibibytes) {
  return (Number(kibibytes) * 1024) / 1e6;
}

/** Runs Node with `args`, and gives its peak memory in megabytes. */
export function peakMemory(args) {
  const command = [process.execPath, "--require", benchPath("peak-memory.cjs"), ...args];
  return inMegabytes(run(command, { stdio: ["ignore", "pipe", "pipe", "pipe"] }).output[3]);
}

/** Runs Node with `args`, reading its output slowly. Gives the lines that it printed and its peak memory. */
export async function throughSlowPipe(args) {
  const stdio = ["ignore", "pipe", "ignore", "pipe"];
  const child = spawn(process.execPath, ["--require", benchPath("peak-memory.cjs"), ...args], { env, stdio });
  const closed = once(child, "close");
  const report = child.stdio[3].toArray();
  let lines = 0;
  // A writer that ignored its reader would run far ahead during this first stall.
  await Promise.all([once(child.stdout, "readable"), sleep(2000)]);
  for await (const chunk of child.stdout) {
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, end + 1)) lines++;
    await sleep(1);
  }
  const [exit] = await closed;
  if (exit !== 0) throw new Error(`exit code ${exit}`);
  return { lines, megabytes: inMegabytes((await report).join("")) };
}
