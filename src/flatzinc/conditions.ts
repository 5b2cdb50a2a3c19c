// The builtins that state a condition. Each may also come as NAME_reif or NAME_imp, with a Boolean after its arguments.
import type { Builtin, Call } from "./call.js";
import type { Draft, DraftId, PlainKind } from "./draft.js";

export function ofIntegers(kind: PlainKind): Builtin {
  return [2, (call, draft) => draft.apply(kind, [call.integer(0), call.integer(1)])];
}

function ofBooleans(kind: PlainKind): Builtin {
  return [2, (call, draft) => draft.apply(kind, [call.boolean(0), call.boolean(1)])];
}

function mirrored(kind: PlainKind): Builtin {
  return [2, (call, draft) => draft.apply(kind, [call.integer(1), call.integer(0)])];
}

/** For `a < b` and `a <= b` on Booleans, which are `not a` joined to `b`. */
function firstNegated(kind: "and" | "or"): Builtin {
  return [2, (call, draft) => draft.apply(kind, [draft.apply("not", [call.boolean(0)]), call.boolean(1)])];
}

export function weightedSum(call: Call, draft: Draft): DraftId {
  const weights = call.constants(0);
  return draft.sum(call.integers(1, weights.length), weights);
}

function linear(kind: PlainKind): Builtin {
  return [3, (call, draft) => draft.apply(kind, [weightedSum(call, draft), call.integer(2)])];
}

function clause(call: Call, draft: Draft): DraftId {
  const literals = call.booleans(0);
  for (const negative of call.booleans(1)) literals.push(draft.apply("not", [negative]));
  return draft.apply("or", literals);
}

function oddParity(call: Call, draft: Draft): DraftId {
  return call.booleans(0).reduce((parity, item) => draft.apply("notEqual", [parity, item]), draft.false);
}

export const CONDITIONS: Readonly<Record<string, Builtin>> = {
  int_eq: ofIntegers("equal"),
  int_ne: ofIntegers("notEqual"),
  int_le: ofIntegers("lessEqual"),
  int_lt: ofIntegers("less"),
  int_ge: mirrored("lessEqual"),
  int_gt: mirrored("less"),
  int_lin_eq: linear("equal"),
  int_lin_ne: linear("notEqual"),
  int_lin_le: linear("lessEqual"),
  set_in: [2, (call, draft) => draft.member(call.integer(0), call.set(1))],
  bool_eq: ofBooleans("equal"),
  bool_ne: ofBooleans("notEqual"),
  bool_not: ofBooleans("notEqual"),
  bool_le: firstNegated("or"),
  bool_lt: firstNegated("and"),
  bool_lin_eq: linear("equal"),
  bool_lin_ne: linear("notEqual"),
  bool_lin_le: linear("lessEqual"),
  bool_clause: [2, clause],
};

/** The conditions that also take the Boolean under their plain name, which then means NAME_reif. */
export const CONNECTIVES: Readonly<Record<string, Builtin>> = {
  bool_and: ofBooleans("and"),
  bool_or: ofBooleans("or"),
  bool_xor: ofBooleans("notEqual"),
  array_bool_and: [1, (call, draft) => draft.apply("and", call.booleans(0))],
  array_bool_or: [1, (call, draft) => draft.apply("or", call.booleans(0))],
  array_bool_xor: [1, oddParity],
};
