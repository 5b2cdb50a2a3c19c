// Finds the candidates that cannot be drawn together, by looking along each outline for corners, so that squares far
// apart are never compared.
import { cornersOf } from "./geometry.js";
import { type Puzzle, PuzzleError, type Square } from "./puzzle.js";

/** Two clues, by index, whose candidates get in each other's way. `first` is less than `second`. */
export interface Clash {
  readonly first: number;
  readonly second: number;
  /** For each candidate of `first` that rules any out, the candidates of `second` that it does, ascending. */
  readonly ruledOut: Map<number, number[]>;
}

/** Keeps the model within about a gigabyte. Boards of scattered clues stay well below it at any size. */
const MOST_CONTACTS = 8_000_000;

/** The squares' corners, sorted along lines of the board, so that those on one side of a square are one slice. */
class CornerIndex {
  private readonly stride: number;
  /** At `line * stride + place`, where the corners at that place begin in `owners`. */
  private readonly starts: Int32Array;
  private readonly owners: Int32Array;

  /** `axis` is 0 if the lines are rows, and 1 if they are columns. */
  constructor({ rows, cols }: Puzzle, squares: readonly Square[], axis: 0 | 1) {
    this.stride = (axis === 0 ? cols : rows) + 1;
    this.starts = new Int32Array((rows + 1) * (cols + 1) + 1);
    this.owners = new Int32Array(4 * squares.length);
    const keys = squares.flatMap((square) =>
      cornersOf(square).map((cell) => cell[axis] * this.stride + cell[1 - axis]),
    );
    for (const key of keys) this.starts[key]++;
    for (let key = 1; key < this.starts.length; key++) this.starts[key] += this.starts[key - 1];
    for (const [corner, key] of keys.entries()) this.owners[--this.starts[key]] = corner >> 2;
  }

  /** The squares with a corner on `line`, from `first` to `last`. */
  along(line: number, first: number, last: number): Int32Array {
    return this.owners.subarray(this.starts[line * this.stride + first], this.starts[line * this.stride + last + 1]);
  }
}

/** Every pair of clues with candidates that break rule 3 together, in order of `first`, then of `second`. */
export function findClashes(puzzle: Puzzle, candidates: readonly (readonly Square[])[]): Clash[] {
  // Here a candidate is known by its position among those of all clues.
  const clueOf = candidates.flatMap((squares, clue) => squares.map(() => clue));
  const choiceOf = candidates.flatMap((squares) => [...squares.keys()]);
  const rivals = findLaterRivals(puzzle, candidates.flat(), clueOf);
  const clashes = new Map<number, Clash>();
  for (const [candidate, first] of clueOf.entries()) {
    for (const rival of new Set(Int32Array.from(rivals[candidate]).sort())) {
      const second = clueOf[rival];
      const { ruledOut } = entryOf(clashes, first * candidates.length + second, () => ({
        first,
        second,
        ruledOut: new Map(),
      }));
      entryOf(ruledOut, choiceOf[candidate], () => []).push(choiceOf[rival]);
    }
  }
  return [...clashes.values()].sort((left, right) => left.first - right.first || left.second - right.second);
}

/** For each square, the squares of later clues that it clashes with, once for each corner that is in the way. */
function findLaterRivals(puzzle: Puzzle, squares: readonly Square[], clueOf: readonly number[]): number[][] {
  const byRow = new CornerIndex(puzzle, squares, 0);
  const byColumn = new CornerIndex(puzzle, squares, 1);
  const rivals = squares.map((): number[] => []);
  let contacts = 0;
  for (const [index, [row, column, size]] of squares.entries()) {
    const sides = [
      byRow.along(row, column, column + size),
      byRow.along(row + size, column, column + size),
      byColumn.along(column, row + 1, row + size - 1),
      byColumn.along(column + size, row + 1, row + size - 1),
    ];
    for (const side of sides) {
      for (const other of side) {
        if (clueOf[other] === clueOf[index]) continue;
        rivals[Math.min(index, other)].push(Math.max(index, other));
        contacts++;
      }
    }
    if (contacts > MOST_CONTACTS) {
      throw new PuzzleError(
        "this puzzle is too large to model: the corners of its possible squares lie on each other's outlines " +
          `more than ${MOST_CONTACTS.toLocaleString("en")} times`,
      );
    }
  }
  return rivals;
}

function entryOf<Value>(map: Map<number, Value>, key: number, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}
