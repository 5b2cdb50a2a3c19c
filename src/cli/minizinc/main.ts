// The `fzn-unriddle` executable.
import { readFlatZinc } from "../../flatzinc/read.js";
import { describeError, UsageError } from "../errors.js";
import { readSource } from "../input.js";
import { print } from "../output.js";
import { note } from "../terminal.js";
import { readFlags, USAGE } from "./flags.js";
import { SolverRun } from "./solver-run.js";

/** The package's version, filled in by the build. */
declare const VERSION: string;

/** MiniZinc takes any exit code but 0 as an error, so an unsatisfiable or stopped search has no code of its own. */
const EXIT_BAD_INPUT = 2;

async function main(): Promise<void> {
  const flags = readFlags(process.argv.slice(2));
  if (flags.help) return print(USAGE);
  if (flags.version) return print(VERSION);
  if (flags.file === undefined) throw new UsageError("name a FlatZinc file; see --help");
  return new SolverRun(readFlatZinc(await readSource(flags.file)), flags).run();
}

main().catch((error: unknown) => {
  note(describeError(error));
  process.exitCode = EXIT_BAD_INPUT;
});
