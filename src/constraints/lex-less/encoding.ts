import { difference, postAtMost, postOrdered } from "../../encoding/linear.js";
import { not, TRUE } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { definition } from "./definition.js";

/** While all before it are tied, a position is in order; the tie cannot last to the end. */
export const lexLess: Encoding<"lexLess"> = {
  definitions: [definition],
  largestValue: Infinity,
  post({ a, b }, encoder): undefined {
    let isTied = TRUE;
    for (let index = 0; index < a.length; index++) {
      const [isLess, staysTied] = [encoder.newLiteral(), encoder.newLiteral()];
      postOrdered(a[index], b[index], isTied, encoder);
      postAtMost(difference(a[index], b[index]), -1, isLess, encoder);
      postOrdered(b[index], a[index], not(isLess), encoder);
      encoder.clause(not(isTied), isLess, staysTied);
      encoder.clause(not(staysTied), isTied);
      encoder.clause(not(staysTied), not(isLess));
      isTied = staysTied;
    }
    encoder.clause(not(isTied));
  },
  relax({ a, b }, rows): undefined {
    if (a.length > 0) rows.atMost(difference(a[0], b[0]), 0);
  },
};
