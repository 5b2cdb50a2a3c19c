// What the definitions of the scheduling globals share.
import type { NodeBuilder } from "../../model/node-builder.js";
import type { NodeId } from "../../model/problem.js";

type Numbers = readonly number[];

/** The greatest load at any time, those with no task included. */
export function peakLoad(starts: Numbers, durations: Numbers, demands: Numbers): number {
  const changes: [time: number, change: number][] = [];
  for (const [task, start] of starts.entries()) {
    if (durations[task] > 0) changes.push([start, demands[task]], [start + durations[task], -demands[task]]);
  }
  // At one time the falls come first, so that no load in between passes the one that lasts.
  changes.sort((left, right) => left[0] - right[0] || left[1] - right[1]);
  let load = 0;
  let peak = 0;
  for (const [, change] of changes) {
    load += change;
    peak = Math.max(peak, load);
  }
  return peak;
}

export function latestTime(starts: Numbers, durations: Numbers): number {
  return starts.reduce((latest, start, task) => Math.max(latest, start + durations[task]), 0);
}

export function endsOf(starts: readonly NodeId[], durations: readonly NodeId[], builder: NodeBuilder): NodeId[] {
  return starts.map((start, task) => builder.weightedSum([start, durations[task]], [1, 1], 0));
}
