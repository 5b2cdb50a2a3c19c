import type { Search } from "../../engines/search.js";
import type { Compiled } from "../../model/compile.js";
import { ModelError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import type { OptionRule } from "../../model/options.js";
import type { Shown, Solution } from "../../model/shown.js";
import { finish, type Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { EngineSettings } from "../choosing/engine.js";
import { Inquiry } from "../inquiry.js";
import { type AllOptions, checkOptions } from "../options.js";
import { finishAsync } from "../pacer.js";
import { resultOf } from "../questions.js";
import type { AsyncOptions, Options, Result } from "../types.js";
import { Sampler } from "./sampler.js";

/** The further option of a sample. */
export interface SampleOptions {
  /** How many solutions to draw. By default, 1. */
  readonly size?: number | undefined;
}

/** The answer of `sample`. */
export interface SampleResult<Found> extends Result {
  /** The draws, which may repeat. There are fewer than `size` only if the status is `stopped` or `unsatisfiable`. */
  readonly solutions: Found[];
}

const SIZE: OptionRule = ["a whole number, 1 or more", (value) => Number.isSafeInteger(value) && Number(value) >= 1];

/** @internal An inquiry whose solutions are the draws. */
export function samplingOf(model: Model | Compiled, asked: AllOptions & SampleOptions): Inquiry {
  checkOptions(asked, { size: SIZE });
  if (asked.limit !== undefined) throw new ModelError("a sample takes the option size, not limit");
  const { size = 1, ...options } = asked;
  function* start({ problem }: Presolved, _: unknown, settings: EngineSettings): Steps<Search> {
    yield;
    return new Sampler(problem, settings, size);
  }
  return new Inquiry(model, "sample", { ...options, limit: size }, start);
}

function* sampleSteps<Found>(model: Model, options: AllOptions & SampleOptions): Steps<SampleResult<Found>> {
  const inquiry = samplingOf(model, options);
  const solutions: Found[] = [];
  for (let event = inquiry.step(); event !== "ended"; event = inquiry.step()) {
    if (event === "solution") solutions.push(inquiry.solution() as Found);
    else yield;
  }
  return { ...resultOf(inquiry), solutions };
}

/** Independent draws, in each of which every solution is exactly as likely. An objective is ignored. */
export function sample<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SampleOptions = {},
): SampleResult<Solution<Show>> {
  return finish(sampleSteps(model, options));
}

/** Like `sample`, but lets the event loop run meanwhile. */
export async function sampleAsync<const Show extends Shown | undefined = undefined>(
  model: Model,
  options: Options<Show> & SampleOptions & AsyncOptions = {},
): Promise<SampleResult<Solution<Show>>> {
  return finishAsync(sampleSteps(model, options));
}
