import { listCandidates } from "../candidates.js";
import { findClashing } from "../clashes.js";
import type { Puzzle, Square } from "../puzzle.js";

/**
 * What a person knows part-way through a puzzle: which candidates are still open, and which clues have their square
 * drawn. Clues and candidates are known by index. A drawn square stays open, as the only one of its clue.
 */
export class Position {
  readonly puzzle: Puzzle;
  /** The candidates of all clues. */
  readonly squares: Square[] = [];
  readonly clueOf: number[] = [];
  /** For each clue, its candidates, open or not. */
  readonly candidatesOf: number[][];
  /** For each candidate, the candidates of other clues that it touches. */
  readonly clashing: number[][];
  readonly isOpen: Uint8Array;
  /** For each clue, how many of its candidates are open. */
  readonly openCount: Int32Array;
  readonly isDrawn: Uint8Array;

  /** The empty board of a puzzle that is known to be valid. */
  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle;
    this.openCount = new Int32Array(puzzle.clues.length);
    this.candidatesOf = listCandidates(puzzle).map((squares, clue) => {
      this.openCount[clue] = squares.length;
      return squares.map((square) => {
        this.clueOf.push(clue);
        return this.squares.push(square) - 1;
      });
    });
    this.clashing = findClashing(puzzle, this.squares, this.clueOf);
    this.isOpen = new Uint8Array(this.squares.length).fill(1);
    this.isDrawn = new Uint8Array(puzzle.clues.length);
  }

  get isSolved(): boolean {
    return this.openCount.every((count, clue) => count === 1 && this.isDrawn[clue] === 1);
  }

  openOf(clue: number): number[] {
    return this.candidatesOf[clue].filter((candidate) => this.isOpen[candidate] === 1);
  }

  /** The open candidates of clues that have no square drawn. */
  undecided(): number[] {
    const found: number[] = [];
    for (let candidate = 0; candidate < this.squares.length; candidate++) {
      if (this.isOpen[candidate] && !this.isDrawn[this.clueOf[candidate]]) found.push(candidate);
    }
    return found;
  }

  draw(candidate: number): void {
    const clue = this.clueOf[candidate];
    this.isDrawn[clue] = 1;
    for (const other of this.candidatesOf[clue]) if (other !== candidate) this.ruleOut(other);
    for (const other of this.clashing[candidate]) this.ruleOut(other);
  }

  ruleOut(candidate: number): void {
    this.openCount[this.clueOf[candidate]] -= this.isOpen[candidate];
    this.isOpen[candidate] = 0;
  }

  /** Takes back the ruling out of a candidate. */
  reopen(candidate: number): void {
    this.openCount[this.clueOf[candidate]]++;
    this.isOpen[candidate] = 1;
  }
}
