// What resources and precedences imply together, though no single constraint says it.
import type { Encoder } from "../../encoding/encoder.js";
import type { Steps } from "../../model/steps.js";
import { constantView, shifted, type View } from "../../propagation/literals.js";
import type { Resource } from "../definition.js";
import { type Interval, MOST_TASKS_PAIRED, postOrder } from "../no-overlap/orders.js";
import type { Task } from "./filter.js";
import { postEdgeFinding } from "./filters.js";
import { sharesOf } from "./shares.js";
import { ONE, tasksOf } from "./views.js";

const MOST_CLIQUES = 4;
/** How often a task may be tried as a member of a clique, or of a set that can run together. */
const MOST_TRIALS = 60_000;

/** A task that is sure to take part, at its least duration, whichever resources it uses. */
interface Activity extends Interval {
  readonly length: number;
  /** By resource: its least demand. */
  readonly loads: number[];
}

/** By activity, and then by another: 1 if they are related. */
type Relation = readonly Uint8Array[];

/**
 * Gives a literal for their order to each pair of tasks that some resource has no room for. Then it filters the longest cliques of
 * tasks that cannot overlap, and one resource that stands for all.
 */
export function* postImpliedResources(stated: readonly Resource<View>[], encoder: Encoder): Steps<void> {
  const resources = stated.filter(
    ({ isShadow, demands }) => !isShadow && !demands?.some((demand) => encoder.min(demand) < 0),
  );
  if (!resources.some(({ demands }) => demands)) return;
  const rooms = resources.map(({ capacity = ONE }) => encoder.max(capacity));
  const activities = activitiesOf(resources, encoder).sort((left, right) => right.length - left.length);
  const [isBefore, mayBeBefore] = precedencesAmong(activities, encoder);
  const isApart = isBefore.map((row, one) =>
    row.map((cell, other) => cell | isBefore[other][one] | Number(one === other)),
  );
  const rivals: number[][] = [];
  for (const [one, activity] of activities.entries()) {
    yield;
    for (const [other, { loads }] of activities.slice(0, one).entries()) {
      if (isApart[one][other] || loads.every((load, resource) => load + activity.loads[resource] <= rooms[resource]))
        continue;
      isApart[one][other] = isApart[other][one] = 1;
      rivals.push([one, other]);
      // Otherwise the model has such literals already.
      if (!mayBeBefore[one][other] || !mayBeBefore[other][one]) postOrder(activity, activities[other], encoder);
    }
  }

  const taskOf = (index: number, demand: number): Task => {
    const { start, length } = activities[index];
    return { start, duration: constantView(length), demand: constantView(demand), present: ONE };
  };
  const lengths = activities.map(({ length }) => length);
  const cliques = [...cliquesAround(rivals, isApart, lengths)].sort(([left], [right]) => right - left);
  for (const [, clique] of cliques.slice(0, MOST_CLIQUES))
    postEdgeFinding(
      clique.map((index) => taskOf(index, 1)),
      ONE,
      encoder,
    );

  yield;
  const sets = setsThatFit(activities, rooms, isApart);
  if (sets.length === 0) return;
  const shares = sharesOf(sets, lengths);
  const room = Math.max(...sets.map((set) => totalOf(set, shares)));
  const timeFor = (demands: readonly number[], height: number): number =>
    demands.reduce((area, demand, index) => area + demand * lengths[index], 0) / height;
  const known = rooms.map((height, resource) =>
    timeFor(
      activities.map(({ loads }) => loads[resource]),
      height,
    ),
  );
  if (!(timeFor(shares, room) > Math.max(cliques[0]?.[0] ?? 0, ...known) + 0.5)) return;
  const tasks = shares.flatMap((share, index) => (share > 0 ? taskOf(index, share) : []));
  postEdgeFinding(tasks, constantView(room), encoder);
}

function totalOf(members: readonly number[], amounts: readonly number[]): number {
  return members.reduce((total, member) => total + amounts[member], 0);
}

/** None, if they are too many. */
function activitiesOf(resources: readonly Resource<View>[], encoder: Encoder): Activity[] {
  const activities = new Map<string, Activity>();
  for (const [index, resource] of resources.entries()) {
    for (const { start, duration, demand, present } of tasksOf(resource, encoder)) {
      const length = encoder.min(duration);
      if (length <= 0 || encoder.min(demand) * encoder.min(present) === 0) continue;
      const key = `${start.signed} ${start.offset} ${length}`;
      const activity = activities.get(key) ?? {
        start,
        end: shifted(start, length),
        excuses: [],
        length,
        loads: resources.map(() => 0),
      };
      activity.loads[index] += encoder.min(demand);
      if (activities.set(key, activity).size > MOST_TASKS_PAIRED) return [];
    }
  }
  return [...activities.values()];
}

/** Which activity is sure to end before which begins, by any chain of inequalities; and for which one inequality may say so. */
function precedencesAmong(activities: readonly Activity[], encoder: Encoder): [sure: Relation, possible: Relation] {
  const [sure, possible] = [true, false].map((mustBeActive) =>
    activities.map(({ end }) => {
      const edges = encoder.network.differences
        .edgesFrom(end.signed)
        .filter(({ isActive }) => isActive || !mustBeActive);
      return Uint8Array.from(activities, ({ start }) =>
        Number(edges.some(({ target, gap }) => target === start.signed && gap >= end.offset - start.offset)),
      );
    }),
  );
  for (const [middle, onward] of sure.entries())
    for (const row of sure) if (row[middle]) for (let last = 0; last < row.length; last++) row[last] |= onward[last];
  return [sure, possible];
}

/** Grows pairs into cliques, by the longest tasks first. The result has one for each total length. */
function cliquesAround(
  pairs: readonly number[][],
  isApart: Relation,
  lengths: readonly number[],
): Map<number, number[]> {
  const cliques = new Map<number, number[]>();
  for (const clique of pairs.slice(0, MOST_TRIALS / lengths.length)) {
    for (const [next, row] of isApart.entries())
      if (clique.every((member) => member !== next && row[member])) clique.push(next);
    cliques.set(totalOf(clique, lengths), clique);
  }
  return cliques;
}

/** The sets of activities that can run together, and have no room for another. None, if they are too many. */
function setsThatFit(activities: readonly Activity[], rooms: readonly number[], isApart: Relation): number[][] {
  const sets: number[][] = [];
  let trials = 0;
  const extend = (set: number[], left: readonly number[], candidates: readonly number[]): void => {
    const fitting = candidates.filter(
      (next) =>
        (set.length === 0 || !isApart[next][set[0]]) &&
        activities[next].loads.every((load, resource) => load <= left[resource]),
    );
    trials += candidates.length;
    if (fitting.length === 0) sets.push(set);
    for (const next of fitting) {
      if (set.some((member) => member > next) || trials > MOST_TRIALS) continue;
      extend(
        [next, ...set],
        left.map((room, resource) => room - activities[next].loads[resource]),
        fitting,
      );
    }
  };
  extend([], rooms, [...activities.keys()]);
  return trials > MOST_TRIALS || activities.length === 0 ? [] : sets;
}
