// A step of the search, in words.
import type { TraceStep } from "unriddle";
import type { Recording } from "../solver/messages.js";

export interface Line {
  /** Each kind of step has a sign and a word of its own, besides its colour. */
  readonly sign: string;
  readonly move: string;
  readonly outcome: string;
}

/** The position of the unknown that a step is about. */
export function subjectOf({ kind, values }: TraceStep): number {
  return kind === "back" ? values.length : values.length - 1;
}

export function narrate(step: TraceStep, unknowns: Recording["unknowns"]): Line {
  const subject = subjectOf(step);
  const move = subject < 0 ? "Before any value" : `Try ${unknowns[subject].name} = ${step.values[subject]}`;
  switch (step.kind) {
    case "pass":
      return { sign: "✓", move, outcome: "no condition is broken so far" };
    case "fail":
      return { sign: "✕", move, outcome: `breaks “${step.condition}”` };
    case "solution":
      return { sign: "★", move, outcome: "every condition holds: a solution" };
    case "repeat":
      return { sign: "=", move, outcome: "every condition holds, but this solution was found before" };
    case "back":
      return {
        sign: "←",
        move: subject > 0 ? `Step back to ${unknowns[subject - 1].name}` : "The search is over",
        outcome: `${unknowns[subject].name} has no value left`,
      };
  }
}
