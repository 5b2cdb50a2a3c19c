import { automaton } from "../automaton/encoding.js";
import type { Encoding } from "../encoding.js";
import { automatonOf } from "./definition.js";

export const runs: Encoding<"runs"> = {
  largestValue: Infinity,
  post: (views, encoder) => automaton.post(automatonOf(views), encoder),
  relax: () => undefined,
};
