// The order in which the unknowns get their values: those that are printed come first.
import { type Puzzle, printedBy, type Unknown } from "../puzzle.js";
import { isSame, type Piece, type Term } from "../terms/term.js";
import { mentionsOfPiece } from "../terms/walk.js";
import { inSteps } from "./steps.js";
import { split } from "./tests.js";

export interface Order {
  /** Each is a single unknown, an array, or arrays that are filled side by side. */
  readonly groups: readonly (readonly Unknown[])[];
  /** How many unknowns come before those that have no part in what is printed. */
  readonly deciding: number;
  /** Whether two ways to set those can print the same. */
  readonly mayRepeat: boolean;
}

/** The unknowns of which every item is printed as it is. */
function shownWhole(unknowns: readonly Unknown[], printed: readonly Piece[]): Unknown[] {
  const isWhole = (unknown: Unknown, piece: Piece): boolean => {
    const { clauses, body } = piece;
    if (body.kind !== "item") return body === unknown.holder;
    const isOwnIndex = (index: Term, level: number): boolean => {
      const [loop, ends] = [clauses[level], body.table.dimensions[level]];
      return (
        loop?.kind === "for" && loop.name === index && isSame(loop.first, ends.first) && isSame(loop.last, ends.last)
      );
    };
    return body.table === unknown.holder && body.operands.every(isOwnIndex);
  };
  return unknowns.filter((unknown) => printed.some((piece) => isWhole(unknown, piece)));
}

/** With an objective, no solution is printed twice whatever the order, so it is that of the declarations. */
export function orderOf({ unknowns, tests, output }: Puzzle, isOptimizing: boolean): Order {
  const groups = inSteps(unknowns, tests.flatMap(split));
  if (isOptimizing) return { groups, deciding: unknowns.length, mayRepeat: false };
  const printed = printedBy(output);
  const read = new Set(printed.flatMap((piece) => [...mentionsOfPiece(piece)]));
  const early = groups.filter((group) => group.some(({ holder }) => read.has(holder)));
  const first = early.flat();
  return {
    groups: [...early, ...groups.filter((group) => !early.includes(group))],
    deciding: first.length,
    mayRepeat: shownWhole(first, printed).length < first.length,
  };
}
