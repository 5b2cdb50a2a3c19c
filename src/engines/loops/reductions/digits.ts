// Digits: an unknown that is read through `div` and `%` becomes its digits, each with a loop of its own. A condition on
// a few digits is then tested as soon as those are known. The places need only divide each other, as 1, 60 and 3600 do.
import { highest, interval, lowest, sizeOf } from "../../../model/domain.js";
import {
  type Node,
  type NodeId,
  type Problem,
  renumbered,
  type Variable,
  withConstraint,
} from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { type Ranges, rangesOf } from "../../../presolve/bounds/ranges.js";
import type { Linear } from "../../../presolve/normal-form/linear.js";
import { findOverflow } from "../../../presolve/overflow/overflow.js";
import { presolve } from "../../../presolve/presolve.js";
import { dropUnused } from "../../../presolve/prune.js";
import type { Formula } from "../plan.js";
import type { Facts } from "../planning/facts.js";
import { listed } from "../planning/notes.js";
import type { Workspace } from "../planning/workspace.js";

/** A run of a number's digits: `number % high div low`, where `low` divides `high`. */
interface Slice {
  readonly number: NodeId;
  readonly low: number;
  readonly high: number;
}

export interface Split {
  /** Presolved. It has the digits as further variables; the numbers themselves are fixed, and nothing mentions them. */
  readonly problem: Problem;
  /** By number: its digits, most significant first, weighted by their places. */
  readonly numbers: ReadonlyMap<NodeId, Linear>;
}

/** Two parts are a row and a column, or a half and a parity, and gain nothing from loops of their own. */
const LEAST_DIGITS = 3;
const MOST_DIGITS = 200;
/** A number that is divided by everything up to its root is not read by its digits, though some of those make a chain. */
const LEAST_SHARE = 0.2;
/** A number stays whole if another reduction leaves its loop this small a share of its range, and few values in all. */
const SPARSE = { share: 0.01, values: 1e7 };

/** The nodes that are slices of a variable that is never negative. */
function slicesOf(nodes: readonly Node[], { min, max }: Ranges): Map<NodeId, Slice> {
  const slices = new Map<NodeId, Slice>();
  for (const [id, { kind, operands }] of nodes.entries()) {
    if (kind === "variable" && min[id] >= 0) slices.set(id, { number: id, low: 1, high: Infinity });
    const whole = slices.get(operands[0]);
    const divisor = min[operands[1]];
    if (!whole || (kind !== "divide" && kind !== "remainder") || divisor < 2 || divisor < max[operands[1]]) continue;
    const cut = whole.low * divisor;
    if (cut <= max[whole.number] && (whole.high === Infinity || whole.high % cut === 0))
      slices.set(id, kind === "divide" ? { ...whole, low: cut } : { ...whole, high: cut });
  }
  return slices;
}

/** The last digits of a number that a sum has beside another slice of it, as in `n % 1000 - n % 100`. */
function subtractedEnds(nodes: readonly Node[], slices: ReadonlyMap<NodeId, Slice>): Set<NodeId> {
  const ends = new Set<NodeId>();
  for (const { kind, operands } of nodes) {
    if (kind !== "sum" || operands.length > MOST_DIGITS) continue;
    const own = operands.filter((id) => slices.get(id)?.low === 1 && nodes[id].kind === "remainder");
    const numberOf = (id: NodeId): NodeId | undefined => slices.get(id)?.number;
    for (const id of own) if (operands.some((other) => other !== id && numberOf(other) === numberOf(id))) ends.add(id);
  }
  return ends;
}

/** The most cuts of which each divides the one before. So `n div 7` takes no part in splitting `n` into tens. */
function longestChain(cuts: Iterable<number>): number[] {
  const chains: number[][] = [[]];
  const longest = (among: number[][]): number[] =>
    among.reduce((best, chain) => (chain.length > best.length ? chain : best));
  for (const cut of [...cuts].sort((left, right) => left - right))
    chains.push([cut, ...longest(chains.filter(([greatest = 1]) => cut % greatest === 0))]);
  return longest(chains);
}

/** Whether the loops go through few of a number's values anyway: an equation gives it, or its loop skips most. */
function isBetterWhole(number: NodeId, facts: Facts): boolean {
  const { nodes, domains, min, max } = facts.table;
  const counts = [sizeOf(domains[number])];
  for (const { form } of facts.congruences) {
    const others = [...form.terms.keys()].filter((atom) => atom !== number);
    if (!form.terms.has(number) || others.some((atom) => facts.scopeOf(atom).includes(number))) continue;
    if (form.modulus > 0n) counts.push(counts[0] / Number(form.modulus));
    // An objective is best looped over outermost, where nothing gives it yet.
    else if (others.some((atom) => atom >= domains.length)) return facts.problem.objective?.node !== number;
    else counts.push(others.reduce((product, other) => product * sizeOf(domains[other]), 1));
  }
  if (facts.conditions.some((id) => nodes[id].kind === "isSquare" && nodes[id].operands[0] === number)) return true;
  return Math.min(...counts) < Math.min(SPARSE.share * (max[number] - min[number]), SPARSE.values);
}

/**
 * A test of a number's length, such as `n < 1000`: the digits of which one is not 0 if the number is long, and whether the
 * test then holds. As a comparison of the whole sum, it would wait for the last digit.
 */
function lengthTest(
  { kind, operands }: Node,
  nodes: readonly Node[],
  numbers: Split["numbers"],
): [leading: readonly NodeId[], holdsIfLong: boolean] | undefined {
  const side = operands.findIndex((id) => numbers.has(id));
  const bound = nodes[operands[1 - side]];
  if (kind !== "lessEqual" || bound?.kind !== "constant") return undefined;
  const { operands: digits, weights } = numbers.get(operands[side]) as Linear;
  const length = weights.indexOf(bound.value + 1 - side) + 1;
  return length > 0 ? [digits.slice(0, length), side === 1] : undefined;
}

/** The problem with sums of digits in place of the numbers and of their slices. Its variables already include those. */
function substituted(problem: Problem, numbers: Split["numbers"], slices: ReadonlyMap<NodeId, Slice>): Problem {
  const nodes = problem.nodes.slice(0, problem.variables.length);
  const add = (node: Node): NodeId => nodes.push(node) - 1;
  const moved: NodeId[] = [];
  for (const [id, node] of problem.nodes.entries()) {
    const { number = -1, low = 0, high = 0 } = slices.get(id) ?? {};
    const { operands = [], weights = [] } = numbers.get(number) ?? {};
    const [from, to] = [weights.indexOf(high) + 1, weights.indexOf(low) + 1];
    const [leading, holdsIfLong] = lengthTest(node, problem.nodes, numbers) ?? [];
    if (leading) {
      const zero = add({ kind: "constant", operands: [], value: 0 });
      const tests = leading.map((digit) => add({ kind: holdsIfLong ? "notEqual" : "equal", operands: [digit, zero] }));
      moved.push(add({ kind: holdsIfLong ? "or" : "and", operands: tests }));
    } else if (to > 0 && (from > 0 || high === Infinity)) {
      const places = weights.slice(from, to).map((place) => place / low);
      moved.push(add({ kind: "sum", operands: operands.slice(from, to), weights: places, offset: 0 }));
    } else moved.push(node.kind === "variable" ? id : add(renumbered(node, moved)));
  }
  const constraints = problem.constraints.map(({ node }) => ({ node: moved[node] }));
  const variables = problem.variables.map(({ name, domain }, id) => {
    if (!numbers.has(id)) return { name, domain };
    // The ends are stated apart, so that they bound the loops.
    const ends = [interval(lowest(domain), Infinity), interval(0, highest(domain))];
    for (const set of domain.length > 2 ? [...ends, domain] : ends)
      constraints.push({ node: add({ kind: "member", operands: [moved[id]], set }) });
    return { name, domain: interval(0, 0) };
  });
  const { objective } = problem;
  return {
    variables,
    nodes,
    constraints,
    shown: problem.shown.flatMap((id) => numbers.get(id)?.operands ?? id),
    objective: objective && { ...objective, node: moved[objective.node] },
  };
}

/** Undefined if no number gains by being split, or if the sum of its digits could overflow where it could not. */
export function* splitIntoDigits(facts: Facts): Steps<Split | undefined> {
  const { problem, table } = facts;
  const cuts = new Map<NodeId, Set<number>>();
  const slices = slicesOf(problem.nodes, table);
  const subtracted = subtractedEnds(problem.nodes, slices);
  for (const [id, { number, low, high }] of slices) {
    // A remainder alone is a congruence, which a stride enforces better.
    if (low === 1 && !subtracted.has(id)) continue;
    const known = cuts.get(number) ?? new Set([1]);
    if (known.size < MOST_DIGITS) cuts.set(number, known.add(low).add(high === Infinity ? 1 : high));
  }
  const digits: Variable[] = [];
  const numbers = new Map<NodeId, Linear>();
  for (const [number, itsCuts] of cuts) {
    const places = longestChain(itsCuts);
    if (places.length < Math.max(LEAST_DIGITS, LEAST_SHARE * itsCuts.size) || isBetterWhole(number, facts)) continue;
    const operands = places.map((place, index) => {
      const greatest = index === 0 ? Math.floor(table.max[number] / place) : places[index - 1] / place - 1;
      const name = `${problem.variables[number].name}_${place}s`;
      return problem.variables.length + digits.push({ name, domain: interval(0, greatest) }) - 1;
    });
    if (digits.length > MOST_DIGITS) return undefined;
    numbers.set(number, { operands, weights: places, offset: 0 });
  }
  if (numbers.size === 0) return undefined;

  const widened = yield* dropUnused(problem, digits);
  const split = substituted(widened, numbers, slicesOf(widened.nodes, yield* rangesOf(widened)));
  if (findOverflow(split, yield* rangesOf(split)) >= 0) return undefined;
  const result = yield* presolve(split);
  if (result.kind === "ready") return { problem: result.problem, numbers };
  const bare = yield* dropUnused({ ...split, constraints: [], objective: undefined });
  return { problem: withConstraint(bare, (add) => add({ kind: "constant", operands: [], value: 0 })), numbers };
}

/** A number's value, once its digits have theirs. */
export function joinDigits(number: NodeId, { operands, weights }: Linear, workspace: Workspace): Formula {
  workspace.note("digits", number, (name) => {
    const digits = listed(operands.map((digit) => workspace.wording.node(digit)));
    return `${name} is read digit by digit, so the loops go over ${digits} instead`;
  });
  return workspace.formulas.sum(operands.map((digit, index) => [weights[index], workspace.formulaOf(digit)]));
}
