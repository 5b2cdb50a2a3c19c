// An `automaton` or a `table` as one number: the state that its items have led to so far.
import { layersOf } from "../../../constraints/automaton/layers.js";
import { appendTo } from "../../../model/multimap.js";
import type { NodeId, NodeOf } from "../../../model/problem.js";
import type { Rows } from "../../../model/signature.js";
import type { Steps } from "../../../model/steps.js";
import type { Formula } from "../../loops/plan.js";
import { decline } from "./conditions.js";
import type { Workspace } from "./workspace.js";

const MOST_ENTRIES = 200_000;
const MOVES_PER_PAUSE = 4000;
const STUCK = -1;

/** Items with a layer of moves `[state, value, next state]` each. Every way through all layers is accepted. */
interface Layered {
  readonly items: readonly NodeId[];
  readonly layers: readonly Rows[];
}

/** A state stands for the rest of a row, so rows that end alike share their states. */
function layersOfTable({ operands, rows }: NodeOf<"table">, workspace: Workspace): Layered {
  if (rows.length * operands.length > MOST_ENTRIES) decline("a table is too large");
  const columns = workspace.inOrder(operands);
  const rests = rows.map(() => 0);
  const layers = columns.toReversed().map((column) => {
    const moves = new Map<string, number[]>();
    for (const [index, row] of rows.entries()) {
      const key = `${row[column]} ${rests[index]}`;
      const move = moves.get(key) ?? [moves.size, row[column], rests[index]];
      moves.set(key, move);
      rests[index] = move[0];
    }
    return [...moves.values()];
  });
  return { items: columns.map((column) => operands[column]), layers: layers.reverse() };
}

/** The subset construction, for one layer. `next` has an entry for each of `subsets` and each value of `item`. */
function determinise(
  subsets: readonly number[][],
  moves: Rows,
  item: Formula,
): { next: number[]; reached: number[][] } {
  const span = item.max - item.min + 1;
  if (subsets.length * span > MOST_ENTRIES) decline("an automaton or a table has too many states");
  const leaving = new Map<number, (readonly number[])[]>();
  for (const move of moves) appendTo(leaving, move[0], move);
  const next: number[] = Array(subsets.length * span).fill(STUCK);
  const numbers = new Map<string, number>();
  const reached: number[][] = [];
  for (const [number, subset] of subsets.entries()) {
    const targets = new Map<number, Set<number>>();
    for (const [, value, to] of subset.flatMap((state) => leaving.get(state) ?? []))
      if (value >= item.min && value <= item.max) targets.set(value, (targets.get(value) ?? new Set<number>()).add(to));
    for (const [value, states] of targets) {
      const sorted = [...states].sort((left, right) => left - right);
      const key = sorted.join();
      if (!numbers.has(key)) numbers.set(key, reached.push(sorted) - 1);
      next[number * span + value - item.min] = numbers.get(key) as number;
    }
  }
  return { next, reached };
}

export function* requireAccepted(id: NodeId, workspace: Workspace, formulaOf: (id: NodeId) => Formula): Steps<void> {
  const { formulas } = workspace;
  const { nodes, table } = workspace.conditions;
  const node = nodes[id] as NodeOf<"table"> | NodeOf<"automaton">;
  const { items, layers } =
    node.kind === "table"
      ? layersOfTable(node, workspace)
      : {
          items: node.operands,
          layers: layersOf({ ...node, items: node.operands }, (item, value) => table.allows(item, value)),
        };
  let subsets = [[...new Set(layers[0].map(([from]) => from))]];
  let state = formulas.constant(0);
  let work = 0;
  for (const [position, moves] of layers.entries()) {
    const item = formulaOf(items[position]);
    const { next, reached } = determinise(subsets, moves, item);
    const row = formulas.sum([[item.max - item.min + 1, state]]);
    const index = formulas.sumInOrder(
      [row, formulas.plus(item, -item.min)].map((part) => [1, part]),
      0,
    );
    const moved = formulas.lookup(next, index);
    workspace.check(formulas.apply("lessEqual", formulas.constant(0), moved));
    if (moved.max === STUCK) return;
    state = workspace.describe(formulas.apply("max", moved, formulas.constant(0)), "state", id);
    work += subsets.reduce((total, { length }) => total + length, next.length + moves.length);
    for (; work > MOVES_PER_PAUSE; work -= MOVES_PER_PAUSE) yield;
    subsets = reached;
  }
}
