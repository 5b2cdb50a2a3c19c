import { c } from "../engines/loops/emit/c-program.js";
import { javaScript } from "../engines/loops/emit/javascript-program.js";
import { writeProgram } from "../engines/loops/emit/program.js";
import { planLoops } from "../engines/loops/planning/planner.js";
import { compile, shownBy } from "../model/compile.js";
import { describeValue, ModelError } from "../model/errors.js";
import { appendShown, jsonNotation, type LinePart } from "../model/line.js";
import type { Model } from "../model/model.js";
import type { Problem } from "../model/problem.js";
import { finish, type Steps } from "../model/steps.js";
import { nameShown } from "../presolve/projection.js";
import { rangesOf } from "../presolve/ranges.js";
import { lessonOn } from "./lesson.js";
import { checkShowOption } from "./options.js";
import type { Options } from "./types.js";

/** The problem with a variable for everything that a program prints or compares; the objective's comes last. */
function* withOutputs(problem: Problem): Steps<Problem> {
  if (problem.variables.some((variable) => variable.domain.length === 0)) return problem;
  const shown = problem.objective ? [...problem.shown, problem.objective.node] : problem.shown;
  return yield* nameShown({ ...problem, shown, objective: undefined }, yield* rangesOf(problem));
}

/**
 * The planned loops as a whole program in JavaScript or C, which prints each solution as a line of JSON; with an
 * objective, each solution that beats those before it.
 */
export function emit(model: Model, language: "js" | "c", options: Pick<Options, "show"> = {}): string {
  if (language !== "js" && language !== "c")
    throw new ModelError(`emit() writes "js" or "c", but got ${describeValue(language)}`);
  checkShowOption(options);
  const { problem: stated } = finish(compile(model, options.show));
  if (stated.nodes.some((node) => node.kind === "satisfies")) {
    throw new ModelError("emit() cannot write out satisfies(), whose test is a JavaScript function");
  }
  const writer = language === "js" ? javaScript() : c();
  const { problem, presolved, notes } = finish(lessonOn(finish(withOutputs(stated))));
  if (!presolved)
    return writeProgram(undefined, [...notes, "The conditions rule out every value, so no loop is needed."], writer);

  const { plan } = finish(planLoops(presolved.problem, "list", true));
  const values = problem.shown.map((variable) => plan.values[variable]);
  const objective = stated.objective && { value: values[values.length - 1], sense: stated.objective.sense };
  const line: LinePart[] = [];
  appendShown(shownBy(model, options.show), jsonNotation(), line);
  return writeProgram({ plan, output: { line, values, objective } }, notes, writer);
}
