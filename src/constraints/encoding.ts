import type { Encoder } from "../encoding/encoder.js";
import type { Rows } from "../encoding/rows.js";
import type { GlobalKind } from "../model/problem.js";
import type { Steps } from "../model/steps.js";
import type { View } from "../propagation/literals.js";
import type { ArgumentsOf, Definition, Resource } from "./definition.js";
import type { LocalForm } from "./local.js";

/** How a global that must hold is propagated. A bundler can only drop one whose fields need no computing. */
export interface Encoding<Name extends GlobalKind> {
  /** The kinds that it serves. */
  readonly definitions: readonly { [Each in Name]: Definition<Each> }[Name][];
  /** It is decomposed instead if an operand, or a sum of mixed signs that it forms, can pass this magnitude. */
  readonly largestValue: number;
  /** Adds its clauses, inequalities and propagators. Once its operands are fixed, propagation must decide it. */
  post(views: ArgumentsOf<Name, View>, encoder: Encoder): Steps<void> | undefined;
  /** If it schedules tasks: adds what all of a problem's resources imply together. It is called once, last. */
  postImplied?(resources: readonly Resource<View>[], encoder: Encoder): Steps<void>;
  /** Adds linear rows, and separators of cuts, that its solutions meet. It is called after `post`, if at all. */
  relax(views: ArgumentsOf<Name, View>, rows: Rows): Steps<void> | undefined;
  /** How local search measures it, and keeps it true. */
  readonly local?: LocalForm<Name>;
}

export const ENCODINGS: Map<GlobalKind, Encoding<GlobalKind>> = new Map();

/**
 * Makes encodings known to the engines. A global's function provides its own, and those of what it may be simplified to,
 * so an application's bundle holds the propagators of only the globals that it states.
 */
export function provide(...encodings: Encoding<GlobalKind>[]): void {
  for (const encoding of encodings) for (const { kind } of encoding.definitions) ENCODINGS.set(kind, encoding);
}
