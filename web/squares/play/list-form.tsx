import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalized } from "../../common/wording.js";
import { draw, hasCorner } from "../game.js";
import { cellOf, draftsFrom, squareOf } from "../geometry.js";
import type { Session } from "../session.js";
import { describeSquare, nameClue } from "../words.js";

/** Plays without the board, for a screen reader that has no keyboard, or for anyone who cannot point. */
export function ListForm({ session: { game, change } }: { readonly session: Session }): VNode | null {
  const { puzzle } = game;
  const [chosen, choose] = useState(0);
  const index = Math.min(chosen, puzzle.clues.length - 1);
  if (index < 0) return null;
  const cell = cellOf(puzzle.clues[index]);
  const options = draftsFrom(puzzle, cell).map(squareOf);
  const drawn = String(game.squares.find((square) => hasCorner(square, cell)));
  return (
    <>
      <label class="squares-label">
        Number
        <select class="field" value={index} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {puzzle.clues.map((clue, value) => (
            <option key={String(clue)} value={value}>
              {capitalized(nameClue(clue))}
            </option>
          ))}
        </select>
      </label>
      <label class="squares-label">
        Its square
        <select
          class="field"
          value={options.findIndex((square) => String(square) === drawn)}
          onChange={(event) => change(draw(game, cell, options[Number(event.currentTarget.value)]))}
        >
          <option value={-1}>None</option>
          {options.map((square, value) => (
            <option key={String(square)} value={value}>
              {square && capitalized(describeSquare(puzzle, square))}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
