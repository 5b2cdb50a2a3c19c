// Arrangements: if all that is asked of a variable is to differ from k others, whose values it could all take, it has
// its number of values less k, whatever they are. It is then a factor of the count, and needs no search.
import type { Search } from "../../engines/search.js";
import { emptySearch } from "../../engines/staged.js";
import { WrappedSearch } from "../../engines/wrapped.js";
import {
  complement,
  type Domain,
  exactSizeOf,
  interval,
  isSingleton,
  isSubset,
  lowest,
  sizeOf,
  subtract,
} from "../../model/domain.js";
import { markUsed, type NodeId, type Problem, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { possibleValues } from "../../presolve/bounds/truth.js";
import { type Presolved, presolve } from "../../presolve/presolve.js";

/** A count, times a factor. */
class MultipliedSearch extends WrappedSearch {
  private readonly factor: bigint;

  constructor(search: Search, factor: bigint) {
    super(search);
    this.factor = factor;
  }

  override get count(): bigint {
    return this.factor * this.inner.count;
  }
}

/** By node: how many constraints and operations read it. */
function usesOf({ nodes, constraints }: Problem): Int32Array {
  const roots = constraints.map(({ node }) => node);
  const isUsed = markUsed(nodes, roots);
  const uses = new Int32Array(nodes.length);
  for (const root of roots) uses[root]++;
  for (const [id, { operands }] of nodes.entries())
    if (isUsed[id] === 1) for (const operand of operands) uses[operand]++;
  return uses;
}

/** The problem without such variables, and the ways to set them. Undefined if it has none. */
export function withoutArranged({ problem, ranges }: Presolved): [rest: Problem, factor: bigint] | undefined {
  const { variables, constraints, shown } = problem;
  const groups = constraints.map(({ node }) => node).filter((id) => problem.nodes[id].kind === "allDifferent");
  if (groups.length === 0) return undefined;
  const domains = variables.map(({ domain }) => domain);
  const isShown = new Set(shown);
  // What a hidden item leaves to a variable depends on a choice that does not count.
  if (domains.some((domain, id) => !isShown.has(id) && !isSingleton(domain))) return undefined;
  const nodes = problem.nodes.slice();
  const uses = usesOf(problem);
  let factor = 1n;
  for (const group of groups.filter((id) => uses[id] === 1)) {
    const isLoose = (item: NodeId): boolean => item < domains.length && uses[item] === 1;
    const { operands } = nodes[group];
    const kept = operands.filter((item) => !isLoose(item));
    const loose = operands.filter(isLoose).sort((left, right) => sizeOf(domains[left]) - sizeOf(domains[right]));
    // The narrowest are set first. A variable may go if it and all that come after it can take every earlier value.
    const order = [...kept, ...loose];
    const values = order.map((item) => possibleValues(item, ranges, domains));
    const reaches: Domain[] = [[]];
    for (const own of values) reaches.push(complement(subtract(complement(reaches[reaches.length - 1]), own)));
    let { length } = order;
    for (; length > kept.length && isSubset(reaches[length - 1], values[length - 1]); length--) {
      const left = exactSizeOf(values[length - 1]) - BigInt(length - 1);
      factor *= left > 0n ? left : 0n;
      domains[order[length - 1]] = interval(lowest(values[length - 1]), lowest(values[length - 1]));
    }
    if (length < order.length) nodes[group] = { kind: "allDifferent", operands: order.slice(0, length) };
  }
  const isChanged = groups.some((id) => nodes[id] !== problem.nodes[id]);
  return isChanged
    ? [withDomains({ ...problem, nodes, objective: undefined, search: undefined }, domains), factor]
    : undefined;
}

/** Starts the count of what is left once the arrangements are taken out. */
export function* startWithoutArranged(
  presolved: Presolved,
  start: (presolved: Presolved) => Steps<Search>,
): Steps<Search> {
  const reduced = withoutArranged(presolved);
  if (!reduced) return yield* start(presolved);
  const [problem, factor] = reduced;
  const rest = factor > 0n ? yield* presolve(problem) : undefined;
  return rest?.kind === "ready" ? new MultipliedSearch(yield* start(rest), factor) : emptySearch("presolve");
}
