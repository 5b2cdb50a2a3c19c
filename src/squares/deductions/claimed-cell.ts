import { cornersOf, passesThrough } from "../geometry.js";
import { formatTuple } from "../puzzle.js";
import { blocking } from "./blocking.js";
import { cannotHave, type Deduction, type Finding, nameClue } from "./deduction.js";

/**
 * All of a clue's squares pass through one cell, so no other square has a corner there. It is the case of `blocking`
 * that shows at a glance.
 */
export const claimedCell: Deduction = {
  name: "claimedCell",
  difficulty: "medium",
  effect: "ruleOut",

  find(position) {
    const { squares } = position;
    const findings: Finding[] = [];
    for (const { candidate, clue } of blocking.find(position)) {
      const open = position.openOf(clue);
      const cell = cornersOf(squares[candidate]).find(([row, column]) =>
        open.every((other) => passesThrough(squares[other], row, column)),
      );
      if (cell) findings.push({ candidate, clue, cell });
    }
    return findings;
  },

  explain({ candidate, clue, cell = [] }, position) {
    return (
      `${cannotHave(position, candidate)}: it has a corner at ${formatTuple(cell)}, ` +
      `and every square left for ${nameClue(position, clue)} passes through that cell.`
    );
  },
};
