// The program that a teacher would write for a model: read as terms, planned as statements, and written in either language.
import { comment } from "../engines/loops/emit/text.js";
import type { Expression } from "../model/expression.js";
import type { Model } from "../model/model.js";
import type { Shown } from "../model/shown.js";
import { planProgram } from "./planning/search.js";
import { readPuzzle } from "./reading/read.js";
import { renewAllowance } from "./terms/evaluate.js";
import { refuse, type Span } from "./terms/term.js";
import { inC } from "./writing/c.js";
import { LARGEST_SMALL } from "./writing/globals.js";
import { JAVASCRIPT } from "./writing/javascript.js";
import { Writer } from "./writing/writer.js";

export interface Request {
  readonly language: "js" | "c";
  readonly show: Shown | undefined;
  readonly isCounting: boolean;
  /** The reductions to leave out, by name. */
  readonly without: ReadonlySet<string> | undefined;
  /** The values of an unknown that the program is to try. They have both ends. */
  readonly spanOf: (unknown: Expression) => Span;
  /** For the head of the program, and for its standard error. */
  readonly notes: readonly string[];
  readonly warning: string | undefined;
}

function write(model: Model, { language, show, isCounting, without, spanOf, notes, warning }: Request): string {
  const puzzle = readPuzzle(model, show, spanOf);
  const program = planProgram(puzzle, isCounting, (rule) => !without?.has(rule));
  // A draft tells which helpers and functions there will be, and how large the numbers are.
  const draft = new Writer(language === "js" ? JAVASCRIPT : inC(false), program);
  draft.write(warning);
  const dialect = language === "js" ? JAVASCRIPT : inC(draft.expressions.magnitude > LARGEST_SMALL);
  const lines = new Writer(dialect, program, draft).write(warning);
  const which = puzzle.goals.length > 0 ? "each solution that beats those before it" : "each solution";
  const purpose = isCounting ? "Prints the number of solutions." : `Prints ${which} as a line of JSON.`;
  return `${[...[...(puzzle.title ? [puzzle.title] : []), purpose, ...notes].map(comment), ...lines].join("\n")}\n`;
}

export function plainProgram(model: Model, request: Request): string {
  renewAllowance();
  try {
    return write(model, request);
  } catch (error) {
    // Each pass follows the nesting of the terms.
    if (error instanceof RangeError) refuse("be written for expressions that are nested so deeply");
    throw error;
  }
}
