import { cannotHave, type Deduction, type Finding, nameClue } from "./deduction.js";

/** A square would rule out all of another clue's squares. */
export const blocking: Deduction = {
  name: "blocking",
  difficulty: "medium",
  effect: "ruleOut",

  find(position) {
    const { clashing, clueOf, isOpen, openCount } = position;
    const findings: Finding[] = [];
    // For each clue, how many of its open squares the candidate in hand touches.
    const touched = new Int32Array(openCount.length);
    for (const candidate of position.undecided()) {
      for (const other of clashing[candidate]) {
        const clue = clueOf[other];
        if (isOpen[other] && ++touched[clue] === openCount[clue]) findings.push({ candidate, clue });
      }
      for (const other of clashing[candidate]) touched[clueOf[other]] = 0;
    }
    return findings;
  },

  explain({ candidate, clue }, position) {
    return `${cannotHave(position, candidate)}: it would touch every square left for ${nameClue(position, clue)}.`;
  },
};
