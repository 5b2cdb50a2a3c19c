// `node solve.mjs [--fresh] [--engine NAME] [--time-limit SECONDS]`: solves each puzzle through the library, proves that
// its solution is the only one, and prints a last line like that of `unriddle count --json`. The puzzles are assumptions
// to one `Solver`; with `--fresh`, each is a new model.
import { parseArgs } from "node:util";
import { allDifferent, Model, Solver, solutions } from "../../dist/index.js";
import { readPuzzles, UNITS } from "./grid.mjs";

const { values: flags } = parseArgs({
  options: { fresh: { type: "boolean" }, engine: { type: "string" }, "time-limit": { type: "string" } },
});
const deadline = performance.now() + 1000 * Number(flags["time-limit"] ?? Infinity);

function modelOf(puzzle) {
  const model = new Model();
  const cells = puzzle.map((digit, cell) => model.int(`cell${cell}`, digit === 0 ? { min: 1, max: 9 } : [digit]));
  for (const unit of UNITS) model.require(allDifferent(unit.map((cell) => cells[cell])));
  return { model, cells };
}

function listAfresh(puzzle, options) {
  const { model, cells } = modelOf(puzzle);
  return solutions(model, { ...options, show: cells });
}

function listerOnOneSolver() {
  const { model, cells } = modelOf(Array(81).fill(0));
  const solver = new Solver(model);
  return (puzzle, options) => {
    const assume = [];
    for (const [cell, digit] of puzzle.entries()) if (digit > 0) assume.push(cells[cell].equals(digit));
    return solver.solutions({ ...options, show: cells, assume });
  };
}

function solveAll(list) {
  let count = 0;
  for (const puzzle of readPuzzles()) {
    const timeLimit = Math.max(0, deadline - performance.now()) / 1000;
    const listing = list(puzzle, { limit: 2, engine: flags.engine, timeLimit });
    const [grid] = [...listing];
    if (listing.status === "stopped") return { status: "stopped", count };
    const isRight = (unit) => unit.reduce((digits, cell) => digits | (1 << grid[cell]), 0) === 0b1111111110;
    const keepsClues = puzzle.every((digit, cell) => digit === 0 || digit === grid[cell]);
    if (listing.status === "complete" && keepsClues && UNITS.every(isRight)) count++;
  }
  return { status: "complete", count };
}

console.log(JSON.stringify(solveAll(flags.fresh ? listAfresh : listerOnOneSolver())));
