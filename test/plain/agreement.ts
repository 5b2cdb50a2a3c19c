// Holds plain programs to the answers of `solve`.
import { expect } from "vitest";
import { emit, type Model, type Options, solutions } from "../../src/index.js";
import { isMissing } from "../cli/programs.js";
import { type Printed, runC, runJavaScript } from "../engines/programs.js";

export interface Case {
  readonly label: string;
  readonly model: Model;
  readonly show?: Options["show"];
}

export const NO_WARNINGS = ["-Wall", "-Wextra", "-Werror"];

export const LANGUAGES = [
  { language: "js", isSkipped: false, run: runJavaScript },
  { language: "c", isSkipped: isMissing("gcc"), run: (sources: readonly string[]) => runC(sources, NO_WARNINGS) },
] as const;

/** With an objective, the last line must be one of the best solutions. Without, the lines are all of them, once each. */
export function expectAnswers({ label, model, show }: Case, { lines }: Printed) {
  const isOptimizing = model.ranking().length > 0;
  const wanted = [...solutions(model, { show, allOptimal: isOptimizing })].map((found) => JSON.stringify(found));
  // C may print more digits of a fraction than are needed to tell which number it is.
  const printed = lines.map((line) => JSON.stringify(JSON.parse(line)));
  if (isOptimizing && wanted.length > 0) expect(wanted, label).toContain(printed.at(-1));
  else expect(printed.sort(), label).toEqual(wanted.sort());
}

export function expectAgreement(cases: readonly Case[], { language, run }: (typeof LANGUAGES)[number]) {
  const printed = run(cases.map(({ model, show }) => emit(model, language, { plain: true, show })));
  for (const [index, one] of cases.entries()) expectAnswers(one, printed[index]);
}
