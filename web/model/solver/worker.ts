// The Web Worker. It is given one job at a time.
import {
  countAsync,
  type Explanation,
  emit,
  explainAsync,
  type Model,
  ModelError,
  ParseError,
  type Progress,
  solveAsync,
  whyAsync,
} from "unriddle";
import { faultOf, faultsIn } from "./check.js";
import { list } from "./list.js";
import type { Answers, Job, Lesson, Question, Report, Request } from "./messages.js";
import { modelOf } from "./read.js";
import { record } from "./record.js";

let controller = new AbortController();

function report(message: Report): void {
  postMessage(message);
}

/** A model that cannot be written as a program still has its lesson, with the reason among the notes. */
function withPrograms(model: Model, explanation: Explanation): Lesson {
  if (explanation.status === "stopped") return { ...explanation, programs: undefined };
  try {
    return { ...explanation, programs: { js: emit(model, "js"), c: emit(model, "c") } };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { ...explanation, notes: [...explanation.notes, `${error.message}.`], programs: undefined };
  }
}

async function answer({ question, input, engine }: Job): Promise<Answers[Question]> {
  if (question === "check") return faultsIn(input);
  controller = new AbortController();
  const model = await modelOf(input);
  const watched = {
    signal: controller.signal,
    onProgress: (progress: Progress) => report({ kind: "progress", progress }),
  };
  const options = { ...watched, engine };
  switch (question) {
    case "solve":
      return solveAsync(model, options);
    case "list":
      return list(model, options, (rows) => report({ kind: "rows", rows }));
    case "count":
      return countAsync(model, options);
    case "why":
      return whyAsync(model, options);
    case "trace":
      return record(model);
    case "lesson":
      return withPrograms(model, await explainAsync(model, watched));
  }
}

function describeError(error: unknown, text: string): string {
  if (error instanceof ModelError) return error.message;
  if (!(error instanceof ParseError)) return `the solver failed: ${error instanceof Error ? error.message : error}`;
  return `line ${error.line}: ${faultOf("error", error.message, text).message}`;
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  if (request === "stop") return controller.abort();
  try {
    report({ kind: "answer", answer: await answer(request) });
  } catch (error) {
    report({ kind: "refusal", message: describeError(error, request.input.text) });
  }
});
