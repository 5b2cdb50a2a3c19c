import { automaton } from "../automaton/encoding.js";
import type { Encoding } from "../encoding.js";
import { automatonOf, definition } from "./definition.js";

export const runs: Encoding<"runs"> = {
  definitions: [definition],
  largestValue: Infinity,
  post: (views, encoder) => automaton.post(automatonOf(views), encoder),
  relax: () => undefined,
};
