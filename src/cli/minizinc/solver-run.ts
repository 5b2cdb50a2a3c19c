import { KeySet } from "../../engines/key-set.js";
import { advised, dictated } from "../../flatzinc/hinting.js";
import { markerOf, solutionParts, statisticsOf } from "../../flatzinc/protocol.js";
import type { FlatZinc } from "../../flatzinc/read.js";
import { inquire } from "../../parallel/inquire.js";
import { MOST_THREADS } from "../../parallel/options.js";
import type { Inquiry } from "../../solve/inquiry.js";
import type { Progress } from "../../solve/types.js";
import { Output } from "../output.js";
import { Template } from "../template.js";
import { note } from "../terminal.js";
import type { SolverFlags } from "./flags.js";

/** Notes the progress of a search once a second. */
function progressLog(): (progress: Progress) => void {
  let due = 1;
  return ({ seconds, engine, nodes, solutions, objective, bound }) => {
    if (seconds < due) return;
    due = Math.floor(seconds) + 1;
    const found = objective === undefined ? `${solutions} solutions` : `best ${objective}`;
    note(
      `% ${Math.floor(seconds)} s: engine ${engine}, ${nodes} nodes, ${found}${bound === undefined ? "" : `, bound ${bound}`}`,
    );
  };
}

/** One FlatZinc model being solved as MiniZinc asks, from its first solution to its closing marker. */
export class SolverRun {
  private readonly flatZinc: FlatZinc;
  private readonly flags: SolverFlags;
  private readonly output: Output = new Output(() => this.inquiry.stop("the output was closed"));
  private readonly template: Template;
  private readonly inquiry: Inquiry;
  private readonly limit: number;
  private readonly printsOnlyBest: boolean;
  /** The solutions printed, where the search tells more apart than they show. */
  private readonly seen: KeySet | undefined;
  private readonly startSeconds: number = process.uptime();
  private found = 0;

  constructor(flatZinc: FlatZinc, flags: SolverFlags) {
    const isOptimizing = flatZinc.problem.objective !== undefined;
    this.flatZinc = flatZinc;
    this.flags = flags;
    this.template = new Template(solutionParts(flatZinc.outputs));
    this.limit = isOptimizing || flags.limit === 0 ? Infinity : (flags.limit ?? (flags.all ? Infinity : 1));
    this.printsOnlyBest = isOptimizing && !flags.all && !flags.intermediate;
    const isListing = !isOptimizing && this.limit > 1;
    const problem = (flags.free ? advised : dictated)(flatZinc.problem, isListing);
    this.seen = problem.shown.length > flatZinc.problem.shown.length ? new KeySet() : undefined;
    this.inquiry = inquire(
      { problem, assemble: Array.from<number>, hint: flatZinc.hint },
      isListing ? "list" : "first",
      {
        seed: flags.seed,
        limit: isListing && !this.seen ? this.limit : undefined,
        threads: Math.min(flags.threads || 1, MOST_THREADS),
        onNotice: (text) => note(`% ${text}`),
        // The limit is on the whole process, reading included.
        timeLimit: flags.milliseconds ? Math.max(flags.milliseconds / 1000 - this.startSeconds, 0) : undefined,
        onProgress: flags.verbose ? progressLog() : undefined,
      },
    );
  }

  async run(): Promise<void> {
    const { flatZinc, flags, inquiry, output } = this;
    if (!flags.free) for (const name of flatZinc.ignored) note(`warning: the annotation ${name} is not followed`);
    if (flags.verbose) {
      const { variables, constraints } = flatZinc.problem;
      note(`% ${variables.length} variables and ${constraints.length} constraints`);
    }
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => inquiry.stop("it was interrupted"));
    try {
      while (inquiry.status === undefined) {
        this.fillChunk();
        await output.flush();
        // Only a turn of the event loop delivers a signal.
        if (inquiry.status === undefined) await inquiry.pause();
      }
    } finally {
      // A solution stays valid when the search that goes on from it fails.
      if (this.printsOnlyBest && this.found > 0) this.template.fill(output, inquiry.values);
      await output.flush();
      await inquiry.close();
    }
    await this.finish();
  }

  /** Adds solutions to the output until it is full, or the search pauses or ends. */
  private fillChunk(): void {
    const { inquiry, output, seen } = this;
    while (!output.isFull && inquiry.step() === "solution") {
      if (seen && !seen.add(inquiry.values.subarray(0, this.flatZinc.problem.shown.length).join())) continue;
      if (!this.printsOnlyBest) this.template.fill(output, inquiry.values);
      if (++this.found === this.limit) inquiry.stop("enough solutions were found");
    }
  }

  private async finish(): Promise<void> {
    const { flags, output, found } = this;
    const { status = "stopped", reason, stats, score } = this.inquiry;
    const marker = markerOf(status, found > 0);
    if (marker) await output.line(marker);
    if (flags.statistics) {
      const figures = {
        engine: stats.engine,
        variables: this.flatZinc.problem.variables.length,
        nodes: stats.nodes,
        solutions: found,
        objective: score.objective,
        objectiveBound: score.bound,
        initTime: Number(this.startSeconds.toFixed(3)),
        solveTime: Number(stats.seconds.toFixed(3)),
      };
      await output.line(statisticsOf(figures));
    }
    await output.end();
    if (flags.verbose && reason !== undefined) note(`% stopped: ${reason}`);
  }
}
