// What passes between the page and the worker that runs the solver.
import type {
  CountResult,
  EngineName,
  Explanation,
  Progress,
  Result,
  Score,
  SolveResult,
  Trace,
  TraceStep,
  Value,
  WhyResult,
} from "unriddle";
import type { Input } from "../input.js";

export type Found = Record<string, Value>;

/** A listed solution. They are numbered from 1. */
export interface Row extends Pick<Score, "objectives" | "broken"> {
  readonly number: number;
  readonly solution: Found;
  readonly objective: number | undefined;
}

/** An error or a warning in a model's text. */
export interface Fault {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly line: number;
  readonly offset: number;
}

export type Language = "js" | "c";

export interface Lesson extends Explanation {
  /** Undefined after a stop, or if `emit` refuses the model. */
  readonly programs: Readonly<Record<Language, string>> | undefined;
}

/** The beginning of a trace, or all of it. */
export interface Recording extends Pick<Trace, "unknowns" | "notes"> {
  readonly steps: readonly TraceStep[];
  readonly isWhole: boolean;
}

/** The answer to each question. */
export interface Answers {
  readonly check: readonly Fault[];
  readonly solve: SolveResult<Found>;
  readonly list: Result & { readonly found: number };
  readonly count: CountResult;
  readonly why: WhyResult;
  readonly lesson: Lesson;
  readonly trace: Recording;
}

export type Question = keyof Answers;

export interface Job<Asked extends Question = Question> {
  readonly question: Asked;
  readonly input: Input;
  readonly engine?: EngineName;
}

export type Request = Job | "stop";

/** A job reports any number of times, and then ends in one of the last three ways. */
export type Report =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "rows"; readonly rows: readonly Row[] }
  | { readonly kind: "answer"; readonly answer: Answers[Question] }
  | { readonly kind: "refusal"; readonly message: string }
  /** The worker did not answer a stop, and was ended. */
  | { readonly kind: "halt" };
