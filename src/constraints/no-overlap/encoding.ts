import { constantView } from "../../propagation/literals.js";
import { cumulative } from "../cumulative/encoding.js";
import { overload } from "../cumulative/local.js";
import type { Encoding } from "../encoding.js";

const ONE = constantView(1);

/** A `cumulative` with room for one task. */
export const noOverlap: Encoding<"noOverlap"> = {
  largestValue: cumulative.largestValue,
  local: { measure: ({ starts, durations }, { values }) => overload(values, starts, durations) },
  post: ({ starts, durations }, encoder) =>
    cumulative.post({ starts, durations, demands: starts.map(() => ONE), capacity: ONE }, encoder),
  relax: ({ starts, durations }, rows) =>
    cumulative.relax({ starts, durations, demands: starts.map(() => ONE), capacity: ONE }, rows),
};
