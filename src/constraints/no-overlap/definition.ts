import { lengthsOf, withPresence } from "../cumulative/presence.js";
import { endsOf, latestTime, peakLoad } from "../cumulative/tasks.js";
import { type Definition, define } from "../definition.js";

declare module "../../model/problem.js" {
  interface Signatures {
    noOverlap: { starts: "column"; durations: "column" };
    optionalNoOverlap: Signatures["noOverlap"] & { present: "conditions" };
  }
}

export const definition = define({
  kind: "noOverlap",
  signature: { starts: "column", durations: "column" },
  units: [["starts", "durations"]],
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
  units: definition.units,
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
