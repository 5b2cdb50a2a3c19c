// Every global at once, for the readers that can meet any: the language, FlatZinc and the wire format.
import type { GlobalKind } from "../model/problem.js";
import { allDifferent } from "./all-different/encoding.js";
import { allDifferentExcept } from "./all-different-except/encoding.js";
import { automaton } from "./automaton/encoding.js";
import { circuit } from "./circuit/encoding.js";
import { connected, connectedGrid } from "./connected/encoding.js";
import { resource } from "./cumulative/encoding.js";
import { provide } from "./encoding.js";
import type * as functions from "./globals.js";
import { inverse } from "./inverse/encoding.js";
import { lexAtMost } from "./lex-at-most/encoding.js";
import { lexLess } from "./lex-less/encoding.js";
import { noOverlap2d } from "./no-overlap-2d/encoding.js";
import { nameOf } from "./registry.js";
import { runs } from "./runs/encoding.js";
import { subcircuit } from "./subcircuit/encoding.js";
import { table } from "./table/encoding.js";

/** A global that is listed in only one of this and `globals.ts` fails to compile here. */
const WITH_FUNCTIONS = {
  allDifferent,
  allDifferentExcept,
  automaton,
  circuit,
  connected,
  cumulative: resource,
  inverse,
  lexAtMost,
  lexLess,
  noOverlap: resource,
  noOverlap2d,
  runs,
  subcircuit,
  table,
} satisfies Record<keyof typeof functions, unknown>;

/** A kind that is declared but not listed fails to compile here. */
const FURTHER_FORMS = {
  connectedGrid,
  optionalCumulative: resource,
  optionalNoOverlap: resource,
} satisfies Record<Exclude<GlobalKind, keyof typeof functions>, unknown>;

/** Provides every global to the engines, and gives their kinds. */
export function loadGlobals(): GlobalKind[] {
  const byKind = { ...WITH_FUNCTIONS, ...FURTHER_FORMS };
  provide(...Object.values(byKind));
  return Object.keys(byKind) as GlobalKind[];
}

/** Loads them, and gives each public function with the kinds that it can state. */
export function loadForms(): ReadonlyMap<string, readonly GlobalKind[]> {
  const kinds = loadGlobals();
  return new Map(Object.keys(WITH_FUNCTIONS).map((name) => [name, kinds.filter((kind) => nameOf(kind) === name)]));
}
