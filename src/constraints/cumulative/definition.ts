import { type Definition, define } from "../definition.js";
import { lengthsOf, withPresence } from "./presence.js";
import { endsOf, latestTime, peakLoad } from "./tasks.js";

declare module "../../model/problem.js" {
  interface Signatures {
    cumulative: { starts: "column"; durations: "column"; demands: "column"; capacity: "number" };
    optionalCumulative: Signatures["cumulative"] & { present: "conditions" };
  }
}

export const definition = define({
  kind: "cumulative",
  signature: { starts: "column", durations: "column", demands: "column", capacity: "number" },
  units: [
    ["starts", "durations"],
    ["demands", "capacity"],
  ],
  resource: (nodes) => nodes,
  holds: ({ starts, durations, demands, capacity }) => peakLoad(starts, durations, demands) <= capacity,
  simplify({ starts, durations, demands, capacity }, builder) {
    const [operands, present] = withPresence([durations, demands], builder);
    const kind = present.length > 0 ? "optionalCumulative" : "cumulative";
    return builder.add({ operands: starts.concat(operands, capacity, present), kind });
  },

  /** The load only rises where a task starts, or where one with a negative demand ends. */
  decomposition: {
    junction: "and",
    size: ({ starts }) => 4 * starts.length ** 2,
    *parts({ starts, durations, demands, capacity }, builder) {
      const ends = endsOf(starts, durations, builder);
      yield builder.compare("lessEqual", builder.constant(0), capacity);
      for (const time of starts.concat(ends.filter((_, task) => builder.min[demands[task]] < 0))) {
        const loads = demands.map((demand, task) => {
          const bounds = [builder.compare("lessEqual", starts[task], time), builder.compare("less", time, ends[task])];
          return builder.rewrite({ operands: [demand, builder.junction("and", bounds)], kind: "multiply" });
        });
        yield builder.compare("lessEqual", builder.weightedSum(loads, Array(loads.length).fill(1), 0), capacity);
      }
    },
  },

  largestSum: ({ starts, durations, demands }) =>
    Math.max(
      latestTime(starts, durations),
      demands.reduce((total, demand) => total + demand, 0),
    ),
});

/** An absent task is one that takes no time. */
export const optional: Definition<"optionalCumulative"> = define({
  kind: "optionalCumulative",
  name: "cumulative",
  signature: { ...definition.signature, present: "conditions" },
  units: definition.units,
  resource: (nodes) => nodes,
  holds: (values) =>
    definition.holds({ ...values, durations: values.durations.map((length, task) => length * values.present[task]) }),
  decomposition: {
    ...definition.decomposition,
    parts: (nodes, builder) =>
      definition.decomposition.parts({ ...nodes, durations: lengthsOf(nodes, builder) }, builder),
  },
  largestSum: definition.largestSum,
});
