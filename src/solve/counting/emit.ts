import type { Language } from "../../engines/loops/emit/program.js";
import { planStages } from "../../engines/remember/planning/planner.js";
import { writeCountingProgram } from "../../engines/remember/program.js";
import { sweepOf } from "../../engines/remember/remember.js";
import { describeStages } from "../../engines/remember/wording.js";
import { findSymmetry } from "../../engines/symmetry/cases.js";
import { writeCasesProgram } from "../../engines/symmetry/program.js";
import { ModelError } from "../../model/errors.js";
import type { Problem } from "../../model/problem.js";
import { finish } from "../../model/steps.js";
import { presolve } from "../../presolve/presolve.js";
import { areCasesQuicker } from "./symmetry.js";

/** A program that prints the number of solutions, by remembering or by symmetry. Like a count, it ignores an objective. */
export function emitCount(stated: Problem, name: "js" | "c", language: Language): string {
  const presolved = finish(presolve(stated));
  if (presolved.kind === "open")
    throw new ModelError("emit() cannot count while a range has no end, and the conditions give it none; bound it");
  if (presolved.kind === "refuted")
    return writeCountingProgram(undefined, ["The conditions rule out every value."], name, language);
  const plan = finish(planStages(presolved.problem));
  if (plan.mayRepeat) {
    throw new ModelError(
      "emit() cannot write out a count in which unknowns that are not shown leave a choice; show them, or list instead",
    );
  }
  const symmetry = finish(findSymmetry(presolved));
  if (symmetry && finish(areCasesQuicker(presolved, symmetry, sweepOf(plan))))
    return finish(writeCasesProgram(presolved.written, symmetry, name, language));
  const { rule, text } = describeStages(plan);
  return writeCountingProgram(plan, [`${rule}: ${text}`], name, language);
}
