// What the solver must find out before a plain program can be written: the values that each unknown is to try.
import { compile } from "../../model/compile.js";
import { highest, isBounded, lowest } from "../../model/domain.js";
import { ModelError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import type { Problem } from "../../model/problem.js";
import { finish } from "../../model/steps.js";
import { plainProgram, type Request } from "../../plain/plain.js";
import { Overflow } from "../../plain/terms/build.js";
import type { Span } from "../../plain/terms/term.js";
import { type Lesson, lessonOn } from "./lesson.js";

interface Question extends Pick<Request, "language" | "show" | "isCounting" | "without"> {
  /** The most work to spend on finding where open ranges can be cut off. */
  readonly work: number;
}

const NO_VALUES: Span = { min: 1, max: 0 };

function spansOf({ variables }: Problem): Span[] {
  return variables.map(({ domain }) => (domain.length > 0 ? { min: lowest(domain), max: highest(domain) } : NO_VALUES));
}

/** What the head of the program says about the ends that the model leaves out, and what it warns of when it runs. */
function remarksOn({ presolved, notes, cut }: Lesson, isOptimizing: boolean): Pick<Request, "notes" | "warning"> {
  const remark = (note: string): Pick<Request, "notes" | "warning"> => ({
    notes: [...notes, note],
    warning: undefined,
  });
  if (!cut)
    return remark(
      presolved ? "Where a range has no end, the conditions give it one." : "The conditions rule out every value.",
    );
  if (cut.width === undefined) return remark("No solution lies beyond that.");
  if (isOptimizing) return remark("No better solution lies beyond that.");
  return { notes, warning: `${notes.join(" ")} There may be more solutions beyond that.` };
}

/** The ranges are the model's own wherever they have ends, and arithmetic on them is exact. */
export function emitPlain(model: Model, { work, ...question }: Question): string {
  const { problem, tieBreakers = [] } = finish(compile(model, question.show));
  const positions = new Map([...model.unknowns.keys()].map((unknown, position) => [unknown, position]));
  const write = (spans: readonly Span[], remarks: Pick<Request, "notes" | "warning">): string | Overflow => {
    try {
      return plainProgram(model, {
        ...question,
        ...remarks,
        spanOf: (unknown) => spans[positions.get(unknown) as number],
      });
    } catch (error) {
      if (error instanceof Overflow) return error;
      throw error;
    }
  };
  const declared = spansOf(problem);
  const open = problem.variables.find(({ domain }) => domain.length > 0 && !isBounded(domain));
  const asDeclared = open ? undefined : write(declared, { notes: [], warning: undefined });
  if (typeof asDeclared === "string") return asDeclared;

  const isOptimizing = problem.objective !== undefined && !question.isCounting;
  const lesson = finish(lessonOn(problem, { goal: isOptimizing ? "optimize" : "first", work }));
  const { presolved, cut } = lesson;
  const needsAll = question.isCounting || tieBreakers.length > 0;
  const doubt =
    cut?.doubt ?? (cut?.width !== undefined && needsAll ? `the range of ${open?.name} has no end` : undefined);
  if (doubt !== undefined)
    throw new ModelError(`emit() cannot tell where the loops may end: ${doubt}; give the range an end`);

  const remarks = open ? remarksOn(lesson, isOptimizing) : { notes: [], warning: undefined };
  const narrowed = presolved ? spansOf(presolved.problem) : declared.map(() => NO_VALUES);
  const window = cut ? spansOf(lesson.problem) : narrowed;
  const ended = declared.map(({ min, max }, position) => ({
    min: Number.isFinite(min) ? min : window[position].min,
    max: Number.isFinite(max) ? max : window[position].max,
  }));
  const withEnds = open && presolved && write(ended, remarks);
  if (typeof withEnds === "string") return withEnds;
  const why = "To keep arithmetic exact, the ranges leave out values that the conditions rule out.";
  const last = write(narrowed, { ...remarks, notes: [...remarks.notes, ...(presolved ? [why] : [])] });
  if (typeof last === "string") return last;
  throw last;
}
