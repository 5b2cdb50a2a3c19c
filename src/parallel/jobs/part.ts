// A part of a search is the problem with some variables kept to narrower domains. In a count it may lie within a case
// of a symmetry, and stand for several like it.
import type { Case, Relation, Restriction } from "../../engines/symmetry/case.js";
import { type Domain, intersect, sizeOf } from "../../model/domain.js";

export type { Restriction };

export interface Part {
  /** One for each variable at most. The part is cut along the last. */
  readonly ranges: readonly Restriction[];
  /** Its share of the whole search, if every value of a variable were as much work as any other. */
  readonly weight: number;
  /** Those of its case. `times` is in decimal. */
  readonly relations?: readonly Relation[];
  readonly times?: string;
}

export const WHOLE: Part = { ranges: [], weight: 1 };

/** The parts that stand for the whole, by its symmetry. */
export function partsOf(cases: readonly Case[]): Part[] {
  return cases.map(({ times, ...part }) => ({ ...part, times: String(times) }));
}

/** How many solutions of the whole a part's own `count` stands for. */
export function scaled({ times = "1" }: Part, count: bigint): bigint {
  return count * BigInt(times);
}

/** The same part, ready to be cut along `range`, which must hold every value that its variable has in a solution. */
export function along(part: Part, range: Restriction): Part {
  return { ...part, ranges: [...part.ranges.filter(([variable]) => variable !== range[0]), range] };
}

/** Into how many pieces a part can be cut. */
export function widthOf({ ranges }: Part): number {
  const last = ranges.at(-1);
  return last ? sizeOf(last[1]) : 1;
}

/** The part with the first `count` values of its last range, and the part with the others; neither may be empty. */
export function cut(part: Part, count: number): [Part, Part] {
  const [variable, domain] = part.ranges[part.ranges.length - 1];
  const last = valueAt(domain, count - 1);
  const piece = (min: number, max: number): Part => {
    const values = intersect(domain, [min, max]);
    return { ...along(part, [variable, values]), weight: (part.weight * sizeOf(values)) / sizeOf(domain) };
  };
  return [piece(-Infinity, last), piece(last + 1, Infinity)];
}

function valueAt(domain: Domain, position: number): number {
  let left = position;
  let index = 0;
  for (; left > domain[index + 1] - domain[index]; index += 2) left -= domain[index + 1] - domain[index] + 1;
  return domain[index] + left;
}
