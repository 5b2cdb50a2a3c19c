import { Core } from "../../engines/learning/core/core.js";
import { DEFAULT_PARAMETERS } from "../../engines/learning/parameters.js";
import { type Lowered, lower } from "../../engines/lowering/lower.js";
import { ModelError } from "../../model/errors.js";
import type { Problem } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";
import type { EngineName } from "../types.js";

/** The networks that are kept for questions which overlap. A listing that is never finished must not hold one for ever. */
const MOST_NETWORKS = 4;
/** A few times what it costs to set up a fresh search: this much in any case, and so much more for each operand. */
const LEAST_PATIENCE = 5_000_000;
const PATIENCE_PER_OPERAND = 2000;

/** Work that is done once, by whoever needs it. One who gives up leaves it for the next; an error starts it again. */
class Once<Result> {
  private readonly start: () => Steps<Result>;
  private steps: Steps<Result> | undefined;
  private last: IteratorResult<undefined, Result> | undefined;

  constructor(start: () => Steps<Result>) {
    this.start = start;
  }

  *result(): Steps<Result> {
    while (!this.last?.done) {
      const steps = this.steps ?? this.start();
      this.steps = undefined;
      this.last = steps.next();
      this.steps = steps;
      if (!this.last.done) yield;
    }
    return this.last.value;
  }
}

/** Whoever has a core. */
export interface Borrower {
  /** True once it will never run the core again, and did not leave it by an error, which may come halfway through a step. */
  readonly isDone: boolean;
}

interface Loan {
  readonly lowering: Once<Lowered>;
  borrower: Borrower;
  core?: Core;
}

/** Whether a question with this option may be put to a core. */
export function allowsLearning(engine: EngineName): boolean {
  return engine === "auto" || engine === "learning";
}

/** A problem that is presolved and lowered once, when first needed, and then lent to one question after another. */
export class Prepared {
  /** The work that a question is given on a core, before a fresh search is the better bet. */
  readonly patience: number;
  private readonly presolving: Once<Presolved | undefined>;
  private readonly loans: Loan[] = [];

  constructor(problem: Problem) {
    const size = problem.nodes.reduce((total, { operands }) => total + operands.length, problem.variables.length);
    this.patience = LEAST_PATIENCE + PATIENCE_PER_OPERAND * size;
    this.presolving = new Once(() => presolveWhole(problem));
  }

  /** Undefined if there is nothing to search: the problem is refuted, has an open range, or is refused as it stands. */
  presolved(): Steps<Presolved | undefined> {
    return this.presolving.result();
  }

  /** A core in a scope of its own, which knows nothing of earlier questions. Undefined if there is nothing to search. */
  *lend(borrower: Borrower, seed: number): Steps<Core | undefined> {
    const presolved = yield* this.presolved();
    if (!presolved) return undefined;
    let loan = this.loans.find((earlier) => earlier.borrower.isDone);
    if (!loan) {
      loan = { lowering: new Once(() => lower(presolved)), borrower };
      if (this.loans.push(loan) > MOST_NETWORKS) this.loans.shift();
    }
    loan.borrower = borrower;
    const lowered = yield* loan.lowering.result();
    loan.core?.reset();
    if (loan.core?.parameters.seed === seed) loan.core.activity.forget();
    // Only the tree search knows of a scope's clauses.
    else loan.core = new Core(lowered, { ...DEFAULT_PARAMETERS, seed, strategies: ["tree"] });
    const { core } = loan;
    return (yield* core.enterScope()) ? core : undefined;
  }
}

/** Every variable is shown, so presolve keeps each one's values. */
function* presolveWhole(problem: Problem): Steps<Presolved | undefined> {
  try {
    const result = yield* presolve({ ...problem, shown: [...problem.variables.keys()] });
    return result.kind === "ready" ? result : undefined;
  } catch (error) {
    // A question's assumptions may yet narrow what could overflow. If they do not, its own search says so.
    if (error instanceof ModelError) return undefined;
    throw error;
  }
}
