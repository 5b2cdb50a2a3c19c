import type { Condition, Operand, Truth } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { lengthsOf, withPresence } from "../cumulative/presence.js";
import { endsOf, latestTime, peakLoad } from "../cumulative/tasks.js";
import { type Definition, define } from "../definition.js";
import { state } from "../state.js";

declare module "../../model/problem.js" {
  interface Signatures {
    noOverlap: { starts: "column"; durations: "column" };
    optionalNoOverlap: Signatures["noOverlap"] & { present: "conditions" };
  }
}

/**
 * Holds if no two tasks run at once. A task runs from its start until just before its start plus its duration.
 * With `present`, only the tasks whose condition holds take part.
 */
export function noOverlap(
  starts: readonly Nested<Operand>[],
  durations: readonly Nested<Operand>[],
  present?: readonly Nested<Truth>[],
): Condition {
  return present === undefined ? state(definition, starts, durations) : state(optional, starts, durations, present);
}

const definition = define({
  kind: "noOverlap",
  signature: { starts: "column", durations: "column" },
  resource: (nodes) => nodes,
  holds: ({ starts, durations }) => peakLoad(starts, durations, Array(starts.length).fill(1)) <= 1,
  simplify({ starts, durations }, builder) {
    const [operands, present] = withPresence([durations], builder);
    const kind = present.length > 0 ? "optionalNoOverlap" : "noOverlap";
    return builder.add({ operands: starts.concat(operands, present), kind });
  },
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

/** An absent task is one that takes no time. */
export const optional: Definition<"optionalNoOverlap"> = define({
  kind: "optionalNoOverlap",
  name: "noOverlap",
  signature: { ...definition.signature, present: "conditions" },
  resource: (nodes) => nodes,
  holds: ({ starts, durations, present }) =>
    definition.holds({ starts, durations: durations.map((length, task) => length * present[task]) }),
  decomposition: {
    ...definition.decomposition,
    parts: (nodes, builder) =>
      definition.decomposition.parts({ ...nodes, durations: lengthsOf(nodes, builder) }, builder),
  },
  largestSum: definition.largestSum,
});
