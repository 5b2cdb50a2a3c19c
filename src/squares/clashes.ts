// Finds the candidates that cannot be drawn together, by looking along each outline for corners, so that squares far
// apart are never compared.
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
  /** For each corner, in sorted order, the index of its square. */
  readonly owners: Int32Array;

  /** `axis` is 0 if the lines are rows, and 1 if they are columns. */
  constructor({ rows, cols }: Puzzle, squares: readonly Square[], axis: 0 | 1) {
    this.stride = (axis === 0 ? cols : rows) + 1;
    this.starts = new Int32Array((rows + 1) * (cols + 1) + 1);
    this.owners = new Int32Array(4 * squares.length);
    const keys = new Int32Array(4 * squares.length);
    for (let corner = 0; corner < keys.length; corner++) {
      const square = squares[corner >> 2];
      const line = square[axis] + (corner & 2 ? square[2] : 0);
      keys[corner] = line * this.stride + square[1 - axis] + (corner & 1 ? square[2] : 0);
      this.starts[keys[corner]]++;
    }
    for (let key = 1; key < this.starts.length; key++) this.starts[key] += this.starts[key - 1];
    for (let corner = 0; corner < keys.length; corner++) this.owners[--this.starts[keys[corner]]] = corner >> 2;
  }

  /** Where in `owners` the corners on `line` begin, from `place` on. */
  startOf(line: number, place: number): number {
    return this.starts[line * this.stride + place];
  }
}

/** Every pair of clues with candidates that break rule 3 together, in order of `first`, then of `second`. */
export function findClashes(puzzle: Puzzle, candidates: readonly (readonly Square[])[]): Clash[] {
  // Here a candidate is known by its position among those of all clues.
  const clueOf: number[] = [];
  const choiceOf: number[] = [];
  for (let clue = 0; clue < candidates.length; clue++) {
    for (let choice = 0; choice < candidates[clue].length; choice++) {
      clueOf.push(clue);
      choiceOf.push(choice);
    }
  }
  const clashing = findClashing(puzzle, candidates.flat(), clueOf);
  // Going by the later candidate of each pair puts the clashes of each clue, and the lists in them, in order.
  const byFirst = candidates.map((): Clash[] => []);
  for (let later = 0; later < clashing.length; later++) {
    const second = clueOf[later];
    for (let index = 0; index < clashing[later].length; index++) {
      const earlier = clashing[later][index];
      if (earlier > later) continue;
      const first = clueOf[earlier];
      const clashes = byFirst[first];
      if (clashes.at(-1)?.second !== second) clashes.push({ first, second, ruledOut: new Map() });
      const { ruledOut } = clashes[clashes.length - 1];
      if (!ruledOut.get(choiceOf[earlier])?.push(choiceOf[later])) ruledOut.set(choiceOf[earlier], [choiceOf[later]]);
    }
  }
  return byFirst.flat();
}

/** For each square, by index, the squares of other clues that it touches, once each. */
export function findClashing(puzzle: Puzzle, squares: readonly Square[], clueOf: readonly number[]): number[][] {
  const byRow = new CornerIndex(puzzle, squares, 0);
  const byColumn = new CornerIndex(puzzle, squares, 1);
  const clashing = squares.map((): number[] => []);
  // For each square, the latest square that is known to clash with it.
  const knownTo = new Int32Array(squares.length).fill(-1);
  let contacts = 0;

  function lookAlong(index: number, corners: CornerIndex, line: number, first: number, last: number): void {
    const end = corners.startOf(line, last + 1);
    for (let corner = corners.startOf(line, first); corner < end; corner++) {
      const other = corners.owners[corner];
      if (clueOf[other] === clueOf[index]) continue;
      contacts++;
      if (knownTo[other] === index) continue;
      knownTo[other] = index;
      clashing[index].push(other);
      clashing[other].push(index);
    }
  }

  for (let index = 0; index < squares.length; index++) {
    const { 0: row, 1: column, 2: size } = squares[index];
    for (let known = 0; known < clashing[index].length; known++) knownTo[clashing[index][known]] = index;
    lookAlong(index, byRow, row, column, column + size);
    lookAlong(index, byRow, row + size, column, column + size);
    lookAlong(index, byColumn, column, row + 1, row + size - 1);
    lookAlong(index, byColumn, column + size, row + 1, row + size - 1);
    if (contacts > MOST_CONTACTS) {
      throw new PuzzleError(
        "this puzzle is too large to model: the corners of its possible squares lie on each other's outlines " +
          `more than ${MOST_CONTACTS.toLocaleString("en")} times`,
      );
    }
  }
  return clashing;
}
