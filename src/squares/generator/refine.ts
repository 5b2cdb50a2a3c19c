// Changes a layout until the deductions of one grade solve its puzzle, and no easier ones do.
import type { Difficulty } from "../deductions/deduction.js";
import { climb } from "../deductions/ladder.js";
import { Position } from "../deductions/position.js";
import type { Task } from "../task.js";
import type { Dice } from "./dice.js";
import type { Layout, Planter } from "./layout.js";
import { shortfall } from "./look.js";

/** The changes tried in all, before a grade is reported as out of reach. */
export const MOST_CHANGES = 100_000;
/** A layout is given up after this many changes for each of its squares have brought no gain. */
const PATIENCE = 15;
/** A square that the look lacks costs as much as this many open candidates. */
const LOOK_WEIGHT = 4;

interface Trial {
  readonly layout: Layout;
  /** Where the deductions came to an end. */
  readonly position: Position;
  readonly undecided: readonly number[];
  readonly hardest: Difficulty;
  /** 0 if the deductions solve the puzzle and it has the look. */
  readonly cost: number;
}

/** A layout whose puzzle has the look and exactly the grade, if one is found within `MOST_CHANGES`. */
export function* refine(planter: Planter, difficulty: Difficulty, dice: Dice): Task<Layout | undefined> {
  let trial = judge(planter, planter.sow(), difficulty);
  let idle = 0;
  for (let changes = 0; changes < MOST_CHANGES; changes++) {
    if (trial.cost === 0 && trial.hardest === difficulty) return trial.layout;
    if (++idle > PATIENCE * trial.layout.length) {
      trial = judge(planter, planter.sow(), difficulty);
      idle = 0;
      continue;
    }
    const { layout, position, undecided } = trial;
    const target = undecided.length > 0 ? dice.pick(undecided) : dice.below(position.squares.length);
    const varied = planter.vary(layout, position.clueOf[target], position.squares[target]);
    const next = judge(planter, varied, difficulty);
    if (next.cost < trial.cost) idle = 0;
    // Changes that gain nothing are kept too: that is how a puzzle that is too easy wanders into the grade.
    if (next.cost <= trial.cost) trial = next;
    yield;
  }
  return undefined;
}

function judge(planter: Planter, layout: Layout, difficulty: Difficulty): Trial {
  const puzzle = planter.puzzleOf(layout);
  const position = new Position(puzzle);
  const hardest = climb(position, difficulty);
  const undecided = position.undecided();
  const lack = shortfall(
    puzzle,
    layout.map(({ square }) => square),
  );
  return { layout, position, undecided, hardest, cost: undecided.length + LOOK_WEIGHT * lack };
}
