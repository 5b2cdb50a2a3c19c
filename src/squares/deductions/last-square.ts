import { type Deduction, type Finding, nameClue, nameSquare } from "./deduction.js";

/** A clue has one square left. */
export const lastSquare: Deduction = {
  name: "lastSquare",
  difficulty: "easy",
  effect: "draw",

  find(position) {
    const findings: Finding[] = [];
    for (let clue = 0; clue < position.openCount.length; clue++) {
      if (position.openCount[clue] !== 1 || position.isDrawn[clue]) continue;
      findings.push({ candidate: position.openOf(clue)[0], clue });
    }
    return findings;
  },

  explain({ candidate, clue }, position) {
    const which = position.candidatesOf[clue].length === 1 ? "that fits" : "left for";
    return `Draw ${nameSquare(position, candidate)}: it is the only square ${which} ${nameClue(position, clue)}.`;
  },
};
