// `npm run bench:minizinc -- CHECKOUT...`: runs the public instances of instances.csv that the checkouts hold, on
// unriddle and on each peer. A claim that contradicts the best known result, or a failed run, makes the exit code 1.

import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import Papa from "papaparse";
import { benchPath } from "../measure.mjs";
import { readSolver, solveWith } from "./solver.mjs";

program
  .argument("<checkouts...>", "work trees of minizinc.github.io, minizinc-benchmarks or libminizinc")
  .option("--peer <file.msc...>", "other solvers", [])
  .option("--only <pattern>", "the instances whose names match", "")
  .option("--seconds <limit>", "for each run", Number, 10)
  .option("--threads <count>", "for each solver that can use several", Number, 1)
  .parse();
const options = program.opts();
if (!(options.seconds > 0 && options.threads >= 1)) program.error("--seconds and --threads need positive numbers");

function findInstances() {
  const { data: rows } = Papa.parse(readFileSync(benchPath("minizinc/instances.csv"), "utf8").trim(), { header: true });
  return rows.flatMap(({ model, data, best, ...instance }) => {
    const checkout = program.args.find((folder) => existsSync(join(folder, model)));
    if (!checkout || !new RegExp(options.only).test(instance.name)) return [];
    const files = [model, data].filter(Boolean).map((file) => join(checkout, file));
    return { ...instance, best: best === "" ? undefined : Number(best), files };
  });
}

/** By how much an answer is worse than the best known; negative if it is better. */
function shortfall({ goal, best }, { objective }) {
  return goal === "maximize" ? best - objective : objective - best;
}

function contradicts(instance, result) {
  const { goal, best } = instance;
  if (goal === "refute") return result.count > 0;
  if (!result.isFinished) return false;
  return goal === "count" ? result.count !== best : result.count === 0 || shortfall(instance, result) > 0;
}

function isAnswered({ isFinished, count }) {
  return isFinished || count > 0;
}

/** No answer counts as 1. */
function gapOf(instance, result) {
  if (!isAnswered(result)) return 1;
  const short = shortfall(instance, result);
  return short > 0 ? Math.min(short / Math.max(Math.abs(instance.best), Math.abs(result.objective)), 1) : 0;
}

function describe({ isFinished, seconds, objective, count }) {
  if (isFinished) return `${seconds.toFixed(2)} s`;
  if (objective !== undefined) return `at ${objective}`;
  return count > 0 ? `${count} found` : "nothing";
}

function attempt(solver, instance, scratch) {
  try {
    const result = solveWith(solver, instance, options, scratch);
    if (contradicts(instance, result)) throw new Error("its answer contradicts the best known result");
    return result;
  } catch (error) {
    console.error(`${instance.name}, ${solver.name}: FAILED: ${error.message}`);
    process.exitCode = 1;
    return { isFinished: false, count: 0 };
  }
}

function printRow(name, cells) {
  console.log(name.padEnd(36) + cells.map((cell) => cell.padStart(16)).join(""));
}

function mean(numbers) {
  return numbers.reduce((total, number) => total + number, 0) / numbers.length;
}

function printTotals(instances, resultsBySolver) {
  const logTime = ({ isFinished, seconds }) => Math.log(isFinished ? seconds : options.seconds);
  const totals = {
    Finished: (results) => String(results.filter(({ isFinished }) => isFinished).length),
    Answered: (results) => String(results.filter(isAnswered).length),
    "Mean gap": (results) => `${(100 * mean(results.map((result, row) => gapOf(instances[row], result)))).toFixed(1)}%`,
    "Geometric mean of the times": (results) => `${Math.exp(mean(results.map(logTime))).toFixed(2)} s`,
  };
  for (const [title, total] of Object.entries(totals)) printRow(title, resultsBySolver.map(total));
}

const found = findInstances();
if (found.length === 0) program.error("these checkouts hold no such instance; see bench/minizinc/instances.csv");
const solvers = [benchPath("../minizinc/unriddle.msc"), ...options.peer].map(readSolver);
const scratch = mkdtempSync(join(tmpdir(), "unriddle-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

for (const suite of new Set(found.map((instance) => instance.suite))) {
  const instances = found.filter((instance) => instance.suite === suite);
  printRow(
    `${suite}: ${instances.length} instances`,
    solvers.map(({ name }) => name),
  );
  const rows = instances.map((instance) => {
    const results = solvers.map((solver) => attempt(solver, instance, scratch));
    printRow(instance.name, results.map(describe));
    return results;
  });
  printTotals(
    instances,
    solvers.map((_, column) => rows.map((results) => results[column])),
  );
}
