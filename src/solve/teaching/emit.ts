import { c } from "../../engines/loops/emit/c-program.js";
import { javaScript } from "../../engines/loops/emit/javascript-program.js";
import { writeProgram } from "../../engines/loops/emit/program.js";
import { underlying } from "../../engines/loops/emit/schedule.js";
import { type Nest, optimizingNest } from "../../engines/loops/nests.js";
import { halvesBeating, meetingNest } from "../../engines/meeting/program.js";
import { listingWay, type Way } from "../../engines/tightest/chosen.js";
import { writeCoverProgram } from "../../engines/tightest/program.js";
import { compile, shownBy } from "../../model/compile.js";
import { describeValue, ModelError } from "../../model/errors.js";
import type { Expression } from "../../model/expression.js";
import { appendShown, jsonNotation, type LinePart } from "../../model/line.js";
import type { Model } from "../../model/model.js";
import type { OptionRule } from "../../model/options.js";
import { type Shown, takeApart } from "../../model/shown.js";
import { finish } from "../../model/steps.js";
import { emitCount } from "../counting/emit.js";
import { checkShowOption } from "../options.js";
import type { ExplainOptions } from "../types.js";
import { emitPlain } from "./emit-plain.js";
import { describeFindings } from "./findings.js";
import { lessonOn } from "./lesson.js";
import { switchedOff, WITHOUT_RULE } from "./without.js";

/** The most work that goes into finding where open ranges can be cut off: about two seconds' worth. */
const CUTTING_WORK = 500_000_000;

/** The options of `emit`. */
export interface EmitOptions extends Pick<ExplainOptions, "show" | "without"> {
  /** Write a program that prints the number of solutions instead. */
  readonly count?: boolean | undefined;
  /** Write it to be read: with the model's own names, arrays and loops, and backtracking as a recursive function. */
  readonly plain?: boolean | undefined;
}

/** What is printed or optimised takes the name of the `let` that it is. Presolve has dissolved the other `let`s. */
function nameResults(model: Model, show: Shown | undefined, { shown, objective }: Nest): void {
  const names = new Map([...model.named].map(([name, value]) => [value, name]));
  const unknowns = new Set(Array.from(model.unknowns.values(), ({ name }) => name));
  const leaves: Expression[] = [];
  takeApart(shownBy(model, show), leaves);
  const results = [
    [model.objective?.expression, objective] as const,
    ...leaves.map((leaf, slot) => [leaf, shown[slot]] as const),
  ];
  for (const [expression, result] of results) {
    const [name, formula] = [expression && names.get(expression), result && underlying(result)];
    if (name !== undefined && formula && !unknowns.has(formula.name ?? "")) formula.name = name;
  }
}

/**
 * The planned loops as a whole program in JavaScript or C, which prints each solution as a line of JSON; with an
 * objective, each solution that beats those before it. Open ranges are cut off only beyond the answer of `solve`.
 */
export function emit(model: Model, language: "js" | "c", options: EmitOptions = {}): string {
  if (language !== "js" && language !== "c")
    throw new ModelError(`emit() writes "js" or "c", but got ${describeValue(language)}`);
  const flag: OptionRule = ["true or false", (value) => typeof value === "boolean"];
  checkShowOption(options, { ...WITHOUT_RULE, count: flag, plain: flag });
  const without = switchedOff(options);
  const { show, count: isCounting = false } = options;
  if (options.plain) return emitPlain(model, { language, show, isCounting, without, work: CUTTING_WORK });
  if (without && options.count) throw new ModelError("emit() cannot leave reductions out of a program that counts");
  const { problem: stated, tieBreakers = [] } = finish(compile(model, options.show));
  if (tieBreakers.length > 0 && !options.count) {
    throw new ModelError(
      "emit() writes the loops for one objective, and this model ranks several; add them up with weights",
    );
  }
  if (stated.nodes.some((node) => node.kind === "satisfies")) {
    throw new ModelError("emit() cannot write out satisfies(), whose test is a JavaScript function");
  }
  const writer = language === "js" ? javaScript() : c();
  if (options.count) return emitCount(stated, language, writer);
  const sense = stated.objective?.sense;
  const { presolved, notes, cut } = finish(
    lessonOn(stated, { goal: sense ? "optimize" : "first", work: CUTTING_WORK }, without),
  );
  if (cut?.doubt !== undefined)
    throw new ModelError(`emit() cannot tell where the loops may end: ${cut.doubt}; give the range an end`);
  const line: LinePart[] = [];
  appendShown(shownBy(model, options.show), jsonNotation(), line);
  let way: Way = {};
  if (presolved) way = sense ? { nest: finish(optimizingNest(presolved)) } : finish(listingWay(presolved));
  const { nest: plain, cover } = way;
  const warning = cut?.width === undefined ? undefined : `${notes.join(" ")} There may be more solutions beyond that.`;
  if (presolved && cover)
    return writeCoverProgram(cover, { written: presolved.written, line, notes, warning }, language, writer);
  if (!presolved || !plain)
    return writeProgram(undefined, [...notes, "The conditions rule out every value, so no loop is needed."], writer);

  const halves = halvesBeating(plain, presolved);
  const meeting = halves && finish(meetingNest(presolved, halves));
  const nest = meeting ?? plain;
  nameResults(model, options.show, nest);
  const objective = sense && nest.objective && { value: nest.objective, sense };
  const plan = { ...nest.plan, reductions: [...describeFindings(presolved), ...nest.plan.reductions] };
  const output = { line, values: nest.shown, objective, mayRepeat: nest.mayRepeat };
  const search = { plan, output, prelude: meeting?.prelude(language, writer) };
  if (!cut) return writeProgram(search, notes, writer);
  if (cut.width === undefined) return writeProgram(search, [...notes, "No solution lies beyond that."], writer);
  if (sense) return writeProgram(search, [...notes, "No better solution lies beyond that."], writer);
  return writeProgram(search, notes, writer, warning);
}
