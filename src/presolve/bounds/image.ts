import { someAssignment } from "../../evaluation/assignments.js";
import { evaluateNodes } from "../../evaluation/evaluate.js";
import { type Domain, domainOf, interval, sizeOf, valuesOf } from "../../model/domain.js";
import { type NodeId, nodesBelow, type Problem } from "../../model/problem.js";
import type { Ranges } from "./ranges.js";

/** A range this narrow is cheap to search, however few of its values occur. */
const LEAST_WIDTH = 100_000;
const MOST_EVALUATIONS = 200_000;

/**
 * A set that holds every value of a node: its range, or the values themselves if a few assignments spread them over a
 * very wide one. A search that branched on such a range would have to refute all that lies between them.
 */
export function imageOf({ nodes, variables }: Problem, id: NodeId, { min, max }: Ranges): Domain {
  const range = interval(min[id], max[id]);
  if (max[id] - min[id] < LEAST_WIDTH || !Number.isFinite(max[id] - min[id])) return range;
  const below = nodesBelow(nodes, [id]);
  const inputs = below.filter((part) => part < variables.length);
  const assignments = inputs.reduce((product, input) => product * sizeOf(variables[input].domain), 1);
  const isTested = below.some((part) => nodes[part].kind === "satisfies");
  if (isTested || assignments * below.length > MOST_EVALUATIONS || assignments > (max[id] - min[id]) / 16) return range;

  const choices = inputs.map((input) => valuesOf(variables[input].domain));
  const operations = below.slice(inputs.length);
  const values = new Float64Array(id + 1);
  const image = new Set<number>();
  someAssignment(inputs, choices, values, () => {
    evaluateNodes(nodes, operations, values);
    if (!Number.isNaN(values[id])) image.add(values[id]);
    return false;
  });
  return image.size > 0 ? domainOf(image) : range;
}
