// The globals, which presolve leaves only as whole constraints.

import { columnsOf, type Node } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import { FALSE, type Literal, not, TRUE, type View } from "../../propagation/literals.js";
import { NoShortLoop } from "../../propagation/propagators/circuit.js";
import { HallIntervals } from "../../propagation/propagators/hall.js";
import { TimeTable } from "../../propagation/propagators/time-table.js";
import { difference, postAtMost, postOrdered } from "./linear.js";
import { constantView, negated, shifted, type Vocabulary } from "./vocabulary.js";

/** An `allDifferent` works by value if that takes at most this many flags, and the items are not far wider than many. */
const MOST_FLAGS = 1_100_000;
const MOST_SPAN_PER_ITEM = 12;
const MOST_SUM_FLAGS = 48;
/** Up to this many tasks that cannot overlap are ordered pair by pair. */
const MOST_TASKS_PAIRED = 150;

export function* postGlobal(
  node: Node,
  operands: readonly Node[],
  views: readonly View[],
  vocabulary: Vocabulary,
): Steps<void> {
  switch (node.kind) {
    case "allDifferent": {
      // A sum only hears of bounds, so flags on a wide one cost much and prune little.
      const wideSums = operands.filter(
        ({ kind, operands: terms }, index) =>
          kind === "sum" && terms.length > 1 && vocabulary.span(views[index]) > MOST_SUM_FLAGS,
      );
      return yield* postAllDifferent(views, 2 * wideSums.length <= views.length, vocabulary);
    }
    case "lexLess":
      return postLexLess(views, vocabulary);
    case "circuit":
      return yield* postCircuit(
        views.map((view) => shifted(view, -node.base)),
        vocabulary,
      );
    case "noOverlap": {
      const [starts, durations] = columnsOf(views, 2);
      return postCumulative(
        starts,
        durations,
        starts.map(() => constantView(1)),
        constantView(1),
        vocabulary,
      );
    }
    case "cumulative": {
      const [starts, durations, demands] = columnsOf(views, 3);
      return postCumulative(starts, durations, demands, views[views.length - 1], vocabulary);
    }
    default:
      throw new Error(`${node.kind} is not a global`);
  }
}

function* postAllDifferent(items: readonly View[], wantsFlags: boolean, vocabulary: Vocabulary): Steps<void> {
  const { trail, network } = vocabulary;
  const flagCount = items.reduce((total, item) => total + vocabulary.span(item), 0);
  const isByValue =
    wantsFlags &&
    flagCount <= MOST_FLAGS &&
    flagCount <= items.length * Math.max(MOST_SPAN_PER_ITEM * items.length, 64);
  if (isByValue) {
    const takers = new Map<number, Literal[]>();
    for (const [index, item] of items.entries()) {
      if (index % 16 === 15) yield;
      vocabulary.addFlags(item);
      for (let value = vocabulary.min(item), last = vocabulary.max(item); value <= last; value++) {
        const literal = vocabulary.equals(item, value);
        if (!trail.fails(literal) && !takers.get(value)?.push(literal)) takers.set(value, [literal]);
      }
    }
    if (takers.size < items.length) vocabulary.clause();
    for (const [index, literals] of [...takers.values()].entries()) {
      if (index % 16 === 15) yield;
      vocabulary.atMostOne(literals);
      const { inequalities } = vocabulary;
      if (!inequalities.isFull)
        inequalities.add(
          literals.map((literal) => [1, literal]),
          1,
        );
      // With no value to spare, each must be taken.
      if (takers.size === items.length) network.addClause(literals);
    }
  }
  if (isByValue && items.length < 4) return;
  for (const side of [items, items.map(negated)]) network.agenda.add(new HallIntervals(trail, side, isByValue));
}

/** While all before it are tied, a position is in order; the tie cannot last to the end. */
function postLexLess(views: readonly View[], vocabulary: Vocabulary): void {
  const [left, right] = columnsOf(views, 2);
  let isTied = TRUE;
  for (let index = 0; index < left.length; index++) {
    const [isLess, staysTied] = [vocabulary.newLiteral(), vocabulary.newLiteral()];
    postOrdered(left[index], right[index], isTied, vocabulary);
    postAtMost(difference(left[index], right[index]), -1, isLess, vocabulary);
    postOrdered(right[index], left[index], not(isLess), vocabulary);
    vocabulary.clause(not(isTied), isLess, staysTied);
    vocabulary.clause(not(staysTied), isTied);
    vocabulary.clause(not(staysTied), not(isLess));
    isTied = staysTied;
  }
  vocabulary.clause(not(isTied));
}

function* postCircuit(successors: readonly View[], vocabulary: Vocabulary): Steps<void> {
  for (const successor of successors) vocabulary.keepWithin(successor, [0, successors.length - 1], TRUE);
  if (vocabulary.network.isRefuted) return;
  yield* postAllDifferent(successors, true, vocabulary);
  const arcs: Literal[][] = [];
  for (const successor of successors) {
    vocabulary.addFlags(successor);
    if (arcs.push(successors.map((_, place) => vocabulary.equals(successor, place))) % 16 === 0) yield;
  }
  vocabulary.network.agenda.add(new NoShortLoop(vocabulary.trail, successors, arcs));
}

/** No demand may be negative. */
function postCumulative(
  starts: readonly View[],
  durations: readonly View[],
  demands: readonly View[],
  capacity: View,
  vocabulary: Vocabulary,
): void {
  vocabulary.clause(vocabulary.atLeast(capacity, 0));
  const tasks = starts
    .map((start, index) => ({ start, duration: durations[index], demand: demands[index] }))
    .filter(({ duration, demand }) => vocabulary.max(duration) > 0 && vocabulary.max(demand) > 0);
  const isEmpty = tasks.map(({ duration }) => vocabulary.atMost(duration, 0));
  for (const [index, { demand }] of tasks.entries()) postOrdered(demand, capacity, not(isEmpty[index]), vocabulary);
  const [smallest, second] = tasks.map(({ demand }) => vocabulary.min(demand)).sort((left, right) => left - right);
  if (smallest + second > vocabulary.max(capacity) && tasks.length <= MOST_TASKS_PAIRED) {
    for (const [index, task] of tasks.entries()) {
      for (const [otherIndex, other] of tasks.slice(0, index).entries()) {
        const isFirst = vocabulary.newLiteral();
        const areBothReal = isEmpty[index] === FALSE && isEmpty[otherIndex] === FALSE;
        const isSecond = areBothReal ? not(isFirst) : vocabulary.newLiteral();
        vocabulary.clause(isFirst, isSecond, isEmpty[index], isEmpty[otherIndex]);
        postAtMost([[1, task.duration], ...difference(task.start, other.start)], 0, isFirst, vocabulary);
        postAtMost([[1, other.duration], ...difference(other.start, task.start)], 0, isSecond, vocabulary);
      }
    }
  } else if (tasks.length > 1) {
    const plain = tasks.map(({ start, duration, demand }) => ({
      start: vocabulary.plain(start),
      duration: vocabulary.plain(duration),
      demand: vocabulary.plain(demand),
    }));
    vocabulary.network.agenda.add(new TimeTable(vocabulary.trail, plain, vocabulary.plain(capacity)));
  }
}
