// A FlatZinc solver, as its .msc file describes it, run on one instance.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { run } from "../measure.mjs";

/** A solver that overruns its limit by this much is killed. */
const GRACE_SECONDS = 2;
const SOLUTION_END = "----------\n";

export function readSolver(path) {
  const { executable, stdFlags = [] } = JSON.parse(readFileSync(path, "utf8"));
  return {
    name: basename(path, ".msc"),
    path: resolve(path),
    // A bare name is looked up on the PATH.
    executable: basename(executable) === executable ? executable : resolve(dirname(path), executable),
    stdFlags,
  };
}

function compile(solver, files, scratch) {
  const [flat, output] = [join(scratch, "model.fzn"), join(scratch, "model.ozn")];
  const format = ["--output-mode", "json", "--output-objective"];
  run(["minizinc", "--solver", solver.path, "--compile", ...format, "--fzn", flat, "--ozn", output, ...files]);
  // The library of gecode.msc has to call Gecode's own constraints by other names than MiniZinc's.
  writeFileSync(flat, readFileSync(flat, "latin1").replace(/^(predicate|constraint) native_/gm, "$1 "), "latin1");
  return { flat, output };
}

function flagsFor({ stdFlags }, goal, { seconds, threads }) {
  const wanted = [["-f"], ["-t", String(Math.ceil(1000 * seconds))], ["-p", String(threads)]];
  if (goal === "count") wanted.push(["-a"]);
  else if (goal.endsWith("imize")) wanted.push([stdFlags.includes("-i") ? "-i" : "-a"]);
  return wanted.filter(([flag]) => stdFlags.includes(flag)).flat();
}

/** Compiles an instance for the solver, and times the solver alone by the clock. */
export function solveWith(solver, { goal, files }, limits, scratch) {
  const { flat, output } = compile(solver, files, scratch);
  const began = performance.now();
  const { stdout, stderr, status, error } = spawnSync(solver.executable, [...flagsFor(solver, goal, limits), flat], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    timeout: Math.ceil(1000 * (limits.seconds + GRACE_SECONDS)),
    killSignal: "SIGKILL",
  });
  const seconds = (performance.now() - began) / 1000;
  if (error?.code !== "ETIMEDOUT" && status !== 0) throw new Error(error?.message ?? stderr.trim());

  const solutions = stdout.split(SOLUTION_END);
  const isComplete = /^(==========|=====UNSATISFIABLE=====)$/m.test(solutions.pop());
  const count = solutions.length;
  const isFinished = isComplete || (goal === "satisfy" && count > 0);
  if (count === 0 || !goal.endsWith("imize")) return { seconds, isFinished, count };
  const printed = run(["minizinc", "--ozn-file", output], { input: solutions.at(-1) + SOLUTION_END }).stdout;
  return { seconds, isFinished, count, objective: Number(printed.match(/"_objective" *: *(-?\d+)/)[1]) };
}
