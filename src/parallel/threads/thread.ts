// What a thread of the pool runs. scripts/threads.mjs bundles it by itself.
import { parentPort } from "node:worker_threads";
import { ModelError } from "../../model/errors.js";
import type { Question } from "../../solve/inquiry.js";
import { SearchStopped } from "../../solve/windows.js";
import { runJob, STRIDE } from "../jobs/job.js";
import { Pursuit } from "../jobs/pursuit.js";
import { isJob } from "../jobs/shapes.js";
import { readQuestion } from "../jobs/wire.js";
import { NO_COST, type RivalNews, type SharedQuestion, type Tasks, type Ticketed } from "./tasks.js";

const NEWS_MILLISECONDS = 100;

let latest: { readonly id: string; readonly question: Question } | undefined;

/** A run's jobs come one after another, so its question is read once. */
function questionOf({ id, text }: SharedQuestion): Question {
  if (latest?.id !== id) latest = { id, question: readQuestion(Buffer.from(text).toString()) };
  return latest.question;
}

/** Posts news about a task, but drops what is neither urgent nor due. */
function reporter(ticket: number): (content: object, isUrgent?: boolean) => void {
  let due = performance.now() + NEWS_MILLISECONDS;
  return (content, isUrgent) => {
    if (!isUrgent && performance.now() < due) return;
    due = performance.now() + NEWS_MILLISECONDS;
    parentPort?.postMessage({ ticket, content });
  };
}

export function job({ ticket, content }: Ticketed<Tasks["job"]["task"]>): Tasks["job"]["result"] {
  const question = questionOf(content.question);
  if (!isJob(content.job, question.problem.variables.length)) throw new Error("the job is malformed");
  return runJob(question, content.job, reporter(ticket));
}

/** Every rival learns, each with a seed of its own. Odd ones ignore the model's search, and even ones take them as advice. */
function strategyOf(question: Question, rival: number): Question {
  const { problem, seed } = question;
  const search = rival % 2 === 0 && problem.search ? { ...problem.search, isStrict: false } : undefined;
  return { ...question, problem: { ...problem, search }, engine: "learning", seed: (seed % 2 ** 30) + rival };
}

/** Searches the whole problem until the question is settled. */
export function rival({ ticket, content }: Ticketed<Tasks["rival"]["task"]>): Tasks["rival"]["result"] {
  const question = strategyOf(questionOf(content.question), content.rival);
  const pursuit = new Pursuit(question);
  const { search } = pursuit;
  const post = reporter(ticket);
  let solution: readonly number[] | undefined;
  try {
    for (;;) {
      const cost = Atomics.load(content.cost, 0);
      if (cost !== NO_COST) pursuit.incumbent.demandBetter(Number(cost));
      const outcome = pursuit.run(STRIDE / 4);
      if (outcome === "solution") solution = Array.from(question.problem.variables, (_, id) => search.values[id]);
      const news: RivalNews = { engine: search.engine, nodes: search.nodes, solution };
      if (outcome === "finished" || (solution && question.goal === "first")) return news;
      post(news, outcome === "solution");
    }
  } catch (error) {
    if (error instanceof ModelError || error instanceof SearchStopped) return undefined;
    throw error;
  }
}
