import type { Compiled } from "../model/compile.js";
import type { Model } from "../model/model.js";
import { inquire } from "../parallel/inquire.js";
import type { ModelSource } from "../parallel/saving/source.js";
import type { WhyResult } from "../solve/conflicts/why.js";
import type { Inquiry } from "../solve/inquiry.js";
import type { AsyncOptions, CountResult, ListOptions, Options, Result, Stats, Status } from "../solve/types.js";
import { oneLine } from "../text/errors.js";
import type { BestFlags, ParallelFlags, SearchFlags } from "./flags.js";
import { Output } from "./output.js";
import { clearProgress, note, notice, showProgress } from "./terminal.js";
import { counted } from "./wording.js";

const EXIT_CODES: Readonly<Record<Status, number>> = {
  satisfied: 0,
  complete: 0,
  optimal: 0,
  unsatisfiable: 1,
  stopped: 3,
};
const EXIT_INTERRUPTED = 130;

/** How long after Ctrl-C a reader that takes no more output is waited for. */
const GRACE_MILLISECONDS = 2000;

/**
 * One question asked from the command line, from its first output to its exit code. Start it after the input is read
 * and parsed: from then on Ctrl-C ends the question in good order, where before it ends the process.
 */
export class Run {
  readonly output: Output;
  /** For the library's async questions: the flags, the progress line, and a signal for Ctrl-C or a closed pipe. */
  readonly options: Omit<Options, "show"> & AsyncOptions;
  private readonly flags: SearchFlags & ParallelFlags & BestFlags;
  private isInterrupted = false;

  constructor(flags: SearchFlags & ParallelFlags & BestFlags) {
    const controller = new AbortController();
    const { engine, timeLimit, seed } = flags;
    this.flags = flags;
    this.output = new Output(() => controller.abort());
    this.options = { engine, timeLimit, seed, signal: controller.signal, onProgress: showProgress };
    process.on("SIGINT", () => {
      this.isInterrupted = true;
      controller.abort();
      setTimeout(() => process.exit(EXIT_INTERRUPTED), GRACE_MILLISECONDS).unref();
    });
  }

  /** Begins the question where the flags say. Only a count takes every core unasked, as only its answer cannot vary. */
  inquire(
    model: Model | Compiled,
    goal: "first" | "list" | "count",
    more?: Pick<Options, "show"> & ListOptions,
    source?: ModelSource,
  ): Inquiry {
    const { queue, checkpoint, gap, allOptimal } = this.flags;
    const threads = this.flags.threads ?? (goal === "count" || queue !== undefined ? undefined : 1);
    return inquire(
      model,
      goal,
      { ...this.options, ...more, gap, allOptimal, threads, queue, checkpoint, onNotice: notice },
      source,
    );
  }

  /**
   * Reports how the question ended, and sets the exit code. With `--json` that is the last line, which also holds
   * `fields`; without, `summary` is a note for the reader, and a stop is explained.
   */
  async finish({ status, reason, stats }: Result, fields: object = {}, summary?: string): Promise<void> {
    const cause = status === "stopped" && this.isInterrupted ? "interrupted" : reason;
    if (this.flags.json) await this.output.line(JSON.stringify({ status, reason: cause, ...fields, stats }));
    await this.output.end();
    clearProgress();
    if (this.output.isClosed && status === "stopped" && !this.isInterrupted) return;
    process.exitCode = status === "stopped" && this.isInterrupted ? EXIT_INTERRUPTED : EXIT_CODES[status];
    if (this.flags.json || this.output.isClosed) return;
    if (status === "stopped") note(`Stopped: ${cause}.`);
    if (summary !== undefined) note(summary);
    if (this.flags.stats) note(describeStats(stats));
  }

  /** Prints a count, and finishes. */
  async finishCount(result: CountResult, summary?: string): Promise<void> {
    const count = String(result.count);
    if (!this.flags.json) await this.output.line(result.status === "stopped" ? `at least ${count}` : count);
    const { objective, objectives, bound, gap } = result;
    await this.finish(result, { count, objective, objectives, bound, gap }, summary);
  }

  /** Prints a conflict, a culprit on each line, and finishes. `noun` is what a culprit is. */
  async finishWhy<Culprit>(
    result: WhyResult<Culprit>,
    noun: string,
    print: (culprit: Culprit) => string,
  ): Promise<void> {
    const { status, conflict } = result;
    if (!this.flags.json) for (const culprit of conflict) await this.output.line(oneLine(print(culprit)));
    await this.finish(result, { conflict }, describeConflict(result, noun));
    // Here the lack of a solution is what was asked about, and no failure.
    if (status === "unsatisfiable") process.exitCode = 0;
  }
}

function describeConflict({ status, conflict }: WhyResult<unknown>, noun: string): string {
  if (status === "satisfied") return "There is a solution, so nothing conflicts.";
  if (conflict.length === 0) return "It is not known whether there is a solution.";
  if (conflict.length === 1) return `This ${noun} cannot be satisfied.`;
  const caveat = status === "stopped" ? "some may play no part in that" : "without any one, the rest can";
  return `These ${counted(conflict.length, noun)} cannot all be satisfied; ${caveat}.`;
}

function describeStats({ engine, nodes, seconds }: Stats): string {
  return `Engine ${engine}: ${counted(nodes, "node")} in ${seconds.toFixed(3)} s.`;
}
