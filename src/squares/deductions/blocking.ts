import { cannotHave, type Deduction, type Finding, nameClue } from "./deduction.js";

/** A square would rule out all of another clue's squares. */
export const blocking: Deduction = {
  name: "blocking",
  difficulty: "medium",
  effect: "ruleOut",

  find(position) {
    const { rivals, clueOf, isOpen, openCount } = position;
    const findings: Finding[] = [];
    // For each clue, how many of its open squares the candidate in hand touches.
    const touched = new Int32Array(openCount.length);
    for (const candidate of position.undecided()) {
      for (const rival of rivals[candidate]) {
        const clue = clueOf[rival];
        if (isOpen[rival] && ++touched[clue] === openCount[clue]) findings.push({ candidate, clue });
      }
      for (const rival of rivals[candidate]) touched[clueOf[rival]] = 0;
    }
    return findings;
  },

  explain({ candidate, clue }, position) {
    return `${cannotHave(position, candidate)}: it would touch every square left for ${nameClue(position, clue)}.`;
  },
};
