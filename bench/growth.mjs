// How time and memory grow with the size of an easy model. Each case is solved at one size and at ten times that.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../scripts/project.mjs";
import { unriddleArguments } from "./contenders.mjs";
import { medianRun, peakMemory, target } from "./measure.mjs";

const MOST_GROWTH = 15;
const MOST_SECONDS = 10;
const MOST_MEGABYTES = 1000;
/** This many links make 5 MB of FlatZinc. */
const LINKS = 15_600;
const ROWS = 100_000;

function measure(args, isSolution) {
  const check = ({ solution }) => {
    if (!isSolution(solution)) throw new Error("unriddle gave no right solution");
  };
  const read = (output) => JSON.parse(output.split("\n")[0]);
  const { seconds } = medianRun({ command: [process.execPath, ...args, "--json"], read }, check);
  return { seconds, megabytes: Math.round(peakMemory(args)) };
}

function growthOf(small, large) {
  const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  const verdict = target(`${MOST_GROWTH}×`, Math.max(time, memory) <= MOST_GROWTH);
  return `${large.megabytes} MB; ${time.toFixed(1)}× the time, ${memory.toFixed(1)}× the memory ${verdict}`;
}

function modelCase(model, isSolution) {
  return {
    name: `growth: ${model}`,
    *rows() {
      const [small, large] = [10_000, 100_000].map((n) =>
        measure(unriddleArguments("solve", { model, params: { n } }), isSolution),
      );
      const isWithin = large.seconds <= MOST_SECONDS && large.megabytes <= MOST_MEGABYTES;
      yield [`growth: ${model}`, 10_000, small.seconds, `${small.megabytes} MB`];
      yield ["", 100_000, large.seconds, `${growthOf(small, large)} ${target(`${MOST_SECONDS} s and 1 GB`, isWithin)}`];
    },
  };
}

function isColouring({ colour }) {
  const neighbours = (place) => [place + 1, 7 * place + 3, 31 * place + 3].map((other) => other % colour.length);
  return colour.every((own, place) => neighbours(place).every((other) => other === place || colour[other] !== own));
}

/** As MiniZinc would write `x[i] + 2 <= x[i + 1] \/ x[i + 1] = 0` for each link. */
function flatZincChain(links) {
  const each = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("");
  return [
    "array [1..2] of int: weights = [1, -1];\n",
    each(links + 1, (index) => `var 0..9: x_${index};\n`),
    each(2 * links, (index) => `var bool: b_${index} ::var_is_introduced :: is_defined_var;\n`),
    `array [1..${links + 1}] of var int: x :: output_array([1..${links + 1}]) = [${each(links + 1, (index) => `x_${index},`).slice(0, -1)}];\n`,
    each(links, (index) => {
      const [rises, resets] = [`b_${2 * index}`, `b_${2 * index + 1}`];
      return (
        `constraint int_lin_le_reif(weights,[x_${index},x_${index + 1}],-2,${rises});\n` +
        `constraint int_eq_reif(x_${index + 1},0,${resets});\nconstraint bool_clause([${rises},${resets}],[]);\n`
      );
    }),
    "solve satisfy;\n",
  ].join("");
}

function* growSpreadsheet(scratch) {
  const [model, file] = [join(scratch, "stock.riddle"), join(scratch, "stock.csv")];
  writeFileSync(model, "enum Item\nparam kg[Item]\nparam price[Item]\nvar total in 0..10**9\nrequire total == sum(kg)");
  const [small, large] = [ROWS, 10 * ROWS].map((rows) => {
    const lines = Array.from({ length: rows }, (_, row) => `item ${row},${row % 10},${row % 500}.${10 + (row % 89)}`);
    writeFileSync(file, `item,kg,price\n${lines.join("\n")}\n`);
    return measure([executable, "solve", model, "--data", file], ({ total }) => total === 4.5 * rows);
  });
  yield ["growth: CSV", ROWS, small.seconds, `${small.megabytes} MB`];
  yield ["", 10 * ROWS, large.seconds, growthOf(small, large)];
}

export const GROWTH = [
  modelCase("chain", ({ x }) => x.every((value, index) => index === 0 || x[index - 1] < value)),
  modelCase("colouring", isColouring),
  { name: "growth: CSV", rows: growSpreadsheet },
  {
    name: "growth: FlatZinc",
    *rows(scratch) {
      const isSolution = ({ x }) => x.every((value, index) => index === 0 || value === 0 || x[index - 1] + 2 <= value);
      const [small, large] = [LINKS, 10 * LINKS].map((links) => {
        const file = join(scratch, "chain.fzn");
        writeFileSync(file, flatZincChain(links));
        return {
          size: `${Math.round(statSync(file).size / 1e6)} MB file`,
          ...measure([executable, "solve", file], isSolution),
        };
      });
      yield ["growth: FlatZinc", small.size, small.seconds, `${small.megabytes} MB`];
      yield ["", large.size, large.seconds, growthOf(small, large)];
    },
  },
];
