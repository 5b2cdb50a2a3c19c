// How a record of version 1 names its problem: by a digest of the compiled table. This file is frozen. It lists every
// field that it reads, so that nothing which is added to a `Problem` or a node can change the digest. A new meaning
// therefore needs a new kind of node, or more operands: a new field on one of these kinds would go unseen here.
import type { Node, Problem } from "../../model/problem.js";
import { digestOf } from "../installation.js";

/** The fields of a node, in the order of their names. */
const NODE_FIELDS: Readonly<Record<string, readonly string[]>> = {
  constant: ["kind", "operands", "value"],
  sum: ["kind", "offset", "operands", "weights"],
  element: ["base", "kind", "operands"],
  circuit: ["base", "kind", "operands"],
  member: ["kind", "operands", "set"],
  table: ["kind", "operands", "rows"],
};
const PLAIN_FIELDS: readonly string[] = ["kind", "operands"];

function entriesOf(node: Node): [string, unknown][] {
  return (NODE_FIELDS[node.kind] ?? PLAIN_FIELDS).map((field) => [field, node[field as keyof Node]]);
}

export function version1DigestOf({ variables, nodes, constraints, shown, objective }: Problem): string {
  return digestOf(
    JSON.stringify([
      ["constraints", constraints.map(({ node }) => node)],
      ["domains", variables.map(({ domain }) => domain)],
      ["nodes", nodes.map(entriesOf)],
      ["objective", objective ? Object.entries({ node: objective.node, sense: objective.sense }) : []],
      ["shown", shown],
    ]),
  );
}
