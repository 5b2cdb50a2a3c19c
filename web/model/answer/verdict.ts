// How a run stands, in words.

import type { Score } from "unriddle";
import { asSentence, counted, grouped } from "../../common/wording.js";
import type { Asked } from "../questions.js";
import type { Run } from "../solver/use-solver.js";

export interface Verdict {
  readonly headline: string;
  readonly remark?: string;
}

const UNITS: readonly (readonly [name: string, seconds: number])[] = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];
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
      if (run.answer.status === "optimal") return best(run.lead ?? {});
      return run.answer.status === "unsatisfiable" ? NO_SOLUTION : { headline: "A solution" };
    case "list":
      if (run.answer.status === "optimal") return best(run.lead ?? {});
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

function best({ objective = 0, objectives }: Score): Verdict {
  const value = objectives
    ? `objectives are ${objectives.map(grouped).join(", then ")}`
    : `objective is ${grouped(objective)}`;
  return { headline: "The best solution", remark: `The ${value}, and no solution does better.` };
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
  const objective = run.lead?.objective;
  if (objective !== undefined) return `The best objective so far is ${grouped(objective)}. There may be a better one.`;
  const found = run.question === "solve" ? 0 : solutionsFound(run);
  return found > 0 ? `Found ${counted(found, "solution")}. There may be more.` : "No solution yet. There may be one.";
}

export function solutionsFound(run: Run<Asked>): number | bigint {
  if (run.question === "count" && run.answer) return run.answer.count;
  if (run.question === "list" && run.answer) return run.answer.found;
  return run.progress?.solutions ?? 0;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
}

/** It is a rough guess, so it is given in round figures. */
function timeLeft(seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["second", 1];
  return `about ${counted(Math.ceil(Number((seconds / length).toPrecision(2))), unit)} left`;
}

/** What the search has found and cost so far. */
export function figuresOf(run: Run<Asked>): string {
  const stats = run.answer?.stats ?? run.progress;
  if (!stats) return "";
  const { engine, nodes, seconds } = stats;
  const figures = [`${counted(nodes, "value")} tried`, duration(seconds), `engine: ${engine}`];
  if (run.isRunning && solutionsFound(run) > 0) figures.unshift(`${counted(solutionsFound(run), "solution")} so far`);
  if (run.isRunning && run.progress?.secondsLeft !== undefined) figures.unshift(timeLeft(run.progress.secondsLeft));
  return figures.join(" · ");
}
