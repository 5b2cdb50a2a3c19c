import type { Rule } from "../../engines/loops/plan.js";
import type { Statement } from "../program.js";
import type { Test, Unknown } from "../puzzle.js";
import { loopOver } from "../terms/spans.js";
import type { Ends, Name, Term } from "../terms/term.js";

/** Whether a reduction is switched on. */
export type Uses = (rule: Rule) => boolean;

/** The part of the search that gives one unknown, or one array of them, its values. */
export interface Stage {
  readonly unknown: Unknown;
  readonly uses: Uses;
  /** Those that read no later unknown. */
  readonly tests: Test[];
  readonly isInnermost: boolean;
  /** A name for something of its own, which says whose it is if there are several arrays. */
  titled(word: string): string;
  /** Its loops end as soon as this fails. */
  readonly proviso: Term | undefined;
  /** Whether a test compares with the best so far, which changes while a loop runs. */
  isAboutBest(test: Test): boolean;
  /** What a term must stay below, if it is the one objective and is minimised. */
  ceilingOf(term: Term): Term | undefined;
}

/** A loop that gives `name` each of the unknown's values between the ends. */
export function loopThrough(stage: Stage, name: Name, { first, last }: Ends, body: readonly Statement[]): Statement {
  const { proviso, unknown } = stage;
  if (!unknown.values) return { kind: "for", name, first, last, proviso, body };
  const loop = loopOver("", unknown.values.dimensions[0]);
  const value: Term = { kind: "item", table: unknown.values, operands: [loop.name] };
  return { ...loop, proviso, body: [{ kind: "declare", name, value }, ...body] };
}
