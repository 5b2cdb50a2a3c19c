// The order in which tables are joined, as a binary tree over the links, and the search for a cheap one.
import type { Random } from "../../../model/numbers/random.js";
import type { Steps } from "../../../model/steps.js";
import { type Axis, jointOf, type Meter } from "./axis.js";

const WORK_PER_VISIT = 5;
const WORK_PER_JOIN = 40;
const WORK_PER_AXIS = 3;
const HOTTEST = 0.25;

/** A table, with the way to make it. */
export interface Tree {
  /** By ascending variable. The first varies fastest among the entries. */
  readonly axes: readonly Axis[];
  /** The number of entries. */
  readonly size: number;
  /** The number of terms in its own join. */
  readonly cost: number;
  /** The two tables that it joins; none if it is one link's. */
  readonly children: readonly Tree[];
  /** Of one link's table. */
  readonly entries?: readonly number[];
}

/** A variable whose links are all inside is summed over, and loses its axis. */
export function join(left: Tree, right: Tree, meter: Meter): Tree {
  const axes: Axis[] = [];
  let size = 1;
  let cost = 1;
  for (let onLeft = 0, onRight = 0; onLeft < left.axes.length || onRight < right.axes.length; ) {
    const order =
      onLeft === left.axes.length
        ? 1
        : onRight === right.axes.length
          ? -1
          : left.axes[onLeft].star.variable - right.axes[onRight].star.variable;
    let axis = order > 0 ? right.axes[onRight++] : left.axes[onLeft++];
    if (order === 0) {
      const joint = jointOf(axis, right.axes[onRight++], meter);
      axis = joint[0];
      cost *= joint[1];
    } else cost *= axis.length;
    size *= axis.length;
    if (!axis.isComplete) axes.push(axis);
  }
  meter.work += WORK_PER_JOIN + WORK_PER_AXIS * (left.axes.length + right.axes.length);
  return { axes, size, cost, children: [left, right] };
}

export function totalCost({ cost, children }: Tree): number {
  return children.reduce((total, child) => total + totalCost(child), cost);
}

/** The most entries that are held at once, if the left child is made first. */
export function roomFor({ size, children: [left, right] }: Tree): number {
  return left ? Math.max(roomFor(left), left.size + Math.max(roomFor(right), right.size + size)) : size;
}

export function largestTable(tree: Tree): Tree {
  return tree.children.map(largestTable).reduce((most, table) => (table.size > most.size ? table : most), tree);
}

/** Simulated annealing. A move turns (a b) c into (a c) b, which changes two joins and no other table. */
export function* anneal(start: Tree, sweeps: number, random: Random, meter: Meter): Steps<Tree> {
  const sweep = (tree: Tree, temperature: number): Tree => {
    meter.work += WORK_PER_VISIT;
    if (tree.children.length === 0) return tree;
    const children = [sweep(tree.children[0], temperature), sweep(tree.children[1], temperature)];
    let side = random.below(2);
    if (children[side].children.length === 0) side ^= 1;
    const opened = children[side];
    if (opened.children.length > 0) {
      const staying = random.below(2);
      const inner = join(opened.children[staying], children[side ^ 1], meter);
      const outer = join(inner, opened.children[staying ^ 1], meter);
      const growth = (inner.cost + outer.cost) / (opened.cost + tree.cost);
      if (growth <= 1 || growth * random.next() ** temperature < 1) return outer;
    }
    return { axes: tree.axes, size: tree.size, cost: tree.cost, children };
  };
  let tree = start;
  for (let left = sweeps - 1; left >= 0; left--) {
    tree = sweep(tree, (HOTTEST * left) / sweeps);
    yield;
  }
  return tree;
}
