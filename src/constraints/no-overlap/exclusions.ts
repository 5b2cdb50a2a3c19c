// Tasks that cannot overlap for any reason form a resource with room for one, though no single constraint says so.
import type { Encoder } from "../../encoding/encoder.js";
import type { Steps } from "../../model/steps.js";
import { constantView, shifted, type View } from "../../propagation/literals.js";
import { postEdgeFinding } from "../cumulative/filters.js";
import { ONE, tasksOf } from "../cumulative/views.js";
import type { Resource } from "../definition.js";
import { type Interval, MOST_TASKS_PAIRED, postOrder } from "./orders.js";

const MOST_CLIQUES = 4;
/** How often a task may be tried as a member of a clique. */
const MOST_TRIALS = 60_000;

/** A task at its least duration, whichever resources it uses. */
interface Activity extends Interval {
  readonly length: number;
  /** Those that some resource has no room for beside it. */
  readonly rivals: Set<Activity>;
  /** Those that only start after it has ended. */
  readonly successors: Set<Activity>;
  /** Those that an inequality, perhaps under a condition, already puts after it. */
  readonly ordered: Set<Activity>;
}

/** Gives each pair of rivals a literal for their order, and filters the longest cliques of tasks that exclude each other. */
export function* postExclusions(resources: readonly Resource<View>[], encoder: Encoder): Steps<void> {
  if (!resources.some(({ demands }) => demands)) return;
  const activities = activitiesOf(resources, encoder).sort((left, right) => right.length - left.length);
  const { differences } = encoder.network;
  const edges = activities.map(({ start }) => differences.edgesFrom(start.signed));
  for (const [index, one] of activities.entries()) {
    for (const other of activities) {
      const least = one.start.offset + one.length - other.start.offset;
      const edge = edges[index].filter(({ target, gap }) => target === other.start.signed && gap >= least);
      if (edge.some(({ isActive }) => isActive)) one.successors.add(other);
      if (edge.length > 0) one.ordered.add(other);
    }
    yield;
  }
  // A set that is being iterated over also visits what is added to it.
  for (const { successors } of activities)
    for (const next of successors) for (const later of next.successors) successors.add(later);

  const follows = (one: Activity, other: Activity): boolean => one.successors.has(other) || other.successors.has(one);
  const cliques = new Map<number, Activity[]>();
  for (const [index, one] of activities.entries()) {
    const rivals = activities.slice(0, index).filter((other) => one.rivals.has(other) && !follows(one, other));
    for (const other of rivals) if (!(one.ordered.has(other) && other.ordered.has(one))) postOrder(one, other, encoder);
    for (const rival of rivals.slice(0, MOST_TRIALS / activities.length ** 2)) {
      const clique = [one, rival];
      for (const next of activities)
        if (clique.every((member) => member !== next && (member.rivals.has(next) || follows(member, next))))
          clique.push(next);
      cliques.set(
        clique.reduce((total, { length }) => total + length, 0),
        clique,
      );
    }
    yield;
  }
  const longest = [...cliques].sort(([left], [right]) => right - left).slice(0, MOST_CLIQUES);
  for (const [, clique] of longest)
    postEdgeFinding(
      clique.map(({ start, length }) => ({ start, duration: constantView(length), demand: ONE, present: ONE })),
      ONE,
      encoder,
    );
}

/** Those that are sure to take part. None, if they are too many. */
function activitiesOf(resources: readonly Resource<View>[], encoder: Encoder): Activity[] {
  const activities = new Map<string, Activity>();
  for (const resource of resources) {
    const tasks = tasksOf(resource, encoder);
    if (resource.isShadow || tasks.some(({ demand }) => encoder.min(demand) < 0)) continue;
    const room = encoder.max(resource.capacity ?? ONE);
    const users: [Activity, number][] = [];
    for (const { start, duration, demand, present } of tasks) {
      const [length, load] = [encoder.min(duration), encoder.min(demand)];
      if (length <= 0 || load === 0 || encoder.min(present) === 0) continue;
      const key = `${start.signed} ${start.offset} ${length}`;
      const activity = activities.get(key) ?? {
        start,
        end: shifted(start, length),
        excuses: [],
        length,
        rivals: new Set(),
        successors: new Set(),
        ordered: new Set(),
      };
      if (activities.set(key, activity).size > MOST_TASKS_PAIRED) return [];
      for (const [other, otherLoad] of users) {
        if (load + otherLoad <= room || other === activity) continue;
        activity.rivals.add(other);
        other.rivals.add(activity);
      }
      users.push([activity, load]);
    }
  }
  return [...activities.values()];
}
