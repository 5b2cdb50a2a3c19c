import type { Literal } from "../../../propagation/literals.js";

/** Decisions, from the last back to the first. Paths share their beginnings. */
type Path = { readonly literal: Literal; readonly before: Path } | undefined;

/** A part of the search that is still to be done. No better solution on its path costs less than `bound`. */
export interface OpenNode {
  readonly path: Path;
  readonly bound: number;
}

export function literalsOn(path: Path): Literal[] {
  const literals: Literal[] = [];
  for (let step = path; step; step = step.before) literals.push(step.literal);
  return literals.reverse();
}

/** Nodes by least bound, and among equals the latest first. */
export class OpenNodes {
  size = 0;
  /** The bounds that nodes have, greatest first. */
  private readonly bounds: number[] = [];
  private readonly paths: Map<number, Path[]> = new Map();

  get leastBound(): number {
    return this.bounds.at(-1) ?? Infinity;
  }

  add({ path, bound }: OpenNode): void {
    const { bounds, paths } = this;
    this.size++;
    if (paths.get(bound)?.push(path)) return;
    paths.set(bound, [path]);
    let [first, end] = [0, bounds.length];
    while (first < end) {
      const middle = (first + end) >> 1;
      if (bounds[middle] > bound) first = middle + 1;
      else end = middle;
    }
    bounds.splice(first, 0, bound);
  }

  /** Only if there is one. */
  take(): OpenNode {
    const bound = this.leastBound;
    const paths = this.paths.get(bound) as Path[];
    const path = paths.pop();
    if (paths.length === 0) this.paths.delete(this.bounds.pop() as number);
    this.size--;
    return { path, bound };
  }
}
