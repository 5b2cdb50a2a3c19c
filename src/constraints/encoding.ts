import type { Encoder } from "../encoding/encoder.js";
import type { Rows } from "../encoding/rows.js";
import type { GlobalKind } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import type { View } from "../propagation/literals.js";
import type { ArgumentsOf } from "./definition.js";
import type { LocalForm } from "./local.js";

/** How a global that must hold is propagated. */
export interface Encoding<Name extends GlobalKind> {
  /** It is decomposed instead if an operand, or a sum of mixed signs that it forms, can pass this magnitude. */
  readonly largestValue: number;
  /** Adds its clauses, inequalities and propagators. Once its operands are fixed, propagation must decide it. */
  post(views: ArgumentsOf<Name, View>, encoder: Encoder): Steps<void> | undefined;
  /** Adds linear rows, and separators of cuts, that its solutions meet. It is called after `post`, if at all. */
  relax(views: ArgumentsOf<Name, View>, rows: Rows): Steps<void> | undefined;
  /** How local search measures it, and keeps it true. */
  readonly local?: LocalForm<Name>;
}
