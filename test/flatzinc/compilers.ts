// The two MiniZinc compilers that the solver library is tested on: the installed one, and the current one from npm.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { ROOT, scratchFile } from "../cli/executable.js";

export const CONFIGURATION: string = join(ROOT, "minizinc/unriddle.msc");

export interface Compiled {
  readonly flatZinc: string;
  /** Errors and warnings. */
  readonly messages: string;
}

export type Compiler = (model: string) => Promise<Compiled>;

const FLAGS = ["--compile", "--output-fzn-to-stdout", "--no-output-ozn"];

export const installedCompiler: Compiler = async (model) => {
  const args = ["--solver", CONFIGURATION, ...FLAGS, scratchFile("model.mzn", model)];
  const { stdout, stderr } = spawnSync("minizinc", args, { encoding: "utf8", maxBuffer: 1 << 28, timeout: 60_000 });
  return { flatZinc: stdout, messages: stderr };
};

/** The package's WebAssembly build comes as a Web Worker. This gives it the two globals by which it talks. */
const WEB_WORKER = `
const { parentPort, workerData } = require("node:worker_threads");
globalThis.addEventListener = (_, listener) => parentPort.on("message", (data) => listener({ data }));
globalThis.postMessage = (message) => parentPort.postMessage(message);
eval(require("node:fs").readFileSync(workerData, "utf8"));`;

export const currentCompiler: Compiler = async (model) => {
  const shipped = (name: string): string => join(ROOT, "node_modules/minizinc/dist", name);
  const paths = ["unriddle.msc", ...readdirSync(join(ROOT, "minizinc/library")).map((name) => `library/${name}`)];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(ROOT, "minizinc", path), "utf8")]));
  const worker = new Worker(WEB_WORKER, { eval: true, workerData: shipped("minizinc-worker.js") });
  try {
    worker.postMessage({ wasmURL: shipped("minizinc.wasm"), dataURL: shipped("minizinc.data") });
    await once(worker, "message");
    const args = ["--solver", "unriddle.msc", ...FLAGS, "model.mzn"];
    worker.postMessage({ files: { ...files, "model.mzn": model }, args });
    const [{ stdout = "", stderr = "", message = "" }] = await once(worker, "message");
    return { flatZinc: stdout, messages: stderr + message };
  } finally {
    await worker.terminate();
  }
};
