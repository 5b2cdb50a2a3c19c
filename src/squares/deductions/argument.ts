// The reasoning that leads to the next square. An answer records only drawn squares, so ruling one out is no progress
// by itself: an argument runs on until a square can be drawn, and keeps just the steps that this needs.
import { touches } from "../geometry.js";
import type { Cell, Clue, Square } from "../puzzle.js";
import type { Deduction, Difficulty, Finding } from "./deduction.js";
import { easiestRung } from "./ladder.js";
import type { Position } from "./position.js";

/** One deduction of a hint. The last draws its square; each one before it rules its square out. */
export interface HintStep {
  /** `lastSquare`, `claimedCell`, `blocking` or `supposition`. Later versions may add more. */
  readonly deduction: string;
  readonly difficulty: Difficulty;
  /** The reasoning, as a sentence. */
  readonly message: string;
  /** The square to draw, or to rule out. */
  readonly square: Square;
  /** The clue of that square. */
  readonly clue: Clue;
  /** The squares that would have to follow if a square that is ruled out were drawn, in order. */
  readonly forced: readonly Square[];
  /** The clue that would then have no square, and the squares that it has left before this step. */
  readonly blocked?: { readonly clue: Clue; readonly squares: readonly Square[] };
  /** The cell on which the reasoning turns, if there is one. */
  readonly cell?: Cell;
}

interface Inference extends Finding {
  readonly deduction: Deduction;
  /** The earlier inferences that it relies on. */
  readonly premises: readonly Inference[];
}

/** For each candidate that reasoning, rather than a drawn square, has ruled out, the inference that did. */
type Exclusions = Map<number, Inference>;

/** @internal The shortest argument that the easiest deductions give for a further square. It changes the position. */
export function nextArgument(position: Position): HintStep[] | undefined {
  const exclusions: Exclusions = new Map();
  for (let rung = easiestRung(position, "hard"); rung; rung = easiestRung(position, "hard")) {
    const { deduction, findings } = rung;
    const inferences = findings.map(
      (finding): Inference => ({ ...finding, deduction, premises: premisesOf(finding, position, exclusions) }),
    );
    if (deduction.effect === "draw") return describe(shortest(inferences), position, exclusions);
    // The simplest reason for a candidate is the one kept.
    for (const inference of inferences.sort((left, right) => left.premises.length - right.premises.length)) {
      if (!exclusions.has(inference.candidate)) exclusions.set(inference.candidate, inference);
      position.ruleOut(inference.candidate);
    }
  }
  return undefined;
}

function premisesOf(finding: Finding, position: Position, exclusions: Exclusions): Inference[] {
  const { squares, clueOf, candidatesOf } = position;
  const { candidate, clue, forced = [], cell } = finding;
  // A square that touches a supposed one falls anyway. A claim on a cell, though, is about every square that is left.
  const supposed = cell || clueOf[candidate] === clue ? [] : [candidate, ...forced];
  return [...forced.map((next) => clueOf[next]), clue].flatMap((examined, index) =>
    candidatesOf[examined]
      .filter((other) => !supposed.slice(0, index + 1).some((earlier) => touches(squares[earlier], squares[other])))
      .flatMap((other) => exclusions.get(other) ?? []),
  );
}

function shortest(conclusions: readonly Inference[]): Inference[] {
  const options = conclusions.map((conclusion) => [...withPremises(conclusion, new Set())]);
  return options.reduce((best, option) => (lengthOf(option) < lengthOf(best) ? option : best));
}

function lengthOf(argument: readonly Inference[]): number {
  return argument.reduce((total, { forced = [] }) => total + 1 + forced.length, 0);
}

/** Adds the inference to `argument`, after all that it relies on. */
function withPremises(inference: Inference, argument: Set<Inference>): Set<Inference> {
  if (argument.has(inference)) return argument;
  for (const premise of inference.premises) withPremises(premise, argument);
  return argument.add(inference);
}

function describe(argument: readonly Inference[], position: Position, exclusions: Exclusions): HintStep[] {
  const { puzzle, squares, clueOf } = position;
  // The reader knows only of the exclusions in the argument, each from its step on.
  for (const candidate of exclusions.keys()) position.reopen(candidate);
  return argument.map((inference) => {
    const { deduction, candidate, clue, forced = [], cell } = inference;
    const blocked = { clue: puzzle.clues[clue], squares: position.openOf(clue).map((open) => squares[open]) };
    position[deduction.effect](candidate);
    return {
      deduction: deduction.name,
      difficulty: deduction.difficulty,
      message: deduction.explain(inference, position),
      square: squares[candidate],
      clue: puzzle.clues[clueOf[candidate]],
      forced: forced.map((next) => squares[next]),
      ...(deduction.effect === "ruleOut" && { blocked }),
      ...(cell && { cell }),
    };
  });
}
