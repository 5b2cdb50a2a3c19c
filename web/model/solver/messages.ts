// What passes between the page and the worker that runs the solver.
import type {
  CountResult,
  EngineName,
  Explanation,
  Progress,
  Result,
  Score,
  Trace,
  TraceStep,
  Value,
  WhyResult,
} from "unriddle";
import type { Section } from "unriddle/data";
import type { Input } from "../input.js";
import type { Point } from "./history.js";

export type Found = Record<string, Value>;

/** A listed solution. They are numbered from 1. */
export interface Row extends Pick<Score, "objective" | "objectives" | "broken"> {
  readonly number: number;
  readonly solution: Found;
}

/** A single value. Text is a member of an enum. */
export type Cell = number | boolean | string;

/** What the page needs to draw a solution, which only the model can tell. */
export interface Drawing {
  readonly sections: readonly Section[];
  /** A number for each member of an enum that is worth a colour. */
  readonly colours: ReadonlyMap<string, number>;
  /** The array that places queens, if one does. */
  readonly queens: string | undefined;
}

export interface Drawn extends Row {
  readonly drawing: Drawing;
}

/** The value that the user has picked for each of some fields, by name. */
export type Picks = ReadonlyMap<string, Cell>;

export interface Field {
  readonly name: string;
  readonly options: readonly Cell[];
  /** Those that are proved impossible. */
  readonly ruledOut: readonly Cell[];
}

/** An error or a warning in a model's text or its data. */
export interface Fault {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** In words: `line 3`, or `staff.csv, row 3, column wage`. */
  readonly place: string;
  /** In the model's text, if the fault is there. */
  readonly offset?: number;
  /** The data file, if the fault is in one. */
  readonly file?: string;
  readonly row?: number;
}

/** How a search is written as a program. */
export interface Form {
  readonly language: "js" | "c";
  readonly plain: boolean;
}

/** The beginning of a trace, or all of it. */
export interface Recording extends Pick<Trace, "unknowns" | "notes">, Pick<Drawing, "queens"> {
  readonly steps: readonly TraceStep[];
  readonly isWhole: boolean;
}

/** The answer to each question. */
export interface Answers {
  readonly check: readonly Fault[];
  readonly solve: Result & { readonly found: number };
  readonly list: Result & { readonly found: number };
  readonly count: CountResult;
  readonly why: WhyResult;
  readonly draw: Drawing;
  readonly csv: string;
  readonly survey: Pick<Result, "status"> & { readonly fields: readonly Field[]; readonly isWhole: boolean };
  readonly complete: Result & { readonly lead: Drawn | undefined };
  /** `picked` names the fields whose picks are part of the conflict. */
  readonly blame: WhyResult & { readonly picked: readonly string[] };
  readonly lesson: Explanation;
  readonly program: string;
  readonly trace: Recording;
}

export type Question = keyof Answers;

export interface Job<Asked extends Question = Question> {
  readonly question: Asked;
  readonly input: Input;
  readonly engine?: EngineName;
  /** What to draw, or to write as CSV. */
  readonly found?: Found | readonly Found[];
  readonly picks?: Picks;
  /** The reductions that a lesson, or its program, does without. */
  readonly without?: readonly string[];
  readonly form?: Form;
}

export type Request = Job | "stop";

/** A job reports any number of times, and then ends in one of the last three ways. */
export type Report =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "rows"; readonly rows: readonly Row[] }
  /** The first solution; with an objective, the best so far. */
  | { readonly kind: "lead"; readonly lead: Drawn }
  | { readonly kind: "history"; readonly history: readonly Point[] }
  | { readonly kind: "answer"; readonly answer: Answers[Question] }
  | { readonly kind: "refusal"; readonly message: string }
  /** The worker did not answer a stop, and was ended. */
  | { readonly kind: "halt" };
