// `npm run bench [-- PATTERN]`: times the cases whose names match beside their peers, and checks every answer.
// A wrong answer or a failed run makes the exit code 1. A missed target is only marked, since times vary by machine.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { CASES, ENGINE_RACE, LONG_SEARCHES, SLOW_PIPE } from "./cases.mjs";
import { CONFIGURATOR } from "./configurator.mjs";
import { PEERS, unriddle, unriddleArguments } from "./contenders.mjs";
import { GROWTH } from "./growth.mjs";
import { isInstalled, medianRun, peakMemory, target, throughSlowPipe } from "./measure.mjs";
import { PARALLEL } from "./parallel/cases.mjs";
import { QUALITY } from "./quality/cases.mjs";
import { LOOSE } from "./squares/loose.mjs";
import { SETTING } from "./squares/setting.mjs";

/** No case should come near this, but one that does must not hold up the others. */
const MOST_SECONDS = 120;
/** A named engine is stopped at this many times the time of `auto`, or of the best engine before it. */
const CUT_OFF = 3;

const scratch = mkdtempSync(join(tmpdir(), "unriddle-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function printRow(name, answer, ours, peer = "", theirs = "", verdict = "") {
  const left = `${name.padEnd(33)}${answer.toLocaleString("en").padStart(11)}${ours.padStart(10)}`;
  console.log(`${left}   ${peer.padEnd(11)}${theirs.padStart(9)}   ${verdict}`.trimEnd());
}

function inSeconds(seconds) {
  return `${seconds.toFixed(3)} s`;
}

function checkNumber(title, what, found, wanted) {
  if (found !== wanted) throw new Error(`${title} gave the ${what} ${found}, but it is ${wanted}`);
}

function time(contender, problem) {
  const { title } = contender;
  return medianRun(contender.prepare(problem, scratch), ({ isStopped, count, objective, solution }) => {
    if (isStopped) return;
    if ("count" in problem) checkNumber(title, "count", count, problem.count);
    else if ("optimum" in problem) checkNumber(title, "optimum", objective, problem.optimum);
    // A peer prints no solution, only how many it found.
    else if (count !== 1 && !(solution && problem.isSolution(solution)))
      throw new Error(`${title} gave no right solution`);
  });
}

function compare(ours, theirs, { within, faster }) {
  if (faster) return `${(theirs / ours).toFixed(1)}× faster ${target(`${faster}×`, ours * faster <= theirs)}`;
  return `${(ours / theirs).toFixed(2)}× its time ${within ? target(`${within}×`, ours <= theirs * within) : ""}`;
}

function describeStop({ objective }) {
  return objective === undefined ? "stopped unfinished" : `stopped at a best of ${objective}`;
}

function perSecond({ count, seconds }) {
  return `${Math.round(count / seconds).toLocaleString("en")} puzzles a second`;
}

function racePeer(peer, goal, problem, ours) {
  const missing = peer.needs.find((program) => !isInstalled(program));
  if (missing) return [peer.title, "", `skipped: ${missing} is not installed`];
  const theirs = time(peer, problem);
  const verdict = theirs.isStopped ? describeStop(theirs) : compare(ours.seconds, theirs.seconds, goal);
  return [peer.title, inSeconds(theirs.seconds), problem.isSudoku ? `${perSecond(theirs)}; ${verdict}` : verdict];
}

/** Undefined if the engine declines the case or is cut off. */
function timeEngine(engine, problem, limit) {
  try {
    const { isStopped, seconds } = time(unriddle(["--engine", engine, "--time-limit", String(limit)]), problem);
    return isStopped ? undefined : seconds;
  } catch (error) {
    if (error.message.includes("engine declines")) return undefined;
    throw error;
  }
}

function raceEngines(problem, ours) {
  const { engines, within } = ENGINE_RACE;
  let best = { seconds: Infinity };
  for (const engine of engines) {
    const seconds = timeEngine(engine, problem, CUT_OFF * Math.min(ours.seconds, best.seconds));
    if (seconds < best.seconds) best = { engine, seconds };
  }
  if (!best.engine) return ["", "", `no named engine is within ${CUT_OFF}× of auto`];
  const verdict = `auto takes ${compare(ours.seconds, best.seconds, { within })}`;
  return [best.engine, inSeconds(best.seconds), verdict];
}

function race(problem) {
  const { name, count, optimum, mostSeconds } = problem;
  const ours = time(unriddle(["--time-limit", String(MOST_SECONDS)]), problem);
  if (ours.isStopped) throw new Error(`after ${MOST_SECONDS} s, ${describeStop(ours)}`);
  let lead = [name, count ?? (optimum === undefined ? "found" : `best ${optimum}`), inSeconds(ours.seconds)];
  const report = (row) => {
    printRow(...lead, ...row);
    lead = ["", "", ""];
  };
  if (mostSeconds) report(["", "", target(`${mostSeconds} s`, ours.seconds <= mostSeconds)]);
  if (problem.isSudoku) report(["", "", perSecond(ours)]);
  for (const [key, goal] of Object.entries(problem.peers)) report(racePeer(PEERS[key], goal, problem, ours));
  if (ours.seconds > ENGINE_RACE.leastSeconds) report(raceEngines(problem, ours));
}

function printMemory({ name, mostMegabytes }, answer, megabytes) {
  const verdict = target(`${mostMegabytes} MB`, megabytes < mostMegabytes);
  printRow(name, answer, `${Math.round(megabytes)} MB`, "", "", verdict);
}

async function watchSlowPipe(problem) {
  const { lines, megabytes } = await throughSlowPipe([...unriddleArguments("solve", problem), "--all"]);
  checkNumber("unriddle", "count", lines, problem.count);
  printMemory(problem, lines, megabytes);
}

function watchLongSearch(problem) {
  const flags = ["--engine", problem.engine, "--time-limit", String(problem.seconds)];
  printMemory(problem, "", peakMemory([...unriddleArguments("solve", problem), ...flags]));
}

function measureSetting({ name, measure, mostSeconds }) {
  const { answer, seconds } = measure();
  if (seconds === undefined) printRow(name, answer, "");
  else printRow(name, answer, inSeconds(seconds), "", "", target(`${mostSeconds} s`, seconds <= mostSeconds));
}

async function printRows({ rows }) {
  const inUnits = (seconds) => (seconds < 1 ? `${(1000 * seconds).toFixed(2)} ms` : inSeconds(seconds));
  for await (const [name, answer, seconds, remark] of rows(scratch)) {
    printRow(name, answer, seconds === undefined ? "" : inUnits(seconds), "", "", remark);
  }
}

function choose(pattern) {
  const everything = [
    ...CASES,
    ...QUALITY,
    CONFIGURATOR,
    ...PARALLEL,
    ...GROWTH,
    LOOSE,
    ...SETTING,
    SLOW_PIPE,
    ...LONG_SEARCHES,
  ];
  try {
    const chosen = everything.filter(({ name }) => new RegExp(pattern, "i").test(name));
    if (chosen.length > 0) return chosen;
    console.error(`No case matches "${pattern}". There are:\n${everything.map(({ name }) => `  ${name}`).join("\n")}`);
  } catch (error) {
    console.error(error.message);
  }
  process.exit(2);
}

const chosen = choose(process.argv.slice(2).join(" "));
console.log(`CPU time of the whole process. Node ${process.versions.node}, ${cpus()[0]?.model ?? process.arch}.\n`);
printRow("Case", "Answer", "unriddle", "Peer", "Its time");
for (const problem of chosen) {
  try {
    if (problem === SLOW_PIPE) await watchSlowPipe(problem);
    else if (LONG_SEARCHES.includes(problem)) watchLongSearch(problem);
    else if (SETTING.includes(problem)) measureSetting(problem);
    else if (problem.rows) await printRows(problem);
    else race(problem);
  } catch (error) {
    console.log(`${problem.name}: FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
