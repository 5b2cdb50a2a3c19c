import type { NodeId, SearchStrategy } from "../../../model/problem.js";
import type { Lowered } from "../../lowering/lower.js";
import { resourcesOf } from "../../lowering/resources.js";

/**
 * Rectangles are placed along one axis, and only then along the other: from the low end on, and the large ones first. A gap that
 * is left behind then shows at once as too little area for the rest. Only some variables may be decided.
 */
export function packingStrategies({ problem, presolved }: Lowered, allowed: readonly NodeId[]): SearchStrategy[] {
  const axes = resourcesOf(problem, (id) => id).filter(({ isShadow }) => isShadow);
  const isAllowed = new Set(axes.length > 0 ? allowed : []);
  const { min } = presolved.ranges;
  return axes.map(({ starts, durations, demands = durations }) => ({
    variables: [...starts.keys()]
      .sort((one, other) => min[durations[other]] * min[demands[other]] - min[durations[one]] * min[demands[one]])
      .map((index) => starts[index])
      .filter((start) => isAllowed.has(start)),
    variable: "smallest",
    value: "min",
  }));
}
