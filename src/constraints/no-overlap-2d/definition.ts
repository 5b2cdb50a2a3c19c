import { endsOf, latestTime } from "../cumulative/tasks.js";
import { define } from "../definition.js";
import { sharedArea } from "./shared-area.js";

declare module "../../model/problem.js" {
  interface Signatures {
    noOverlap2d: { xs: "column"; ys: "column"; widths: "column"; heights: "column" };
  }
}

export const definition = define({
  kind: "noOverlap2d",
  signature: { xs: "column", ys: "column", widths: "column", heights: "column" },
  units: [
    ["xs", "widths"],
    ["ys", "heights"],
  ],
  resource: ({ xs, ys, widths, heights }) => [
    { starts: xs, durations: widths, demands: heights, isShadow: true },
    { starts: ys, durations: heights, demands: widths, isShadow: true },
  ],
  holds: ({ xs, ys, widths, heights }) => sharedArea(xs, ys, widths, heights) === 0,
  decomposition: {
    junction: "and",
    size: ({ xs }) => 3 * xs.length ** 2,
    *parts({ xs, ys, widths, heights }, builder) {
      const [rights, tops] = [endsOf(xs, widths, builder), endsOf(ys, heights, builder)];
      const atMost = (left: number, right: number): number => builder.compare("lessEqual", left, right);
      const clears = (one: number, other: number): number[] => [
        atMost(widths[one], builder.constant(0)),
        atMost(heights[one], builder.constant(0)),
        atMost(rights[one], xs[other]),
        atMost(tops[one], ys[other]),
      ];
      for (let one = 1; one < xs.length; one++)
        for (let other = 0; other < one; other++)
          yield builder.junction("or", [...clears(one, other), ...clears(other, one)]);
    },
  },
  largestSum: ({ xs, ys, widths, heights }) => Math.max(latestTime(xs, widths), latestTime(ys, heights)),
});
