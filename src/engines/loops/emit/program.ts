// The planned loops as a whole program for people to read. The user's text reaches it only inside escaped strings and
// comments, and as identifiers made of letters.
import type { LinePart } from "../../../model/line.js";
import { isConstant } from "../formulas.js";
import type { Formula, Plan, Reduction } from "../plan.js";
import { type Declarer, indented, nestLines, statementLines } from "./nest.js";
import { BINDING, type Printer } from "./printer.js";
import { schedule } from "./schedule.js";
import { comment, identifierOf, isReserved } from "./text.js";

/** What a program is to print. */
export interface Output {
  readonly line: readonly LinePart[];
  /** One for each slot of the line. */
  readonly values: readonly Formula[];
  /** With an objective, only solutions that beat all before them are printed. */
  readonly objective?: { readonly value: Formula; readonly sense: "minimize" | "maximize" };
  /** Whether the loops can come to the same values twice. Without an objective, those printed are then remembered. */
  readonly mayRepeat: boolean;
}

/** What differs between the languages, beyond formulas. */
export interface Language {
  readonly printer: Printer;
  readonly declare: Declarer;
  /** Declares `target`, which starts at `value`. */
  declareTarget(value: string): string;
  printLine(output: Output): string[];
  /** The test that remembers `values`, and holds if they have not come before. */
  isNew(values: readonly string[]): string;
  /** Leaves all the loops within `block`. */
  escapeFrom(block: readonly string[]): string[];
  readonly escape: string;
  /** Puts `body` in a program, after the tables and helpers that it uses, and any `preamble`. It ends with any `warning`. */
  wrap(body: readonly string[], warning: string | undefined, preamble?: string): string[];
}

/** What comes before the loops: declarations, and the first `lines` of the search. */
export interface Prelude {
  readonly preamble: string;
  readonly lines: readonly string[];
}

/** The names that the programs use themselves. */
const OWN_NAMES: ReadonlySet<string> = new Set(
  `addRow bitCount bitIndex caseCount divisorCount divisorCountBlocks divisorSum divisorSumBlocks firstRow floorDivide found gcd isNew
  isPrime isSquare lcm max min modulo nextFree nextPrime nextRow power rank root rowValue search target`.split(/\s+/),
);

export function identifierFor(formula: Formula, used: Set<string>): string {
  const fallback = formula.type === "bits" ? "bits" : formula.type === "truth" ? "holds" : "part";
  const isTaken = (other: string): boolean => used.has(other) || OWN_NAMES.has(other) || isReserved(other, "js");
  // Tables are numbered, and words with a capital are the programs' types and constants.
  const word = identifierOf(formula.name ?? fallback, "c", () => false).replace(
    /^(?=table(\d|$)|[A-Z][A-Za-z])/,
    "the_",
  );
  const identifier = identifierOf(word, "c", isTaken);
  used.add(identifier);
  return identifier;
}

export function searchLines(plan: Plan, output: Output, language: Language): string[] {
  const { printer, declare } = language;
  const { objective } = output;
  const { blocks, homes } = schedule(plan, objective ? [...output.values, objective.value] : output.values, "read");
  const used = new Set<string>();
  for (const formula of homes.keys()) printer.names.set(formula, identifierFor(formula, used));

  const opening = statementLines(blocks[0].statements, printer, declare, "return;");
  let innermost = language.printLine(output);
  if (objective) {
    const isLeast = objective.sense === "minimize";
    const value = printer.print(objective.value, "number", BINDING.sum);
    opening.unshift(language.declareTarget(String((isLeast ? 1 : -1) * (plan.cost?.max ?? 0))));
    const onward = isConstant(objective.value) ? "return;" : `target = ${value} ${isLeast ? "-" : "+"} 1;`;
    innermost = [`if (${value} ${isLeast ? "<=" : ">="} target) {`, ...indented([...innermost, onward]), "}"];
  } else if (output.mayRepeat) {
    const values = output.values.map((value) => printer.print(value, "number"));
    innermost = [`if (${language.isNew(values)}) {`, ...indented(innermost), "}"];
  }
  const shown = blocks.slice(1, plan.shownLoops + 1);
  const hidden = blocks.slice(plan.shownLoops + 1);
  const centre =
    hidden.length === 0
      ? innermost
      : language.escapeFrom(nestLines(hidden, printer, declare, [...innermost, language.escape]));
  return [...opening, ...nestLines(shown, printer, declare, centre)];
}

export function headingOf(
  notes: readonly string[],
  reductions: readonly Reduction[],
  prints = "each solution as a line of JSON",
): string[] {
  const remarks = [...notes, ...reductions.map(({ rule, text }) => `${rule}: ${text}`)];
  return [`Loops planned by unriddle. Prints ${prints}.`, ...remarks].map(comment);
}

/** Without a `search`, the program prints no solution. A `warning` goes to its standard error. */
export function writeProgram(
  search: { plan: Plan; output: Output; prelude?: Prelude | undefined } | undefined,
  notes: readonly string[],
  language: Language,
  warning?: string,
): string {
  const { lines = [], preamble } = search?.prelude ?? {};
  const body = search ? indented([...lines, ...searchLines(search.plan, search.output, language)]) : [];
  const heading = headingOf(notes, search?.plan.reductions ?? []);
  return `${[...heading, "", ...language.wrap(body, warning, preamble)].join("\n")}\n`;
}
