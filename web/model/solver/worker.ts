// The Web Worker. It is given one job at a time.
import { countAsync, emit, explainAsync, ModelError, type Progress, whyAsync } from "unriddle";
import { formatCsv } from "unriddle/data";
import type { Input } from "../input.js";
import { faultOf, faultsIn, isFault } from "./check.js";
import { blame, complete, survey } from "./configure.js";
import { draw } from "./draw.js";
import type { Answers, Found, Job, Question, Report, Request } from "./messages.js";
import { modelOf, readModel } from "./read.js";
import { record } from "./record.js";
import { search } from "./search.js";

let controller = new AbortController();

function report(message: Report): void {
  postMessage(message);
}

async function answer(job: Job): Promise<Answers[Question]> {
  const { question, input, engine, found = [], picks = new Map(), without, form } = job;
  if (question === "check") return faultsIn(input);
  controller = new AbortController();
  const model = await (question === "blame" ? readModel(input) : modelOf(input));
  const watched = {
    signal: controller.signal,
    onProgress: (progress: Progress) => report({ kind: "progress", progress }),
  };
  const options = { ...watched, engine };
  switch (question) {
    case "solve":
    case "list":
      return search(model, question, options, report);
    case "count":
      return countAsync(model, options);
    case "why":
      return whyAsync(model, options);
    case "draw":
      return draw(model, found as Found);
    case "csv":
      return formatCsv(model, found);
    case "survey":
      return survey(model, picks, watched);
    case "complete":
      return complete(model, picks, watched);
    case "blame":
      return blame(model, picks, watched);
    case "trace":
      return record(model);
    case "lesson":
      return explainAsync(model, { ...watched, without });
    case "program":
      return emit(model, form?.language ?? "js", { plain: form?.plain, without });
  }
}

function describeError(error: unknown, input: Input): string {
  if (isFault(error)) {
    const { place, message } = faultOf("error", error.message, input);
    return `in ${place}: ${message}`;
  }
  if (error instanceof ModelError) return error.message;
  return `the solver failed: ${error instanceof Error ? error.message : error}`;
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  if (request === "stop") return controller.abort();
  try {
    report({ kind: "answer", answer: await answer(request) });
  } catch (error) {
    report({ kind: "refusal", message: describeError(error, request.input) });
  }
});
