import { cannotHave, type Deduction, type Finding, nameClue, nameSquare } from "./deduction.js";
import type { Position } from "./position.js";

/**
 * In a round, every clue that the last round left with one square draws it. A bound on rounds, unlike one on squares,
 * does not depend on the order in which clues are looked at.
 */
const MOST_ROUNDS = 3;

/** Drawing a square would force a few others, and then a clue would have none. */
export const supposition: Deduction = {
  name: "supposition",
  difficulty: "hard",
  effect: "ruleOut",

  find(position) {
    const findings: Finding[] = [];
    for (const candidate of position.undecided()) {
      const closedBy = new Map<number, number>();
      const clue = followUp(position, candidate, closedBy);
      if (clue !== undefined) findings.push({ candidate, clue, forced: chainTo(position, clue, candidate, closedBy) });
      for (const closed of closedBy.keys()) position.reopen(closed);
    }
    return findings;
  },

  explain({ candidate, clue, forced = [] }, position) {
    const chain = forced.map((next) => `${nameSquare(position, next)} on ${nameClue(position, position.clueOf[next])}`);
    return (
      `${cannotHave(position, candidate)}: that would force ${chain.join(", then ")}, ` +
      `and leave no square for ${nameClue(position, clue)}.`
    );
  },
};

/** The clue that the supposition leaves no square, if any. `closedBy` gets each candidate closed, and what closed it. */
function followUp(position: Position, supposed: number, closedBy: Map<number, number>): number | undefined {
  const { clashing, clueOf, isOpen, openCount } = position;
  for (const other of position.openOf(clueOf[supposed])) {
    if (other === supposed) continue;
    position.ruleOut(other);
    closedBy.set(other, supposed);
  }
  let drawn = [supposed];
  for (let round = 0; round <= MOST_ROUNDS; round++) {
    const next: number[] = [];
    for (const candidate of drawn) {
      for (const other of clashing[candidate]) {
        if (!isOpen[other]) continue;
        position.ruleOut(other);
        closedBy.set(other, candidate);
        const clue = clueOf[other];
        if (openCount[clue] === 0) return clue;
        if (openCount[clue] === 1) next.push(position.openOf(clue)[0]);
      }
    }
    drawn = next;
  }
  return undefined;
}

/** Of the forced candidates, those that play a part in leaving `blocked` no square, each after those that force it. */
function chainTo(position: Position, blocked: number, supposed: number, closedBy: Map<number, number>): number[] {
  const chain = new Set<number>();
  function addCauses(clue: number): void {
    for (const candidate of position.candidatesOf[clue]) {
      const cause = closedBy.get(candidate);
      if (cause === undefined || cause === supposed || chain.has(cause)) continue;
      addCauses(position.clueOf[cause]);
      chain.add(cause);
    }
  }
  addCauses(blocked);
  return [...chain];
}
