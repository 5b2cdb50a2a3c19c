// The code that the engine runs: one function for each loop, which keeps its cursor in `saved`. When the budget runs out,
// `depth` says how many loops were open. To resume, each starts again from its cursor, and so recomputes whatever the
// loops inside it need.
//
// V8 throws a function's optimised code away when it reaches an operation that has never run, and compiling these again
// would take longer than many searches do. So the paths that pause and resume only set variables, and return.
import { fitsWord } from "../formulas.js";
import type { Formula, Loop, Operator, Plan } from "../plan.js";
import { MOST_KEPT } from "../sieve.js";
import { FastPrinter } from "./javascript.js";
import { type Declarer, loopStep, loopTest, nestLines, statementLines } from "./nest.js";
import { BINDING } from "./printer.js";
import { type Block, type Schedule, type Statement, schedule, underlying } from "./schedule.js";

/** What a loop's function returns. */
const EXHAUSTED = 0;
export const PAUSED = 1;
export const FOUND = 2;

/** The places in `state.registers`: the budget left, the loops that are open, and the iterations that were no guess. */
export const BUDGET = 0;
export const DEPTH = 1;
export const COMPUTED = 2;
/** The share that is done is read from this many loops, which keep their ends in `firsts` and `lasts`. */
export const LOOPS_MEASURED = 6;

/** The innermost loops of a count run without pausing if, at the very worst, they take this many steps: some 50 ms. */
const MOST_UNCHECKED_STEPS = 20_000_000;
const MOST_UNCHECKED_LOOPS = 12;
/** With tallies up to this, the count for one budget stays exact. */
const MOST_PLAIN_TALLY = 2 ** 20;
/** The steps that an operator may take at the very worst, where that is not one. A user's test has no bound, and nor has factorising. */
const WORST_STEPS: Partial<Record<Operator, number>> = {
  satisfies: Infinity,
  isPrime: 100_000,
  nextPrime: 100_000,
  gcd: 20,
  lcm: 20,
  divisorCount: Infinity,
  divisorSum: Infinity,
};
/** What a statement that may make a slow call takes from the budget, so that a run of them is soon paused. */
const SLOW_CALL_COST = 200;
/** A statement with more operations than this takes one from the budget for each: so long a function is not optimised. */
const LONG_STATEMENT = 300;

export interface Generated {
  /** The body of a function of `state` and `runtime`, which returns the function that searches. */
  readonly source: string;
  readonly printer: FastPrinter;
  /** How many values are passed from one loop's function to another's. */
  readonly slots: number;
  /** By depth, from 1. */
  readonly loops: readonly (Loop | undefined)[];
  /** About how many units of work one iteration takes. */
  readonly workPerIteration: number;
}

const declare: Declarer = (_, isCursor) => (isCursor ? "let" : "const");

class ResumableWriter {
  readonly printer: FastPrinter = new FastPrinter();
  readonly slots: Map<Formula, string> = new Map();
  readonly schedule: Schedule;
  private readonly plan: Plan;
  private readonly isCounting: boolean;
  private readonly tally: Formula | undefined;
  /** The block from which on the loops are plainly nested, in one function. */
  private readonly firstUnchecked: number;

  constructor(plan: Plan, isCounting: boolean) {
    this.plan = plan;
    this.isCounting = isCounting;
    this.tally = plan.isTallied ? plan.stages.findLast((stage) => stage.loop)?.loop?.size : undefined;
    const results = isCounting ? [this.tally] : [...plan.values, plan.cost];
    this.schedule = schedule(
      plan,
      results.filter((result) => result !== undefined),
      plan.isTallied ? "tally" : "run",
    );
    const { blocks, homes, imports } = this.schedule;
    for (const formula of homes.keys()) this.printer.names.set(formula, `v${formula.id}`);
    this.firstUnchecked = this.findUnchecked();
    for (const index of blocks.keys()) {
      for (const formula of imports[index]) {
        if (this.slots.has(formula) || (homes.get(formula) as number) >= this.firstUnchecked) continue;
        this.slots.set(formula, `${fitsWord(formula) ? "words" : "numbers"}[${this.slots.size}]`);
      }
    }
  }

  write(): string[] {
    const { blocks } = this.schedule;
    const lines = ["function loop0() {", ...this.bodyLines(0, `return ${EXHAUSTED};`), `return ${EXHAUSTED};`, "}"];
    for (let index = 1; index < this.firstUnchecked; index++)
      for (const line of this.resumableLines(index)) lines.push(line);
    return this.firstUnchecked < blocks.length ? lines.concat(this.uncheckedLines()) : lines;
  }

  private findUnchecked(): number {
    const { blocks } = this.schedule;
    if (!this.isCounting || this.plan.shownLoops < blocks.length - 1 || (this.tally?.max ?? 0) > MOST_PLAIN_TALLY)
      return blocks.length;
    let first = blocks.length;
    for (let steps = 0; first > 1 && blocks.length - first < MOST_UNCHECKED_LOOPS; first--) {
      const { loop, statements } = blocks[first - 1];
      const formulas = [...statements.map(({ formula }) => formula), (loop as Loop).next];
      steps = (loop as Loop).most * (steps + formulas.reduce((total, formula) => total + this.stepsOf(formula), 0));
      if (!(steps <= MOST_UNCHECKED_STEPS) || statements.some((statement) => this.costOfLength(statement) > 0)) break;
    }
    return first;
  }

  /** The operations in a formula's own code. */
  private stepsOf(formula: Formula, worst: typeof WORST_STEPS = WORST_STEPS): number {
    const own = worst[formula.operator] ?? 1;
    return formula.operands.reduce(
      (total, operand) =>
        total + (this.printer.names.has(underlying(operand)) ? 0 : this.stepsOf(underlying(operand), worst)),
      formula.operator === "constant" ? 0 : own,
    );
  }

  private costOfLength({ kind, formula }: Statement): number {
    const length = kind === "define" || !this.printer.names.has(formula) ? this.stepsOf(formula, {}) : 0;
    return length > LONG_STATEMENT ? length : 0;
  }

  /** Whether a statement's own code calls a user's test, or tests a number too large for the sieve. */
  private callsSlowly({ kind, formula }: Statement): boolean {
    const isInline = (part: Formula): boolean => !this.printer.names.has(underlying(part));
    const isSlow = ({ operator, operands }: Formula): boolean =>
      operator === "satisfies" ||
      (operator === "isPrime" && operands[0].max >= MOST_KEPT) ||
      operands.some((operand) => isInline(operand) && isSlow(underlying(operand)));
    return (kind === "define" || isInline(formula)) && isSlow(underlying(formula));
  }

  private loadLines(formulas: Iterable<Formula>): string[] {
    return [...new Set(formulas)]
      .filter((formula) => this.slots.has(formula))
      .map(
        (formula) =>
          `const ${this.printer.print(formula)} = ${this.slots.get(formula)}${formula.type === "truth" ? " !== 0" : ""};`,
      );
  }

  private resumableLines(index: number): string[] {
    const { printer } = this;
    const loop = this.schedule.blocks[index].loop as Loop;
    const cursor = printer.print(loop.cursor);
    // A better solution narrows the loops, so a saved cursor may be out of range, or fail a check, on the way back in.
    const reconcile = loop.last
      ? `if (${cursor} < first) { ${cursor} = first; depth = 0; }`
      : `if ((${cursor} & -${cursor} & first) === 0) depth = 0; ${cursor} &= first;`;
    const last = loop.last ? printer.print(loop.last, "number") : 0;
    return [
      `function loop${index}() {`,
      ...this.loadLines(this.schedule.imports[index]),
      `const first = ${printer.print(loop.first, loop.cursor.type)};`,
      index <= LOOPS_MEASURED ? `firsts[${index}] = first; lasts[${index}] = ${last};` : "",
      `const resumed = saved[${index}]${fitsWord(loop.next) && fitsWord(loop.first) ? " | 0" : ""};`,
      `let ${cursor} = depth === 0 ? first : resumed;`,
      `if (depth === ${index}) depth = 0;`,
      this.plan.cost ? reconcile : "",
      `for (; ${loopTest(loop, printer)}; ${loopStep(loop, printer)}${this.plan.cost ? ", depth = 0" : ""}) {`,
      `saved[${index}] = ${cursor};`,
      // Coming back in may have used up the budget, and yet every run must make progress.
      "if (depth === 0) {",
      `if (registers[${BUDGET}] <= 0 && hasMoved) { depth = ${index}; return ${PAUSED}; }`,
      `hasMoved = true; registers[${BUDGET}]--; ${loop.isGuess ? "" : `registers[${COMPUTED}]++;`}`,
      "}",
      ...this.bodyLines(index, "continue;"),
      "}",
      `return ${EXHAUSTED};`,
      "}",
    ];
  }

  /** A block's statements, then the way on: into the next loop, or to a solution. */
  private bodyLines(index: number, onFailure: string): string[] {
    const { printer, plan } = this;
    const { blocks, homes } = this.schedule;
    const charge = (cost: number): string[] =>
      cost > 0 ? [`registers[${BUDGET}] -= ${cost}; registers[${COMPUTED}] += ${cost};`] : [];
    const lines = blocks[index].statements.flatMap((statement) => [
      ...charge(this.callsSlowly(statement) ? SLOW_CALL_COST : this.costOfLength(statement)),
      ...statementLines([statement], printer, declare, onFailure, "{ depth = 0; break; }"),
    ]);
    for (const [formula, slot] of this.slots) {
      if (homes.get(formula) === index) lines.push(`${slot} = ${printer.print(formula, "number")};`);
    }
    const isLast = index === blocks.length - 1;
    if (index + 1 === this.firstUnchecked && !isLast) {
      const charges = `registers[${BUDGET}] -= guessed + followed; registers[${COMPUTED}] += followed;`;
      return [...lines, `counted[0] += unchecked(); ${charges}`];
    }
    if (isLast && !this.isCounting) {
      for (const [variable, value] of plan.values.entries()) {
        if (value.operator !== "constant") lines.push(`values[${variable}] = ${printer.print(value, "number")};`);
      }
      if (plan.cost) lines.push(`state.costLimit = ${printer.print(plan.cost, "number", BINDING.sum)} - 1;`);
    }
    lines.push(`const outcome = ${isLast ? FOUND : `loop${index + 1}()`};`);
    const passOn = `if (outcome !== ${EXHAUSTED}) return outcome;`;
    if (index !== Math.min(plan.shownLoops, blocks.length - 1)) return [...lines, passOn];
    return [...lines, `if (outcome === ${FOUND}) { ${this.onSolution(blocks[index], index)} } else ${passOn}`];
  }

  /** In the last loop that is shown. A listing resumes from that loop's next value. */
  private onSolution({ loop }: Block, index: number): string {
    if (this.isCounting) {
      const tally = this.tally ? this.printer.print(this.tally, "number") : "1";
      return (this.tally?.max ?? 0) > MOST_PLAIN_TALLY ? `state.total += BigInt(${tally});` : `counted[0] += ${tally};`;
    }
    const { printer } = this;
    const advance = loop ? `${loopStep(loop, printer)}; saved[${index}] = ${printer.print(loop.cursor)}; ` : "";
    return `${advance}depth = ${index}; return ${FOUND};`;
  }

  private uncheckedLines(): string[] {
    const { printer, tally, firstUnchecked } = this;
    const { blocks, imports } = this.schedule;
    const innermost = [`count += ${tally ? printer.print(tally, "number") : "1"};`];
    return [
      "function unchecked() {",
      ...this.loadLines(imports.slice(firstUnchecked).flatMap((formulas) => [...formulas])),
      "let count = 0, guesses = 0, computed = 0;",
      ...nestLines(blocks.slice(firstUnchecked), printer, declare, innermost, (loop) => [
        loop.isGuess ? "guesses = (guesses + 1) | 0;" : "computed = (computed + 1) | 0;",
      ]),
      // The first call may be optimised before it gets here.
      "guessed = guesses; followed = computed; return count;",
      "}",
    ];
  }
}

export function generate(plan: Plan, isCounting: boolean): Generated {
  const writer = new ResumableWriter(plan, isCounting);
  const functions = writer.write();
  const {
    printer,
    schedule: { blocks },
  } = writer;
  const source = [
    '"use strict";',
    "const { registers, saved, firsts, lasts, words, numbers, values, counted } = state;",
    "var depth = 0, hasMoved = false, guessed = 0, followed = 0;",
    `const { ${[...printer.helpers].join(", ")} } = runtime;`,
    `const [${[...printer.tables.values()].map(({ name }) => name).join(", ")}] = state.tables;`,
    ...functions,
    `return () => { hasMoved = false; const outcome = loop0(); registers[${DEPTH}] = depth; return outcome; };`,
  ].join("\n");
  const statements = blocks.reduce((total, block) => total + block.statements.length, 0);
  return {
    source,
    printer,
    slots: writer.slots.size,
    loops: blocks.map(({ loop }) => loop),
    workPerIteration: 1 + Math.round(statements / blocks.length / 12),
  };
}
