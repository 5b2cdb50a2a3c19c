import type { Formula, Loop } from "../plan.js";
import { BINDING, type Printer } from "./printer.js";
import type { Block, Statement } from "./schedule.js";

/** How a language declares a name: as a constant, or as a loop's cursor. */
export type Declarer = (formula: Formula, isCursor: boolean) => string;

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** `onFailure` is the statement that gives up on the current values, and `onStop` on the rest of the loop. */
export function statementLines(
  statements: readonly Statement[],
  printer: Printer,
  declare: Declarer,
  onFailure: string,
  onStop = "break;",
): string[] {
  return statements.map(({ kind, formula }) =>
    kind === "define"
      ? `${declare(formula, false)} ${printer.print(formula)} = ${printer.definition(formula)};`
      : `if (${printer.failure(formula)}) ${kind === "stop" ? onStop : onFailure}`,
  );
}

/** The test that keeps a loop going. */
export function loopTest({ cursor, last }: Loop, printer: Printer): string {
  return last
    ? `${printer.print(cursor)} <= ${printer.print(last, "number", BINDING.sum)}`
    : printer.print(cursor, "truth");
}

/** The statement that advances a loop. */
export function loopStep({ cursor, next }: Loop, printer: Printer): string {
  const name = printer.print(cursor);
  if (next.operator !== "sum" || next.operands.length > 1) return `${name} = ${printer.definition(next)}`;
  return next.value === 1 ? `${name}++` : `${name} += ${next.value}`;
}

/** Plain nested loops, with `innermost` at their centre. `onEntry` gives the lines that open each loop's body. */
export function nestLines(
  blocks: readonly Block[],
  printer: Printer,
  declare: Declarer,
  innermost: readonly string[],
  onEntry: (loop: Loop) => string[] = () => [],
): string[] {
  const opening: string[] = [];
  const closing: string[] = [];
  for (const [depth, { loop, statements }] of blocks.entries()) {
    if (!loop) continue;
    const margin = "  ".repeat(depth);
    const start = `${declare(loop.cursor, true)} ${printer.print(loop.cursor)} = ${printer.print(loop.first, loop.cursor.type)}`;
    opening.push(`${margin}for (${start}; ${loopTest(loop, printer)}; ${loopStep(loop, printer)}) {`);
    for (const line of [...onEntry(loop), ...statementLines(statements, printer, declare, "continue;")])
      opening.push(`${margin}  ${line}`);
    closing.unshift(`${margin}}`);
  }
  return [...opening, ...innermost.map((line) => "  ".repeat(blocks.length) + line), ...closing];
}
