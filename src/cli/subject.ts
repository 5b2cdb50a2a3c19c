import { advised } from "../flatzinc/hinting.js";
import { outlineOf } from "../flatzinc/outline.js";
import { readFlatZinc } from "../flatzinc/read.js";
import { type Compiled, shownBy } from "../model/compile.js";
import type { Model } from "../model/model.js";
import type { Objective } from "../model/problem.js";
import { type Shown, takeApart } from "../model/shown.js";
import type { ModelSource } from "../parallel/saving/source.js";
import { UsageError } from "./errors.js";
import { readSource } from "./input.js";
import { isFlatZinc, type ModelFlags, readModelFile } from "./model-file.js";

export const SUBJECT_KINDS = "a .riddle or .fzn model";

/** What `solve` and `count` are asked about, in either language. */
export interface Subject {
  readonly model: Model | Compiled;
  readonly source: ModelSource;
  /** The shape of a solution. */
  readonly shown: Shown;
  readonly sense: Objective["sense"] | undefined;
}

export async function readSubject(file: string, flags: ModelFlags, goal: "first" | "list" | "count"): Promise<Subject> {
  if (!isFlatZinc(file)) {
    const { model, source } = await readModelFile(file, flags);
    return { model, source, shown: shownBy(model, undefined), sense: model.objective?.sense };
  }
  if (flags.set || flags.data) throw new UsageError("FlatZinc has no params for --set or --data to give values to");
  const input = await readSource(file);
  const { problem, outputs } = readFlatZinc(input);
  const shown = outlineOf(outputs);
  const isEnumerated = goal === "count" || (goal === "list" && !problem.objective);
  const model = { problem: advised(problem, isEnumerated), assemble: takeApart(shown, []) };
  return { model, source: { language: "flatzinc", text: input.text }, shown, sense: problem.objective?.sense };
}
