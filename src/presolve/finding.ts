import type { NodeId } from "../model/problem.js";

/** A reduction that presolve made, and that an explanation should name. */
export type Finding = { readonly variables: readonly NodeId[] } & (
  | { readonly rule: "divisors"; readonly multiple: number }
  | { readonly rule: "unit fractions" }
  | { readonly rule: "sieve"; readonly tests: number }
);
