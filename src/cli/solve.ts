import type { Command } from "commander";
import type { Inquiry } from "../solve/inquiry.js";
import { resultOf, runToEndAsync } from "../solve/questions.js";
import {
  addBestFlags,
  addCsvFlag,
  addListFlags,
  addParallelFlags,
  addSearchFlags,
  type BestFlags,
  type ListFlags,
  type ParallelFlags,
  type PrintFlags,
  type SearchFlags,
} from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import type { Output } from "./output.js";
import { Run } from "./run.js";
import { listingWriter, solutionText, type Writer } from "./solution-text.js";
import { readSubject, SUBJECT_KINDS, type Subject } from "./subject.js";
import { describeBroken, describeScore } from "./verdict.js";
import { counted } from "./wording.js";

type SolveFlags = ModelFlags & SearchFlags & ListFlags & BestFlags & ParallelFlags & PrintFlags;

export function addSolveCommand(program: Command): void {
  const command = program.command("solve").description("find one solution, or several, or the best");
  addParallelFlags(
    addCsvFlag(addSearchFlags(addBestFlags(addListFlags(addModelArguments(command, SUBJECT_KINDS)), "solve"))),
    "solve",
  ).action(async (file: string, flags: SolveFlags) => {
    if (flags.all || flags.allOptimal || flags.limit !== undefined)
      await printEach(await readSubject(file, flags, "list"), flags);
    else await printOne(await readSubject(file, flags, "first"), flags);
  });
}

async function printOne(subject: Subject, flags: SolveFlags): Promise<void> {
  const run = new Run(flags);
  const inquiry = await runToEndAsync(run.inquire(subject.model, "first"));
  if (inquiry.count > 0n) await run.output.line(await solutionText(subject, flags, inquiry));
  await finish(run, subject, flags, inquiry, describeBroken(inquiry.score));
}

async function printEach(subject: Subject, flags: SolveFlags): Promise<void> {
  const run = new Run(flags);
  const writer = await listingWriter(subject, flags, {
    isOne: flags.limit === 1,
    isScored: subject.sense !== undefined,
  });
  const inquiry = run.inquire(subject.model, "list", { limit: flags.limit });
  await printSolutions(inquiry, writer, run.output);
  const { status, count, score } = inquiry;
  const total =
    status === "satisfied" ? undefined : `${counted(count, "solution")}${status === "complete" ? "" : " so far"}.`;
  const isImproving = score.objective !== undefined && !flags.allOptimal;
  await finish(run, subject, flags, inquiry, isImproving ? describeBroken(score) : total);
}

/** Runs an inquiry to its end, and writes each solution to `output`. */
export async function printSolutions(inquiry: Inquiry, writer: Writer, output: Output): Promise<void> {
  output.append(writer.heading);
  try {
    for (;;) {
      const step = fillChunk(inquiry, writer, output);
      await output.flush();
      if (step === "ended") break;
      // A write may finish without a turn of the event loop, and only such a turn delivers Ctrl-C.
      if (step === "paused") await inquiry.pause();
    }
  } finally {
    await inquiry.close();
  }
}

/** Adds solutions to `output` until it is full, or the search pauses or ends. */
function fillChunk(inquiry: Inquiry, writer: Writer, output: Output): "solution" | "paused" | "ended" {
  for (;;) {
    const step = inquiry.step();
    if (step !== "solution") return step;
    writer.add(inquiry, output);
    if (output.isFull) return step;
  }
}

/** Ends the run with what is known of the best solution, and then `remark`. */
function finish(
  run: Run,
  subject: Subject,
  flags: SolveFlags,
  inquiry: Inquiry,
  remark: string | undefined,
): Promise<void> {
  const { score } = inquiry;
  const result = resultOf(inquiry);
  // Under --all-optimal, no solution is printed before the best is proved.
  const isProved = result.status === "optimal" || (flags.allOptimal === true && inquiry.count > 0n);
  const lines =
    result.status === "unsatisfiable" ? ["No solution."] : [describeScore(subject, isProved, score), remark];
  const summary = lines.filter((line) => line !== undefined).join("\n");
  return run.finish(result, { bound: score.bound, gap: score.gap }, summary || undefined);
}
