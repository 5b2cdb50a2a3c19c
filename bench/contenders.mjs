// The programs that are timed. `prepare` does the untimed work for a case and gives the command to time, with the way
// to read the count from its output. `needs` lists the programs that must be installed.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../scripts/project.mjs";
import { benchPath, run } from "./measure.mjs";

/** Node's arguments for asking `question` about a case. */
export function unriddleArguments(question, { model, params }) {
  const settings = Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  return [executable, question, benchPath(`models/${model}.riddle`), ...settings];
}

export const UNRIDDLE = {
  title: "unriddle",
  prepare: (problem) => ({ command: [process.execPath, ...unriddleArguments("count", problem)], countIn: Number }),
};

export const PEERS = {
  c: {
    title: "C, gcc -O2",
    needs: ["gcc"],
    prepare({ model, params }, scratch) {
      const program = join(scratch, model);
      run(["gcc", "-O2", "-o", program, benchPath(`c/${model}.c`), "-lm"]);
      return { command: [program, ...Object.values(params).map(String)], countIn: Number };
    },
  },

  // Gecode is not charged for MiniZinc's compiling, nor for printing: the model shows no variable, and its system time,
  // which goes on writing a separator after each solution, is left out.
  gecode: {
    title: "Gecode",
    needs: ["minizinc", "fzn-gecode"],
    prepare({ model, params }, scratch) {
      const [flat, output] = [join(scratch, "model.fzn"), join(scratch, "gecode.txt")];
      const data = Object.entries(params).flatMap(([name, value]) => ["-D", `${name}=${value};`]);
      const compile = ["--solver", benchPath("minizinc/gecode.msc"), "--compile", "--no-output-ozn", "--fzn", flat];
      run(["minizinc", ...compile, ...data, benchPath(`models/${model}.mzn`)]);
      const native = readFileSync(flat, "utf8").replace(/^(predicate|constraint) native_/gm, "$1 ");
      writeFileSync(flat, native.replace(/:: ?output_(var|array\([^)]*\))/g, ""));
      return {
        command: ["fzn-gecode", "-a", "-s", "-o", output, flat],
        countIn: () => Number(/mzn-stat: solutions=(\d+)/.exec(readFileSync(output, "latin1"))?.[1]),
        isSystemTimeFree: true,
      };
    },
  },

  node: { title: "node -e 0", needs: [], prepare: () => ({ command: [process.execPath, "-e", "0"] }) },
};
