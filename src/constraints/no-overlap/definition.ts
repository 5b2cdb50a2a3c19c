import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { endsOf, latestTime, peakLoad } from "../cumulative/tasks.js";
import { define } from "../definition.js";
import { state } from "../state.js";

declare module "../../model/problem.js" {
  interface Signatures {
    noOverlap: { starts: "column"; durations: "column" };
  }
}

/** Holds if no two tasks run at once. A task runs from its start until just before its start plus its duration. */
export function noOverlap(starts: readonly Nested<Operand>[], durations: readonly Nested<Operand>[]): Condition {
  return state(definition, starts, durations);
}

const definition = define({
  kind: "noOverlap",
  signature: { starts: "column", durations: "column" },
  resource: (nodes) => nodes,
  holds: ({ starts, durations }) => peakLoad(starts, durations, Array(starts.length).fill(1)) <= 1,
  decomposition: {
    junction: "and",
    size: ({ starts }) => 2 * starts.length ** 2,
    *parts({ starts, durations }, builder) {
      const ends = endsOf(starts, durations, builder);
      const isEmpty = durations.map((duration) => builder.compare("lessEqual", duration, builder.constant(0)));
      const precedes = (first: number, second: number): number =>
        builder.compare("lessEqual", ends[first], starts[second]);
      for (let task = 1; task < starts.length; task++) {
        for (let other = 0; other < task; other++) {
          yield builder.junction("or", [isEmpty[task], isEmpty[other], precedes(other, task), precedes(task, other)]);
        }
      }
    },
  },
  largestSum: ({ starts, durations }) => latestTime(starts, durations),
});
