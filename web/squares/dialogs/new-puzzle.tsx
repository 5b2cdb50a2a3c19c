import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Difficulty } from "unriddle/squares";
import { clamp } from "../../common/clamp.js";
import { asSentence, capitalized } from "../../common/wording.js";
import { Button, Fault, NumberField, SolverStatus } from "../controls.js";
import { newGame } from "../game.js";
import { emptyGame } from "../opening.js";
import { useSolver } from "../solver/use-solver.js";
import type { DialogProps } from "./dialog.js";

const SIDES = [7, 10, 12, 16, 24, 32];
const SIDE = { min: 5, max: 32 };
const GRADES: Readonly<Record<Difficulty, string>> = {
  easy: "Some number always has just one square left.",
  medium: "You must rule out squares that would leave another number none.",
  hard: "You must suppose a square, and follow it a few steps.",
};

/** The grade is kept from one puzzle to the next, as the size is. */
let lastDifficulty: Difficulty = "easy";

export function NewPuzzle({ game: { puzzle }, onOpen }: DialogProps): VNode {
  const solver = useSolver();
  const allowed = (side: number): number => clamp(side, SIDE.min, SIDE.max);
  const [[rows, cols], setSize] = useState([allowed(puzzle.rows), allowed(puzzle.cols)]);
  const [difficulty, setDifficulty] = useState(lastDifficulty);
  const [failure, setFailure] = useState<string>();

  function generate(event: Event): void {
    event.preventDefault();
    lastDifficulty = difficulty;
    setFailure(undefined);
    solver.run("generate", { rows, cols, difficulty }, ({ puzzle: made, seed, reason }) => {
      if (made) onOpen(newGame(`${capitalized(difficulty)}, seed ${seed}`, { puzzle: made, squares: [] }));
      else setFailure(reason);
    });
  }

  return (
    <form class="squares-stack" onSubmit={generate}>
      <fieldset class="squares-choices">
        <legend>Size</legend>
        {SIDES.map((side) => (
          <Button key={side} isPressed={rows === side && cols === side} onClick={() => setSize([side, side])}>
            {`${side}×${side}`}
          </Button>
        ))}
      </fieldset>
      <div class="squares-fields">
        <NumberField label="Rows" value={rows} {...SIDE} onChange={(side) => setSize([side, cols])} />
        <NumberField label="Columns" value={cols} {...SIDE} onChange={(side) => setSize([rows, side])} />
      </div>
      <fieldset class="squares-choices">
        <legend>Grade</legend>
        {(Object.keys(GRADES) as Difficulty[]).map((grade) => (
          <Button key={grade} isPressed={grade === difficulty} onClick={() => setDifficulty(grade)}>
            {capitalized(grade)}
          </Button>
        ))}
      </fieldset>
      <p class="muted small">{GRADES[difficulty]} There is exactly one solution.</p>
      {failure && <Fault>{asSentence(failure)}</Fault>}
      <button type="submit" class="button primary">
        Make the puzzle
      </button>
      <Button onClick={() => onOpen(emptyGame({ rows, cols }))}>Set your own, on an empty board</Button>
      <SolverStatus solver={solver} doing="Making the puzzle" />
    </form>
  );
}
