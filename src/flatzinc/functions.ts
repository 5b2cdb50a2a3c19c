// The builtins whose last argument is a function of the others.
import { complement, interval, lowest } from "../model/domain.js";
import type { Builtin, Call } from "./call.js";
import { ofIntegers, weightedSum } from "./conditions.js";
import type { Draft, DraftId } from "./draft.js";

function division(kind: "divide" | "remainder"): Builtin {
  return [
    2,
    (call, draft) => {
      draft.guard(call.integer(1), complement([0, 0]));
      return draft.apply(kind, [call.integer(0), call.integer(1)]);
    },
  ];
}

/** A negative exponent gives `1 div base ** -exponent`, which is worked out here without that large power. */
function power(call: Call, draft: Draft): DraftId {
  const [base, exponent] = [call.integer(0), call.integer(1)];
  if (lowest(draft.domainOf(exponent)) >= 0) return draft.apply("power", [base, exponent]);
  const [zero, one, two] = [0, 1, 2].map((value) => draft.constant(value));
  const isNatural = (): DraftId => draft.apply("lessEqual", [zero, exponent]);
  draft.require(draft.apply("or", [isNatural(), draft.apply("notEqual", [base, zero])]));
  const isEven = draft.apply("equal", [draft.apply("remainder", [exponent, two]), zero]);
  const ofUnit = draft.apply("choose", [isEven, one, base]);
  const reciprocal = draft.apply("choose", [draft.member(base, [-1, 1]), ofUnit, zero]);
  const natural = draft.apply("power", [base, draft.apply("max", [exponent, zero])]);
  return draft.apply("choose", [isNatural(), natural, reciprocal]);
}

function element(call: Call, draft: Draft): DraftId {
  const items = call.integers(1);
  draft.guard(call.integer(0), interval(1, items.length));
  return draft.add({ operands: [call.integer(0)].concat(items), kind: "element", base: 1 });
}

/** The item of the first condition that holds. MiniZinc ends the conditions with `true`; without one, the result is free. */
function firstCase(call: Call, draft: Draft): DraftId {
  const conditions = call.booleans(0);
  const items = call.integers(1, conditions.length);
  return conditions.reduceRight(
    (otherwise, condition, index) =>
      condition === draft.true ? items[index] : draft.apply("choose", [condition, items[index], otherwise]),
    call.integer(2),
  );
}

export const FUNCTIONS: Readonly<Record<string, Builtin>> = {
  bool2int: [1, (call) => call.boolean(0)],
  bool_not: [1, (call, draft) => draft.apply("not", [call.boolean(0)])],
  bool_lin_eq: [2, weightedSum],
  unriddle_distinct_count: [1, (call, draft) => draft.apply("distinctCount", call.integers(0))],
  int_abs: [1, (call, draft) => draft.apply("abs", [call.integer(0)])],
  int_plus: [2, (call, draft) => draft.sum([call.integer(0), call.integer(1)], [1, 1])],
  int_times: ofIntegers("multiply"),
  int_min: ofIntegers("min"),
  int_max: ofIntegers("max"),
  int_div: division("divide"),
  int_mod: division("remainder"),
  int_pow: [2, power],
  int_pow_fixed: [2, power],
  fzn_if_then_else_var_int: [2, firstCase],
  array_int_element: [2, element],
  array_bool_element: [2, element],
  array_var_int_element: [2, element],
  array_var_bool_element: [2, element],
};

/** Here the result comes first, and the array second. */
export const EXTREMA: Readonly<Record<string, Builtin>> = {
  array_int_minimum: [1, (call, draft) => draft.apply("min", call.filledArray(1))],
  array_int_maximum: [1, (call, draft) => draft.apply("max", call.filledArray(1))],
};
