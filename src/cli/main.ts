// The `unriddle` executable.

import { Command, CommanderError } from "commander";
import { addCountCommand } from "./count.js";
import { describeError } from "./errors.js";
import { addExamplesCommand } from "./examples.js";
import { addExplainCommand } from "./explain.js";
import { addMiniZincCommands } from "./minizinc/install.js";
import { print } from "./output.js";
import { addPlayCommand } from "./play.js";
import { addPossibleCommand } from "./possible.js";
import { addSampleCommand } from "./sample.js";
import { addSolveCommand } from "./solve.js";
import { addSquaresCommands } from "./squares/commands.js";
import { note } from "./terminal.js";
import { addWhyCommand } from "./why.js";
import { addWorkerCommand } from "./worker.js";

/** The package's version, filled in by the build. */
declare const VERSION: string;

const EXIT_BAD_INPUT = 2;

function createProgram(): Command {
  const program = new Command("unriddle")
    .description("State the unknowns and the conditions; get one answer, all, the best or a count.")
    .version(VERSION)
    .configureOutput({
      writeOut: (text) => print(text).catch(fail),
      writeErr: (text) => note(text.trimEnd()),
    })
    .exitOverride();
  addSolveCommand(program);
  addCountCommand(program);
  addSampleCommand(program);
  addPossibleCommand(program);
  addExplainCommand(program);
  addWhyCommand(program);
  addExamplesCommand(program);
  addSquaresCommands(program);
  addPlayCommand(program);
  addWorkerCommand(program);
  addMiniZincCommands(program);
  return program;
}

function fail(error: unknown): void {
  // Commander has already printed its message, and ends `--help` in the same way as a fault.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (!(error instanceof CommanderError)) note(describeError(error));
  process.exitCode = EXIT_BAD_INPUT;
}

createProgram().parseAsync().catch(fail);
