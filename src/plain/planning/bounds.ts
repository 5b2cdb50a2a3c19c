// Narrowing: a comparison that has the unknown on a side of its own moves into the ends of its loop.
import { divide, number, plus } from "../terms/build.js";
import { spanOf } from "../terms/spans.js";
import { type Ends, isSame, type Term } from "../terms/term.js";
import type { Isolated } from "./tests.js";

export interface Bounds {
  readonly first?: Term;
  readonly last?: Term;
  /** Whether they say all that the comparison does. */
  readonly areEnough: boolean;
}

export function boundsOf({ weight, relation, rest }: Isolated): Bounds | undefined {
  const quotient = (dividend: Term): Term => divide("div", dividend, number(weight));
  if (relation === "!=") return undefined;
  if (relation === "==") return { first: quotient(rest), last: quotient(rest), areEnough: weight === 1 };
  const isUpper = relation.startsWith("<");
  const bound = plus(rest, relation.length === 2 ? 0 : isUpper ? -1 : 1);
  // A quotient is rounded towards zero, so a negative one is too generous as an upper bound, and a positive one as a lower.
  if (isUpper) return { last: quotient(bound), areEnough: weight === 1 || spanOf(bound).min >= 0 };
  if (spanOf(bound).min >= 0) return { first: quotient(plus(bound, weight - 1)), areEnough: true };
  return { first: quotient(bound), areEnough: weight === 1 };
}

/** To differ from one end of a range is to begin or stop next to it. */
export function withoutEnd({ weight, rest }: Isolated, { first, last }: Ends): Bounds | undefined {
  if (weight === 1 && isSame(rest, first)) return { first: plus(first, 1), areEnough: true };
  return weight === 1 && isSame(rest, last) ? { last: plus(last, -1), areEnough: true } : undefined;
}
