// What a thread of the pool runs. scripts/threads.mjs bundles it by itself.
import { parentPort } from "node:worker_threads";
import { Incumbent } from "../../engines/incumbent.js";
import { SearchStopped } from "../../engines/search.js";
import { ModelError } from "../../model/errors.js";
import type { Question } from "../../solve/start.js";
import { runJob, STRIDE } from "../jobs/job.js";
import { Pursuit } from "../jobs/pursuit.js";
import { isJob } from "../jobs/shapes.js";
import { readQuestion } from "../jobs/wire.js";
import { Bulletin } from "./bulletin.js";
import { ClauseRings } from "./clause-rings.js";
import { roleOf } from "./roles.js";
import type { RivalNews, SharedQuestion, Tasks, Ticketed } from "./tasks.js";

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

/** Searches the whole problem until the question is settled. */
export function rival({ ticket, content }: Ticketed<Tasks["rival"]["task"]>): Tasks["rival"]["result"] {
  const question = roleOf(questionOf(content.question), content.rival);
  const incumbent = new Incumbent(question.problem);
  const rings = new ClauseRings(incumbent);
  rings.connect(content.clauses, content.rival);
  const pursuit = new Pursuit(question, incumbent, rings);
  const { search } = pursuit;
  const bulletin = new Bulletin(content.bulletin);
  const post = reporter(ticket);
  let solution: readonly number[] | undefined;
  try {
    for (;;) {
      if (question.goal === "optimize") bulletin.inform(incumbent);
      const outcome = pursuit.run(STRIDE / 4);
      if (outcome === "solution") solution = Array.from(question.problem.variables, (_, id) => search.values[id]);
      const news: RivalNews = { engine: search.engine, nodes: search.nodes, solution, bound: incumbent.bound };
      if (outcome === "finished" || (solution && question.goal === "first")) return news;
      post(news, outcome === "solution");
    }
  } catch (error) {
    if (error instanceof ModelError || error instanceof SearchStopped) return undefined;
    throw error;
  }
}
