import type { Command } from "commander";
import type { Value } from "../model/shown.js";
import type { Inquiry } from "../solve/inquiry.js";
import { resultOf, runToEndAsync } from "../solve/questions.js";
import {
  addBestFlags,
  addListFlags,
  addParallelFlags,
  addSearchFlags,
  type BestFlags,
  type ListFlags,
  type ParallelFlags,
  type SearchFlags,
} from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import type { Output } from "./output.js";
import { Run } from "./run.js";
import { layOut, lineEnd, lineTemplate } from "./solution-text.js";
import { readSubject, SUBJECT_KINDS, type Subject } from "./subject.js";
import { describeBroken, describeScore } from "./verdict.js";
import { counted } from "./wording.js";

type SolveFlags = ModelFlags & SearchFlags & ListFlags & BestFlags & ParallelFlags;

export function addSolveCommand(program: Command): void {
  const command = program.command("solve").description("find one solution, or several; with an objective, the best");
  addParallelFlags(
    addSearchFlags(addBestFlags(addListFlags(addModelArguments(command, SUBJECT_KINDS)), "solve")),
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
  const { objective, objectives, broken } = inquiry.score;
  const solution = inquiry.count > 0n ? (inquiry.solution() as Record<string, Value>) : undefined;
  if (solution)
    await run.output.line(flags.json ? JSON.stringify({ solution, objective, objectives, broken }) : layOut(solution));
  await finish(run, subject, flags, inquiry, describeBroken(inquiry.score));
}

async function printEach(subject: Subject, flags: SolveFlags): Promise<void> {
  const run = new Run(flags);
  const [isJson, hasObjective] = [flags.json === true, subject.sense !== undefined];
  const template = lineTemplate(subject.shown, hasObjective, isJson);
  const inquiry = run.inquire(subject.model, "list", { limit: flags.limit });
  const addLine = (): void => {
    template.fill(run.output, inquiry.values);
    if (hasObjective) run.output.append(lineEnd(inquiry.score, isJson));
  };
  await printSolutions(inquiry, addLine, run.output);
  const { status, count, score } = inquiry;
  const total =
    status === "satisfied" ? undefined : `${counted(count, "solution")}${status === "complete" ? "" : " so far"}.`;
  const isImproving = score.objective !== undefined && !flags.allOptimal;
  await finish(run, subject, flags, inquiry, isImproving ? describeBroken(score) : total);
}

/** Runs an inquiry to its end, and has `addLine` write each solution to `output`. */
export async function printSolutions(inquiry: Inquiry, addLine: () => void, output: Output): Promise<void> {
  try {
    for (;;) {
      const step = fillChunk(inquiry, addLine, output);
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
function fillChunk(inquiry: Inquiry, addLine: () => void, output: Output): "solution" | "paused" | "ended" {
  for (;;) {
    const step = inquiry.step();
    if (step !== "solution") return step;
    addLine();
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
