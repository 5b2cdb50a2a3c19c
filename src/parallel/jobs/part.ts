// A part of a search is the problem with some variables kept to narrower domains.
import { type Domain, intersect, sizeOf } from "../../model/domain.js";
import { type NodeId, type Problem, withDomains } from "../../model/problem.js";

export type Restriction = readonly [variable: NodeId, domain: Domain];

export interface Part {
  /** One for each variable at most. The part is cut along the last. */
  readonly ranges: readonly Restriction[];
  /** Its share of the whole search, if every value of a variable were as much work as any other. */
  readonly weight: number;
}

export const WHOLE: Part = { ranges: [], weight: 1 };

export function restrict(problem: Problem, ranges: readonly Restriction[]): Problem {
  const domains = problem.variables.map((variable) => variable.domain);
  for (const [variable, domain] of ranges) domains[variable] = intersect(domains[variable], domain);
  return withDomains(problem, domains);
}

/** The same part, ready to be cut along `range`, which must hold every value that its variable has in a solution. */
export function along({ ranges, weight }: Part, range: Restriction): Part {
  return { ranges: [...ranges.filter(([variable]) => variable !== range[0]), range], weight };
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
