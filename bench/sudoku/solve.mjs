// `node solve.mjs [--engine NAME] [--time-limit SECONDS]`: models and solves each puzzle through the library, proves
// that its solution is the only one, and prints a last line like that of `unriddle count --json`.
import { parseArgs } from "node:util";
import { allDifferent, Model, solutions } from "../../dist/index.js";
import { readPuzzles, UNITS } from "./grid.mjs";

const { values: flags } = parseArgs({ options: { engine: { type: "string" }, "time-limit": { type: "string" } } });
const deadline = performance.now() + 1000 * Number(flags["time-limit"] ?? Infinity);

function solveAll() {
  let count = 0;
  for (const puzzle of readPuzzles()) {
    const model = new Model();
    const cells = puzzle.map((digit, cell) => model.int(`cell${cell}`, digit === 0 ? { min: 1, max: 9 } : [digit]));
    for (const unit of UNITS) model.require(allDifferent(unit.map((cell) => cells[cell])));
    const timeLimit = Math.max(0, deadline - performance.now()) / 1000;
    const listing = solutions(model, { show: cells, limit: 2, engine: flags.engine, timeLimit });
    const [grid] = [...listing];
    if (listing.status === "stopped") return { status: "stopped", count };
    const isRight = (unit) => new Set(unit.map((cell) => grid[cell])).size === 9;
    if (listing.status === "complete" && UNITS.every(isRight)) count++;
  }
  return { status: "complete", count };
}

console.log(JSON.stringify(solveAll()));
