// `npm run bench [-- PATTERN]`: times the cases whose names match beside their peers, and checks every count.
// A wrong count or a failed run makes the exit code 1. A missed target is only marked, since times vary by machine.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { CASES, SLOW_PIPE } from "./cases.mjs";
import { PEERS, UNRIDDLE, unriddleArguments } from "./contenders.mjs";
import { cpuSeconds, isInstalled, throughSlowPipe } from "./measure.mjs";

const scratch = mkdtempSync(join(tmpdir(), "unriddle-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function printRow(name, count, ours, peer = "", theirs = "", verdict = "") {
  const left = `${name.padEnd(33)}${count.toLocaleString("en").padStart(11)}${ours.padStart(10)}`;
  console.log(`${left}   ${peer.padEnd(11)}${theirs.padStart(9)}   ${verdict}`.trimEnd());
}

function inSeconds(seconds) {
  return `${seconds.toFixed(3)} s`;
}

function checkCount(title, found, wanted) {
  if (found !== wanted) throw new Error(`${title} found ${found} solutions, but there are ${wanted}`);
}

function time(contender, problem) {
  const prepared = contender.prepare(problem, scratch);
  return cpuSeconds(prepared, (output) => {
    if (prepared.countIn) checkCount(contender.title, prepared.countIn(output), problem.count);
  });
}

function target(text, isMet) {
  return `(target ${text}: ${isMet ? "met" : "MISSED"})`;
}

function compare(ours, theirs, { within, faster }) {
  if (faster) return `${(theirs / ours).toFixed(1)}× faster ${target(`${faster}×`, ours * faster <= theirs)}`;
  return `${(ours / theirs).toFixed(2)}× its time ${within ? target(`${within}×`, ours <= theirs * within) : ""}`;
}

function race(problem) {
  const ours = time(UNRIDDLE, problem);
  for (const [key, goal] of Object.entries(problem.peers)) {
    const peer = PEERS[key];
    const row = [problem.name, problem.count, inSeconds(ours), peer.title];
    const missing = peer.needs.find((program) => !isInstalled(program));
    if (missing) printRow(...row, "", `skipped: ${missing} is not installed`);
    else {
      const theirs = time(peer, problem);
      printRow(...row, inSeconds(theirs), compare(ours, theirs, goal));
    }
  }
}

async function watchMemory(problem) {
  const { lines, megabytes } = await throughSlowPipe([...unriddleArguments("solve", problem), "--all"]);
  checkCount(UNRIDDLE.title, lines, problem.count);
  const verdict = target(`${problem.mostMegabytes} MB`, megabytes < problem.mostMegabytes);
  printRow(problem.name, lines, `${Math.round(megabytes)} MB`, "", "", verdict);
}

function choose(pattern) {
  const everything = [...CASES, SLOW_PIPE];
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
printRow("Case", "Solutions", "unriddle", "Peer", "Its time");
for (const problem of chosen) {
  try {
    await (problem === SLOW_PIPE ? watchMemory(problem) : race(problem));
  } catch (error) {
    console.log(`${problem.name}: FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
