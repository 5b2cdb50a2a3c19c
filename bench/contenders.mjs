// The programs that are timed. `prepare` does the untimed work for a case, and gives the command to time with `read`,
// which turns its output into an outcome: `isStopped`, and the `count`, the `objective` or the `solution` that it found.
// `needs` lists the programs that must be installed.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../scripts/project.mjs";
import { benchPath, run } from "./measure.mjs";
import { readPuzzles, UNITS } from "./sudoku/grid.mjs";

/** Gecode is stopped after this long, and its best so far is reported. */
const GECODE_SECONDS = 30;

/** Node's arguments for asking `question` about a case. The peers have one thread, so by default we do too. */
export function unriddleArguments(question, { model, params = {}, board }, where = ["--threads", "1"]) {
  if (board) return [executable, "squares", question, benchPath(`boards/${board}.txt`), ...where];
  const settings = Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  return [executable, question, benchPath(`models/${model}.riddle`), ...settings, ...where];
}

function readJsonLines(output) {
  const lines = output.trimEnd().split("\n");
  const { status, count, solution, objective } = Object.assign({}, ...lines.map((line) => JSON.parse(line)));
  return { isStopped: status === "stopped", count: Number(count), solution, objective };
}

/** `flags` are further arguments, such as an engine and a time limit. */
export function unriddle(flags = []) {
  return {
    title: "unriddle",
    prepare(problem) {
      const args = problem.isSudoku
        ? [benchPath("sudoku/solve.mjs"), ...(problem.isFresh ? ["--fresh"] : [])]
        : [...unriddleArguments("count" in problem ? "count" : "solve", problem), "--json"];
      return { command: [process.execPath, ...args, ...flags], read: readJsonLines };
    },
  };
}

function statisticsIn(text, name) {
  return Array.from(text.matchAll(new RegExp(`mzn-stat: ${name}=(\\S+)`, "g")), (match) => Number(match[1]));
}

function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

// Gecode is not charged for MiniZinc's compiling, nor for printing: the model shows no variable but one named
// `objective`, and its system time, which goes on writing a separator after each solution, is left out.
function gecodeOnModel(problem, scratch) {
  const [flat, output] = [join(scratch, "model.fzn"), join(scratch, "gecode.txt")];
  const data = Object.entries(problem.params ?? {}).flatMap(([name, value]) => ["-D", `${name}=${value};`]);
  const compile = ["--solver", benchPath("minizinc/gecode.msc"), "--compile", "--no-output-ozn", "--fzn", flat];
  run(["minizinc", ...compile, ...data, benchPath(`models/${problem.model}.mzn`)]);
  const native = readFileSync(flat, "utf8").replace(/^(predicate|constraint) native_/gm, "$1 ");
  writeFileSync(flat, native.replace(/:: ?output_(?<! objective\b.*)(var|array\([^)]*\))/g, ""));
  const wantsOne = "isSolution" in problem;
  const limit = "count" in problem ? [] : ["-time", String(1000 * GECODE_SECONDS)];
  return {
    command: ["fzn-gecode", ...(wantsOne ? [] : ["-a"]), ...limit, "-s", "-o", output, flat],
    read() {
      const text = readFileSync(output, "latin1");
      const [count] = statisticsIn(text, "solutions");
      const objective = text
        .match(/(?<=^objective = )\d+/gm)
        ?.map(Number)
        .at(-1);
      return { isStopped: wantsOne ? count === 0 : !text.includes("=========="), count, objective };
    },
    isSystemTimeFree: true,
  };
}

// Gecode needs a process for each puzzle, so it is charged only the times that it reports for reading and solving.
function gecodeOnSudokus(scratch) {
  const units = UNITS.map((unit) => `constraint all_different_int([${unit.map((cell) => `c${cell}`)}]) :: domain;`);
  const files = readPuzzles().map((puzzle, index) => {
    const cells = puzzle.map((digit, cell) => `var ${digit || 1}..${digit || 9}: c${cell} :: output_var;`);
    const path = join(scratch, `sudoku-${index}.fzn`);
    writeFileSync(path, [...cells, ...units, "solve satisfy;\n"].join("\n"));
    return path;
  });
  return {
    command: ["bash", "-c", 'for file; do fzn-gecode -n 2 -s "$file"; done', "bash", ...files],
    read: (output) => ({
      count: statisticsIn(output, "solutions").filter((count) => count === 1).length,
      seconds: total([...statisticsIn(output, "initTime"), ...statisticsIn(output, "solveTime")]),
    }),
  };
}

export const PEERS = {
  c: {
    title: "C, gcc -O2",
    needs: ["gcc"],
    prepare({ model, params }, scratch) {
      const program = join(scratch, model);
      run(["gcc", "-O2", "-o", program, benchPath(`c/${model}.c`), "-lm"]);
      return {
        command: [program, ...Object.values(params).map(String)],
        read: (output) => ({ count: Number(output) }),
      };
    },
  },

  gecode: {
    title: "Gecode",
    needs: ["minizinc", "fzn-gecode"],
    prepare: (problem, scratch) => (problem.isSudoku ? gecodeOnSudokus(scratch) : gecodeOnModel(problem, scratch)),
  },

  node: { title: "node -e 0", needs: [], prepare: () => ({ command: [process.execPath, "-e", "0"] }) },
};
