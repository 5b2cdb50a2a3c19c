// The planned loops as a whole program for people to read. The user's text reaches it only inside escaped strings and
// comments, and as identifiers made of plain letters.
import type { LinePart } from "../../../model/line.js";
import { isConstant } from "../formulas.js";
import type { Formula, Plan, Reduction } from "../plan.js";
import { type Declarer, indented, nestLines, statementLines } from "./nest.js";
import { BINDING, type Printer } from "./printer.js";
import { schedule } from "./schedule.js";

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

/** The keywords of both languages, and the names that the programs or C's headers use. */
const RESERVED: ReadonlySet<string> = new Set(
  `abs alignas alignof arguments asm auto await bitCount bitIndex bool break case catch char class console const
  constexpr continue debugger default delete do double else enum errno eval export extends extern false finally float for
  found function goto i386 if implements import in inline instanceof int interface isNew isPrime isSquare let linux llabs long
  main max min modulo new nextFree nextPrime null nullptr package power printf private protected public rank register restrict
  return root search short signed sizeof static stderr stdin stdout struct super switch target this throw true try typedef typeof
  undefined union unix unsigned var void volatile while with yield floorDivide static_assert thread_local
  addRow caseCount firstRow nextRow rowValue gcd lcm divisorCount divisorSum divisorCountBlocks divisorSumBlocks`.split(
    /\s+/,
  ),
);

export function identifierFor(formula: Formula, used: Set<string>): string {
  const fallback = formula.type === "bits" ? "bits" : formula.type === "truth" ? "holds" : "part";
  const plain =
    (formula.name ?? fallback)
      .replace(/[^A-Za-z0-9]+/g, "_")
      .replace(/^_|_$/g, "")
      .slice(0, 24) || "value";
  const isSafe = /^([a-z]|[A-Z](_|\d|$))/.test(plain) && !RESERVED.has(plain) && !/_t$|^table\d/.test(plain);
  const base = isSafe ? plain : `the_${plain}_`;
  let identifier = base;
  for (let number = 2; used.has(identifier); number++) identifier = `${base}${/\d$/.test(base) ? "_" : ""}${number}`;
  used.add(identifier);
  return identifier;
}

/** A comment that nothing in `text` can end or continue: no line break, and no backslash, also as a trigraph. */
export function comment(text: string): string {
  return `// ${text.replace(/[\p{C}\p{Zl}\p{Zp}\\]/gu, " ").replaceAll("??", "? ?")}`.trimEnd();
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
