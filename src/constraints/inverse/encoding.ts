import { difference } from "../../encoding/linear.js";
import { interval } from "../../model/domain.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import { TRUE } from "../../propagation/literals.js";
import { postAllDifferent } from "../all-different/encoding.js";
import { relaxAllDifferent } from "../all-different/rows.js";
import type { Encoding } from "../encoding.js";
import { definition, sidesOf } from "./definition.js";

/** The flag of `f[i] == j` and that of `g[j] == i` imply each other, and one side all differs. */
export const inverse: Encoding<"inverse"> = {
  definitions: [definition],
  largestValue: LARGEST_ADDEND,
  *post(views, encoder) {
    for (const { f, firstOfG } of sidesOf(views))
      for (const item of f) encoder.keepWithin(item, interval(firstOfG, firstOfG + f.length - 1), TRUE);
    if (encoder.network.isRefuted) return;
    const { f, firstOfF, g, firstOfG } = views;
    for (const item of [...f, ...g]) encoder.addFlags(item);
    for (const [index, one] of f.entries()) {
      for (const [otherIndex, other] of g.entries())
        encoder.equate(encoder.equals(one, firstOfG + otherIndex), encoder.equals(other, firstOfF + index));
      yield;
    }
    yield* postAllDifferent(f, true, encoder);
  },
  *relax({ f, firstOfF, g, firstOfG }, rows) {
    yield* relaxAllDifferent(f, rows);
    for (const [index, item] of f.entries()) {
      if (rows.isHalfFull) return;
      for (const [value, truth] of rows.valuesOf(item)) {
        const partner = rows.truthOf(rows.encoder.equals(g[value - firstOfG], firstOfF + index));
        rows.between(difference(truth, partner), 0, 0);
      }
      if (rows.isPauseDue()) yield;
    }
  },
  local: {
    /** The items of `f` that `g` does not lead back to. */
    measure: ({ f, firstOfF, g, firstOfG }, { values }) => ({
      work: f.length,
      violation() {
        let unpaired = 0;
        for (let index = 0; index < f.length; index++) {
          const partner = values[f[index]] - firstOfG;
          if (partner < 0 || partner >= g.length || values[g[partner]] !== firstOfF + index) unpaired++;
        }
        return unpaired;
      },
    }),
  },
};
