// Cases in which a puzzle about the digits of a large number is linear in them. Together they have each solution once.
import { highest, intersect, interval, lowest, sizeOf } from "../../model/domain.js";
import { type NodeId, type Problem, renumbered, variablesBelow, withDomains } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../presolve.js";
import { rebuilt } from "../prune.js";

/** With fewer values than this, a number is quickly gone through whole. The numbers below it make one case. */
const LEAST_SIZE = 1_000_000;
const MOST_VALUES = 200;
const MOST_VARIABLES = 6;

/** Either a number has one length in each case, or a small factor or divisor has one value. */
export interface Cases {
  readonly by: "length" | "factor" | "divisor";
  readonly node: NodeId;
  /** The range of that node in each case, ascending. */
  readonly ranges: readonly (readonly [min: number, max: number])[];
}

/** Which digit lands where in a reversed number depends on its length. */
function byLength({ written, problem }: Presolved): Cases | undefined {
  const isWide = (id: NodeId): boolean => sizeOf(problem.variables[id].domain) >= LEAST_SIZE;
  const reversals = written.nodes.flatMap((node) => (node.kind === "reverseDigits" ? node : []));
  const number = reversals
    .map(({ operands }) => operands[0])
    .find((id) => id < written.variables.length && problem.shown.includes(id) && isWide(id));
  if (number === undefined) return undefined;
  const { domain } = problem.variables[number];
  const starts = [lowest(domain)];
  // Of several bases, the least has the most digits, and is the one that the loops go over.
  const base = Math.min(...reversals.flatMap((node) => (node.operands[0] === number ? node.base : [])));
  for (let place = base; place <= highest(domain); place *= base)
    if (place >= LEAST_SIZE && place > lowest(domain)) starts.push(place);
  const ranges = starts.map((start, index) => [start, (starts[index + 1] ?? highest(domain) + 1) - 1] as const);
  return ranges.length > 1 ? { by: "length", node: number, ranges } : undefined;
}

/** A wide number that is multiplied by something of few values, or divided by it, as in `n % digitSum(n)`. */
function byValue({ problem, ranges: { min, max } }: Presolved): Cases | undefined {
  const { nodes, shown } = problem;
  const isRead = (id: NodeId): boolean =>
    nodes.some(
      ({ kind, operands }) => kind === "divide" && operands[0] === id && min[operands[1]] === max[operands[1]],
    );
  for (const { kind, operands } of nodes) {
    if (kind !== "remainder" && kind !== "multiply") continue;
    const [wide, small] = max[operands[0]] > max[operands[1]] ? operands : operands.toReversed();
    const values = max[small] - min[small] + 1;
    if (values < 3 || values > MOST_VALUES || max[wide] - min[wide] < LEAST_SIZE || !isRead(wide)) continue;
    if (!variablesBelow(nodes, [small]).every((id) => shown.includes(id))) continue;
    const ranges = Array.from({ length: values }, (_, step) => [min[small] + step, min[small] + step] as const);
    return { by: kind === "multiply" ? "factor" : "divisor", node: small, ranges };
  }
  return undefined;
}

/** The first way to split a problem, if there is one. A case may be split again. */
export function casesOf(presolved: Presolved): Cases | undefined {
  const { problem, without } = presolved;
  if (problem.variables.length > MOST_VARIABLES || without?.has("digits")) return undefined;
  return byLength(presolved) ?? byValue(presolved);
}

/** A presolved problem in one of its cases. */
export function* inCase(problem: Problem, { node }: Cases, [min, max]: Cases["ranges"][number]): Steps<Problem> {
  const domains = problem.variables.map(({ domain }) => domain);
  if (node < domains.length)
    return withDomains(problem, domains.with(node, intersect(domains[node], interval(min, max))));
  return yield* rebuilt(problem, (id, moved, add, require) => {
    const own = add(renumbered(problem.nodes[id], moved));
    if (id !== node) return own;
    const value = add({ kind: "constant", operands: [], value: min });
    require(add({ kind: "equal", operands: [own, value] }));
    return value;
  });
}
