import { applying } from "../../propagation/statement.js";
import type { Encoding } from "../encoding.js";
import { definition, connectedGrid as gridDefinition } from "./definition.js";
import { graphOf, neighboursOf, piecesOf } from "./graph.js";
import { OnePiece } from "./one-piece.js";

export const connected: Encoding<"connected"> = {
  definitions: [definition],
  largestValue: Infinity,
  post(views, encoder): undefined {
    const { base, edges } = views;
    const chosen = views.chosen.map((view) => encoder.atLeast(view, 1));
    const statement = () => applying({ kind: "connected", base, edges }, chosen);
    encoder.network.addPropagator(new OnePiece(encoder.trail, chosen, neighboursOf(views), statement));
  },
  relax: () => undefined,
  local: {
    /** The pieces beyond the first. */
    measure(cells, { values }) {
      const neighbours = neighboursOf(cells);
      const isChosen = (node: number): boolean => values[cells.chosen[node]] === 1;
      return {
        work: 4 * neighbours.length + 2 * cells.edges.length,
        violation: () => Math.max(piecesOf(neighbours, isChosen).count - 1, 0),
      };
    },
  },
};

export const connectedGrid: Encoding<"connectedGrid"> = {
  definitions: [gridDefinition],
  largestValue: Infinity,
  post: (views, encoder) => connected.post(graphOf(views), encoder),
  relax: () => undefined,
};
