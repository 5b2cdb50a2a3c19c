import type { Command } from "commander";
import type { Value } from "../model/shown.js";
import type { Inquiry } from "../solve/inquiry.js";
import { resultOf, runToEndAsync } from "../solve/questions.js";
import type { Result } from "../solve/types.js";
import {
  addListFlags,
  addParallelFlags,
  addSearchFlags,
  type ListFlags,
  type ParallelFlags,
  type SearchFlags,
} from "./flags.js";
import { addModelArguments, type ModelFlags } from "./model-file.js";
import type { Output } from "./output.js";
import { Run } from "./run.js";
import { layOut, lineTemplate } from "./solution-text.js";
import { readSubject, SUBJECT_KINDS, type Subject } from "./subject.js";
import type { Template } from "./template.js";
import { counted } from "./wording.js";

type SolveFlags = ModelFlags & SearchFlags & ListFlags & ParallelFlags;

export function addSolveCommand(program: Command): void {
  const command = program.command("solve").description("find one solution, or several; with an objective, the best");
  addParallelFlags(addSearchFlags(addListFlags(addModelArguments(command, SUBJECT_KINDS))), "solve").action(
    async (file: string, flags: SolveFlags) => {
      if (flags.all || flags.limit !== undefined) await printEach(await readSubject(file, flags, "list"), flags);
      else await printOne(await readSubject(file, flags, "first"), flags);
    },
  );
}

async function printOne(subject: Subject, flags: SolveFlags): Promise<void> {
  const run = new Run(flags);
  const inquiry = await runToEndAsync(run.inquire(subject.model, "first"));
  const result = resultOf(inquiry);
  const { objective } = inquiry;
  const solution = inquiry.count > 0n ? (inquiry.solution() as Record<string, Value>) : undefined;
  if (solution) await run.output.line(flags.json ? JSON.stringify({ solution, objective }) : layOut(solution));
  await run.finish(result, {}, verdict(subject, result, objective));
}

async function printEach(subject: Subject, flags: SolveFlags): Promise<void> {
  const run = new Run(flags);
  const template = lineTemplate(subject.shown, subject.sense !== undefined, flags.json === true);
  const inquiry = run.inquire(subject.model, "list", { limit: flags.limit });
  try {
    for (;;) {
      const step = fillChunk(inquiry, template, run.output);
      await run.output.flush();
      if (step === "ended") break;
      // A write may finish without a turn of the event loop, and only such a turn delivers Ctrl-C.
      if (step === "paused") await inquiry.pause();
    }
  } finally {
    await inquiry.close();
  }
  const { status = "stopped", reason, stats } = inquiry;
  const result = { status, reason, stats };
  const total = `${counted(inquiry.count, "solution")}${status === "complete" ? "" : " so far"}.`;
  await run.finish(
    result,
    {},
    verdict(subject, result, inquiry.objective) ?? (status === "satisfied" ? undefined : total),
  );
}

/** Adds solutions to `output` until it is full, or the search pauses or ends. */
function fillChunk(inquiry: Inquiry, template: Template, output: Output): "solution" | "paused" | "ended" {
  for (;;) {
    const step = inquiry.step();
    if (step !== "solution") return step;
    const { values, objective } = inquiry;
    template.fill(output, objective === undefined ? values : Float64Array.from([...values, objective]));
    if (output.isFull) return step;
  }
}

/** What the reader cannot tell from the solutions alone. */
function verdict(subject: Subject, { status }: Result, objective: number | undefined): string | undefined {
  if (status === "unsatisfiable") return "No solution.";
  if (objective === undefined) return undefined;
  if (status !== "optimal") return `The best so far is ${objective}; there may be a better.`;
  return `The ${subject.sense === "maximize" ? "maximum" : "minimum"} is ${objective}.`;
}
