import type { Condition, Operand } from "../../model/expression.js";
import type { Nested } from "../../model/functions.js";
import { define } from "../definition.js";
import { state } from "../state.js";
import { endsOf, latestTime, peakLoad } from "./tasks.js";

declare module "../../model/problem.js" {
  interface Signatures {
    cumulative: { starts: "column"; durations: "column"; demands: "column"; capacity: "number" };
  }
}

/** Holds if at no time the demands of the running tasks add up to more than the capacity. */
export function cumulative(
  starts: readonly Nested<Operand>[],
  durations: readonly Nested<Operand>[],
  demands: readonly Nested<Operand>[],
  capacity: Operand,
): Condition {
  return state(definition, starts, durations, demands, capacity);
}

const definition = define({
  kind: "cumulative",
  signature: { starts: "column", durations: "column", demands: "column", capacity: "number" },
  resource: (nodes) => nodes,
  holds: ({ starts, durations, demands, capacity }) => peakLoad(starts, durations, demands) <= capacity,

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
