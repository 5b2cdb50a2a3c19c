import { define } from "../definition.js";
import { graphOf, neighboursOf, piecesOf } from "./graph.js";

declare module "../../model/problem.js" {
  interface Signatures {
    connected: { chosen: "conditions"; base: "base"; edges: "pairs" };
    connectedGrid: { grid: "grid" };
  }
}

export const definition = define({
  kind: "connected",
  signature: { chosen: "conditions", base: "base", edges: "pairs" },
  complaint({ chosen, base, edges }) {
    const stray = edges.flat().find((end) => end < base || end >= base + chosen.length);
    if (stray === undefined) return undefined;
    return `needs edges between the indices ${base}..${base + chosen.length - 1}, but got ${stray}`;
  },
  holds: (values) => piecesOf(neighboursOf(values), (node) => values.chosen[node] === 1).count <= 1,

  /** A flood from the first chosen node reaches all the others. It needs a round for each but itself. */
  decomposition: {
    junction: "and",
    size: ({ chosen, edges }) => chosen.length * (chosen.length + edges.length),
    *parts(nodes, builder) {
      const { chosen } = nodes;
      const neighbours = neighboursOf(nodes);
      let isNoneSoFar = builder.constant(1);
      let reached = chosen.map((id) => {
        const isFirst = builder.add({ operands: [isNoneSoFar, id], kind: "and" });
        isNoneSoFar = builder.add({ operands: [isNoneSoFar, builder.not(id)], kind: "and" });
        return isFirst;
      });
      for (let round = 1; round < chosen.length; round++) {
        const before = reached;
        reached = chosen.map((id, node) => {
          const isNear = builder.junction("or", [before[node], ...neighbours[node].map((other) => before[other])]);
          return builder.junction("and", [id, isNear]);
        });
        // An empty part, so that a large flood can be paused.
        yield builder.constant(1);
      }
      for (const [node, id] of chosen.entries()) yield builder.junction("or", [builder.not(id), reached[node]]);
    },
  },

  /** How many pieces there are, and which of them each open node touches. They are numbered as they are met. */
  summary(values) {
    const { chosen } = values;
    const neighbours = neighboursOf(values);
    const { count, labels } = piecesOf(neighbours, (node) => chosen[node] === 1);
    const met = [0];
    const summary = [count];
    for (const [node, around] of neighbours.entries()) {
      if (!Number.isNaN(chosen[node])) continue;
      for (const other of around) {
        if (!met.includes(labels[other])) met.push(labels[other]);
        summary.push(met.indexOf(labels[other]));
      }
    }
    return summary;
  },
});

export const connectedGrid = define({
  kind: "connectedGrid",
  name: "connected",
  signature: { grid: "grid" },
  holds: (values) => definition.holds(graphOf(values)),
  decomposition: {
    junction: "and",
    size: (nodes) => definition.decomposition.size(graphOf(nodes)),
    parts: (nodes, builder) => definition.decomposition.parts(graphOf(nodes), builder),
  },
  simplify(nodes, builder) {
    const { chosen, base, edges } = graphOf(nodes);
    return builder.add({ kind: "connected", base, edges, operands: chosen });
  },
});
