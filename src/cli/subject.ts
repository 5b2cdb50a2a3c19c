import { advised } from "../flatzinc/hinting.js";
import { axesOf, outlineOf } from "../flatzinc/outline.js";
import { readFlatZinc } from "../flatzinc/read.js";
import type { Axis } from "../model/axis.js";
import { type Compiled, compile, hinted, shownBy } from "../model/compile.js";
import type { Model } from "../model/model.js";
import type { Objective } from "../model/problem.js";
import { type Shown, takeApart } from "../model/shown.js";
import { finish } from "../model/steps.js";
import type { ModelSource } from "../parallel/saving/source.js";
import { UsageError } from "./errors.js";
import type { BestFlags } from "./flags.js";
import { readHint } from "./hint-file.js";
import { readSource } from "./input.js";
import { isFlatZinc, type ModelFlags, readModelFile } from "./model-file.js";

export const SUBJECT_KINDS = "a .riddle or .fzn model";

const OPTIMUM = { minimize: "minimum", maximize: "maximum" } as const;

/** What `solve` and `count` are asked about, in either language. */
export interface Subject {
  readonly model: Model | Compiled;
  readonly source: ModelSource;
  /** The shape of a solution. */
  readonly shown: Shown;
  readonly axes: ReadonlyMap<string, readonly Axis[]>;
  /** The model as it was written, unless that was in FlatZinc. */
  readonly written?: Model;
  /** Of the first objective. */
  readonly sense: Objective["sense"] | undefined;
  /** What the best value of each objective is called. */
  readonly optima: readonly string[];
}

type Goal = "first" | "list" | "count";

export async function readSubject(file: string, flags: ModelFlags & BestFlags, goal: Goal): Promise<Subject> {
  const subject = await readEither(file, flags, goal);
  if (flags.hint === undefined) return subject;
  const { model, shown } = subject;
  const values = await readHint(flags.hint, shown);
  return { ...subject, model: hinted("problem" in model ? model : finish(compile(model)), values) };
}

async function readEither(file: string, flags: ModelFlags & BestFlags, goal: Goal): Promise<Subject> {
  if (!isFlatZinc(file)) {
    const { model, source } = await readModelFile(file, flags);
    const ranking = model.ranking();
    const optima = ranking.map(({ sense, expression }) =>
      sense === "minimize" && expression === model.penalty() ? "least penalty" : OPTIMUM[sense],
    );
    const shown = shownBy(model, undefined);
    return { model, source, shown, axes: model.axes, written: model, sense: ranking.at(0)?.sense, optima };
  }
  if (flags.set || flags.data) throw new UsageError("FlatZinc has no params for --set or --data to give values to");
  const input = await readSource(file);
  const { problem, outputs, hint } = readFlatZinc(input);
  const shown = outlineOf(outputs);
  const isEnumerated = goal === "count" || (goal === "list" && !problem.objective);
  const model = { problem: advised(problem, isEnumerated), assemble: takeApart(shown, []), hint };
  return {
    model,
    source: { language: "flatzinc", text: input.text },
    shown,
    axes: axesOf(outputs),
    sense: problem.objective?.sense,
    optima: problem.objective ? [OPTIMUM[problem.objective.sense]] : [],
  };
}
