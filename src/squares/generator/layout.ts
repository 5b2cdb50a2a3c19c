// A solution made first, from which the puzzle is read off. No corner lies on another outline, so any corner of a square
// can hold its clue, and every layout solves its own puzzle.
import { ClueCounter } from "../clue-counter.js";
import { cornersOf, fitsBoard, outlineOf, overlaps, touches } from "../geometry.js";
import type { Cell, Clue, Puzzle, Square } from "../puzzle.js";
import type { Dice } from "./dice.js";

export interface Planted {
  readonly square: Square;
  /** The corner that holds the clue. */
  readonly cell: Cell;
}

/** Squares that do not touch, in any order. */
export type Layout = readonly Planted[];

/** Sowing offers a square for this many cells. About a third of them find room. */
const CELLS_PER_OFFER = 6;
const PLACES_WHEN_SOWING = 100;
/** The gap that replanting leaves is offered fewer squares than this; at times none, for some puzzles need room. */
const GAP_OFFERS_BELOW = 12;
const PLACES_WHEN_REPLANTING = 20;
/** From this side on, large squares are made rarer, since a few of them would leave no room for the rest. */
const WIDE_SIDE = 16;

/** Makes and changes the layouts of one board. */
export class Planter {
  private readonly rows: number;
  private readonly cols: number;
  private readonly dice: Dice;
  private readonly largest: number;

  constructor(rows: number, cols: number, dice: Dice) {
    const side = Math.min(rows, cols);
    this.rows = rows;
    this.cols = cols;
    this.dice = dice;
    this.largest = Math.min(side - 1, 5 + Math.floor(side / 4));
  }

  /** The puzzle, with its clues in the layout's order. */
  puzzleOf(layout: Layout): Puzzle {
    const { rows, cols } = this;
    const counter = new ClueCounter({ rows, cols, clues: layout.map(({ cell }): Clue => [cell[0], cell[1], 0]) });
    return { rows, cols, clues: layout.map(({ cell, square }): Clue => [cell[0], cell[1], counter.inside(square)]) };
  }

  /** A crowded layout. Crowding is what leaves each clue few squares. */
  sow(): Layout {
    const { rows, cols, dice } = this;
    const anywhere = (): Cell => [1 + dice.below(rows), 1 + dice.below(cols)];
    return this.fill([], Math.ceil((rows * cols) / CELLS_PER_OFFER), PLACES_WHEN_SOWING, anywhere);
  }

  /**
   * A small change aimed at `rival`, an unwanted candidate of the clue at `index`. Moving its own clue is the end of it,
   * and so is another clue on its outline or a different number inside.
   */
  vary(layout: Layout, index: number, rival: Square): Layout {
    const neighbour = (): number => this.dice.pick(neighboursOf(layout, rival));
    switch (this.dice.below(5)) {
      case 0:
        return this.replant(layout, [index], rival);
      case 1:
        return this.replant(layout, [index, neighbour()], rival);
      case 2:
        return this.moveClue(layout, neighbour());
      default:
        return this.moveClue(layout, index);
    }
  }

  private moveClue(layout: Layout, index: number): Layout {
    const { square, cell } = layout[index];
    const others = cornersOf(square).filter(([row, column]) => row !== cell[0] || column !== cell[1]);
    return layout.with(index, { square, cell: this.dice.pick(others) });
  }

  private replant(layout: Layout, removed: readonly number[], rival: Square): Layout {
    const cells = outlineOf(rival).concat(...removed.map((index) => outlineOf(layout[index].square)));
    const kept = layout.filter((_, index) => !removed.includes(index));
    return this.fill(kept, this.dice.below(GAP_OFFERS_BELOW), PLACES_WHEN_REPLANTING, () => this.dice.pick(cells));
  }

  /** Offers squares with their clues in cells that `someCell` gives. Large ones go first, while there is room. */
  private fill(layout: Layout, offers: number, places: number, someCell: () => Cell): Layout {
    const board: Puzzle = { rows: this.rows, cols: this.cols, clues: [] };
    const sizes = Array.from({ length: offers }, () => this.someSize());
    const filled = [...layout];
    for (const size of sizes.sort((left, right) => right - left)) {
      for (let tried = 0; tried < places; tried++) {
        const cell = someCell();
        const square: Square = [cell[0] - this.dice.below(2) * size, cell[1] - this.dice.below(2) * size, size];
        if (!fitsBoard(board, square) || filled.some((other) => touches(square, other.square))) continue;
        filled.push({ square, cell });
        break;
      }
    }
    return filled;
  }

  /** The least of a few throws, so that small sizes are the likelier. */
  private someSize(): number {
    const { dice, largest } = this;
    const least = Math.min(dice.below(largest), dice.below(largest));
    return 1 + (Math.min(this.rows, this.cols) < WIDE_SIDE ? least : Math.min(least, dice.below(largest)));
  }
}

/** The squares, by index, that overlap `square`. A candidate always overlaps the square of its own clue. */
function neighboursOf(layout: Layout, square: Square): number[] {
  return [...layout.keys()].filter((index) => overlaps(square, layout[index].square));
}
