import type { RestartPolicy } from "../../../model/problem.js";
import type { Parameters } from "../parameters.js";

/** 1, 1, 2, 1, 1, 2, 4, …: run lengths that lose little against the best fixed length, whatever that is. */
export function luby(run: number): number {
  let index = run + 1;
  while (((index + 1) & index) !== 0) index -= (1 << (31 - Math.clz32(index))) - 1;
  return (index + 1) / 2;
}

/** The conflicts that a policy allows a run. Runs count from 0. */
export function runLength({ sequence, scale, base = 1 }: RestartPolicy, run: number): number {
  const terms = { constant: 1, linear: run + 1, geometric: base ** run, luby: luby(run), none: Infinity };
  return Math.max(scale, 1) * terms[sequence];
}

/** The plainest brancher: it leaves every decision to activity, and restarts by the Luby sequence. */
export class Restarts {
  private readonly unit: number;
  private runs = 0;
  private conflictsLeft: number;

  constructor({ conflictsPerActiveRun }: Parameters) {
    this.unit = this.conflictsLeft = conflictsPerActiveRun;
  }

  decide(): boolean {
    return false;
  }

  onConflict(): boolean {
    if (--this.conflictsLeft > 0) return false;
    this.conflictsLeft = this.unit * luby(++this.runs);
    return true;
  }

  onBacktrack(_level: number): void {}
}
