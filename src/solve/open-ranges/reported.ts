import { KeySet } from "../../engines/key-set.js";
import { complement, domainOf } from "../../model/domain.js";
import { type Problem, withConstraint } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { rangesOf } from "../../presolve/bounds/ranges.js";
import { presolveSafely } from "../../presolve/presolve.js";

/** Only so many values are written into a condition; later solutions are still recognised when they come again. */
const MOST_VALUES_EXCLUDED = 2000;
const MOST_PROOFS_PER_WINDOW = 256;

/** Every way to pick one number from each range. */
function* combinations(ranges: readonly (readonly [min: number, max: number])[]): Generator<number[], undefined> {
  const row = ranges.map(([min]) => min);
  for (let place = 0; place >= 0; ) {
    yield row.slice();
    for (place = row.length - 1; place >= 0 && ++row[place] > ranges[place][1]; place--) row[place] = ranges[place][0];
  }
}

/** The solutions reported so far, where an open range is hidden and so each may come again without end. */
export class Reported {
  private readonly shown: Problem["shown"];
  private readonly keys: KeySet = new KeySet();
  private readonly rows: number[][] = [];
  /** All that could be shown, once that is finite. Each row taken from it is reported, cannot come, or is `doubtful`. */
  private candidates: Generator<number[], undefined> | undefined;
  /** A row that has its key already, though it is not reported and may yet come. */
  private doubtful: number[] | undefined;

  constructor(shown: Problem["shown"]) {
    this.shown = shown;
  }

  /** Records what a solution shows, and says whether it is new. */
  add(values: Float64Array): boolean {
    const key = values.join();
    if (key === this.doubtful?.join()) this.doubtful = undefined;
    else if (!this.keys.add(key)) return false;
    if (this.rows.length * values.length < MOST_VALUES_EXCLUDED) this.rows.push([...values]);
    return true;
  }

  /** The problem without the solutions reported, or without the first of them if they are many. */
  excludedFrom(problem: Problem): Problem {
    const { shown: operands, rows } = this;
    if (rows.length === 0) return problem;
    return withConstraint(problem, (add) =>
      operands.length === 1
        ? add({ operands, kind: "member", set: complement(domainOf(rows.flat())) })
        : add({ operands: [add({ operands, kind: "table", rows: rows.slice() })], kind: "not" }),
    );
  }

  /** Whether `rest`, which is all that is left to search, is proved to show nothing new. It may only ever shrink. */
  *covers(rest: Problem): Steps<boolean> {
    if (!this.candidates) {
      const { min, max } = yield* rangesOf(rest);
      if (!this.shown.every((id) => Number.isFinite(max[id] - min[id]))) return false;
      this.candidates = combinations(this.shown.map((id) => [min[id], max[id]]));
    }
    for (let proofs = 0; proofs < MOST_PROOFS_PER_WINDOW; proofs++) {
      while (!this.doubtful) {
        const { done, value } = this.candidates.next();
        if (done) return true;
        if (this.keys.add(value.join())) this.doubtful = value;
      }
      const rows = [this.doubtful];
      const showing = withConstraint(rest, (add) => add({ operands: this.shown, kind: "table", rows }));
      if ((yield* presolveSafely(showing))?.kind !== "refuted") break;
      this.doubtful = undefined;
    }
    return false;
  }
}
