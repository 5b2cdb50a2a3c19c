import { refuseWithoutCodeGeneration } from "../../engines/loops/loops.js";
import { type Compiled, compile } from "../../model/compile.js";
import type { Model } from "../../model/model.js";
import { finish, type Steps } from "../../model/steps.js";
import { type AllOptions, checkOptions, refuseLimit } from "../options.js";
import { finishAsync, Pacer } from "../pacer.js";
import type { AsyncOptions, ExplainOptions, Explanation } from "../types.js";
import { Investigation } from "./explaining/investigation.js";
import { withMembers } from "./lesson.js";
import { switchedOff, WITHOUT_RULE } from "./without.js";

function* explainSteps(model: Model, options: AllOptions & ExplainOptions): Steps<Explanation> {
  checkOptions(options, WITHOUT_RULE);
  refuseLimit(options);
  refuseWithoutCodeGeneration();
  const without = switchedOff(options);
  const pacer = new Pacer(options);
  const investigation = new Investigation();
  function* investigate(compiling: Steps<Compiled>): Steps<"complete"> {
    const compiled = yield* compiling;
    yield* investigation.run({ ...compiled, problem: withMembers(compiled.problem, model) }, without);
    return "complete";
  }
  const stats = (): Explanation["stats"] => ({
    engine: "loops",
    nodes: Number(investigation.findings.visits.loops.states),
    seconds: pacer.seconds,
  });
  const report = (): void => options.onProgress?.({ ...stats(), solutions: investigation.findings.count });
  const status = yield* pacer.run(investigate(compile(model, options.show)), report);
  if (status) return { status, stats: stats(), ...investigation.findings };
  return { status: "stopped", reason: pacer.reasonToStop, stats: stats(), ...investigation.findings };
}

/** How the search for every solution is made smaller, and how many states each way of searching visits. */
export function explain(model: Model, options: ExplainOptions = {}): Explanation {
  return finish(explainSteps(model, options));
}

/** Like `explain`, but lets the event loop run meanwhile. */
export function explainAsync(model: Model, options: ExplainOptions & AsyncOptions = {}): Promise<Explanation> {
  return finishAsync(explainSteps(model, options));
}
