// How a run stands, in words.

import type { Score } from "unriddle";
import { asSentence, counted, grouped } from "../../common/wording.js";
import type { Asked } from "../questions.js";
import type { Run } from "../solver/use-solver.js";

export interface Verdict {
  readonly headline: string;
  readonly remark?: string;
}

const MOST_BROKEN_NAMED = 10;
const NO_SOLUTION: Verdict = { headline: "No solution", remark: "Ask Why to see which conditions are to blame." };
const ACTIVITIES: Readonly<Record<Asked, string>> = {
  solve: "Solving…",
  list: "Listing…",
  count: "Counting…",
  why: "Looking for a conflict…",
};

export function verdictOn(run: Run<Asked>): Verdict {
  if (run.isRunning) return { headline: ACTIVITIES[run.question] };
  if (run.answer === undefined || run.answer.status === "stopped") return stopped(run);
  switch (run.question) {
    case "solve":
      if (run.answer.status === "optimal") return best(run.answer);
      return run.answer.status === "unsatisfiable" ? NO_SOLUTION : { headline: "A solution" };
    case "list":
      if (run.answer.status === "optimal") return best(run.rows.at(-1) ?? {});
      return run.answer.status === "unsatisfiable" ? NO_SOLUTION : { headline: counted(run.answer.found, "solution") };
    case "count":
      return run.answer.count === 0n ? NO_SOLUTION : { headline: `Exactly ${counted(run.answer.count, "solution")}` };
    case "why":
      if (run.answer.status === "satisfied") return { headline: "No conflict", remark: "The model has a solution." };
      if (run.answer.conflict.length === 1)
        return { headline: "No solution", remark: "The condition below can never hold." };
      return {
        headline: "No solution",
        remark: "The conditions below cannot hold together. Without any one of them, the rest can.",
      };
  }
}

function best({ objective = 0, objectives, broken }: Score): Verdict {
  const value = objectives
    ? `objectives are ${objectives.map(grouped).join(", then ")}`
    : `objective is ${grouped(objective)}`;
  const remarks = [`The ${value}, and no solution does better.`, broken && wishesBroken(broken)];
  return { headline: "The best solution", remark: remarks.filter(Boolean).join(" ") };
}

function wishesBroken(broken: readonly string[]): string {
  if (broken.length === 0) return "It meets every preference.";
  const rest = broken.length > MOST_BROKEN_NAMED ? "; …" : ".";
  return `It breaks ${counted(broken.length, "preference")}: ${broken.slice(0, MOST_BROKEN_NAMED).join("; ")}${rest}`;
}

function stopped(run: Run<Asked>): Verdict {
  // The user needs no telling that they pressed Stop.
  const reason = run.wasStopped ? undefined : run.answer?.reason;
  const remarks = [reason && asSentence(reason), findings(run)];
  return { headline: "Stopped", remark: remarks.filter(Boolean).join(" ") };
}

/** What a search that was stopped has shown. */
function findings(run: Run<Asked>): string {
  if (run.question === "why") {
    return run.answer?.conflict.length
      ? "The conditions below cannot hold together, but some may be needless."
      : "No conflict was proved.";
  }
  const objective = run.question === "solve" ? run.answer?.objective : run.rows.at(-1)?.objective;
  if (objective !== undefined) return `The best objective so far is ${grouped(objective)}. There may be a better one.`;
  const found = run.question === "solve" ? 0 : solutionsFound(run);
  return found > 0 ? `Found ${counted(found, "solution")}. There may be more.` : "No solution yet. There may be one.";
}

export function solutionsFound(run: Run<Asked>): number | bigint {
  if (run.question === "count" && run.answer) return run.answer.count;
  if (run.question === "list" && run.answer) return run.answer.found;
  return run.progress?.solutions ?? 0;
}

/** What the search has found and cost so far. */
export function figuresOf(run: Run<Asked>): string {
  const stats = run.answer?.stats ?? run.progress;
  if (!stats) return "";
  const { engine, nodes, seconds } = stats;
  const time = seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
  const figures = [`${counted(nodes, "value")} tried`, time, `engine: ${engine}`];
  if (run.isRunning && run.progress?.objective !== undefined)
    figures.unshift(`best so far ${grouped(run.progress.objective)}`);
  else if (run.isRunning && solutionsFound(run) > 0)
    figures.unshift(`${counted(solutionsFound(run), "solution")} so far`);
  return figures.join(" · ");
}
