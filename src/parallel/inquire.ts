import type { Compiled } from "../model/compile.js";
import { ModelError } from "../model/errors.js";
import type { Model } from "../model/model.js";
import { startAnyEngine } from "../solve/counting/start.js";
import { Inquiry } from "../solve/inquiry.js";
import { type AllParallelOptions, checkParallelOptions, isDurable } from "./options.js";
import type { ModelSource } from "./saving/source.js";
import { SharedSearch } from "./shared-search.js";

/**
 * An inquiry that threads or workers help with. Whoever steps it must await its `pause` and, at the end, its `close`.
 * A checkpoint knows the model again by its `source`, which must therefore decide all of it, with what is shown.
 */
export function inquire(
  model: Model | Compiled,
  goal: "first" | "list" | "count",
  all: AllParallelOptions,
  source?: ModelSource,
): Inquiry {
  checkParallelOptions(all);
  const { threads, queue, checkpoint, onNotice, ...options } = all;
  if (checkpoint !== undefined && goal !== "count") throw new ModelError("only a count can have a checkpoint");
  if (threads === 1 && !isDurable(all)) return new Inquiry(model, goal, options, startAnyEngine);

  let latest: SharedSearch | undefined;
  return new Inquiry(model, goal, options, startAnyEngine, (question, incumbent) => {
    if (!question.problem.nodes.some((node) => node.kind === "satisfies")) {
      // Of a count of the best solutions, only the counting is saved, and its problem is more than the source says.
      const settings = question.goal === "count" ? all : { ...all, checkpoint: undefined };
      latest = new SharedSearch(question, incumbent, settings, options.allOptimal ? undefined : source, latest);
      return latest;
    }
    if (threads === undefined && !isDurable(all)) return undefined;
    throw new ModelError(
      "a model that uses satisfies runs on the calling thread, because a function can be neither sent nor saved; " +
        "leave out threads, queue and checkpoint",
    );
  });
}
