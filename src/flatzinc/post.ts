// What a constraint's name says to do with the value that its builtin computes.

import { appendTo } from "../model/multimap.js";
import type { Builtin, Call } from "./call.js";
import { CONDITIONS, CONNECTIVES } from "./conditions.js";
import type { Draft } from "./draft.js";
import { EXTREMA, FUNCTIONS } from "./functions.js";
import { GLOBALS } from "./globals.js";
import { NO_FLOATS } from "./scanner.js";

type Use = "required" | "reified" | "implied" | "resultLast" | "resultFirst";

interface Form {
  readonly builtin: Builtin;
  readonly use: Use;
  /** How many arguments the constraint has. */
  readonly count: number;
}

/** By name; where two forms have as many arguments, the earlier applies. */
const FORMS = new Map<string, Form[]>();

function register(builtins: Readonly<Record<string, Builtin>>, suffix: string, use: Use): void {
  for (const [name, builtin] of Object.entries(builtins)) {
    const form = { builtin, use, count: builtin[0] + Number(use !== "required") };
    appendTo(FORMS, name + suffix, form);
  }
}

register(FUNCTIONS, "", "resultLast");
register(EXTREMA, "", "resultFirst");
register(CONNECTIVES, "", "reified");
for (const conditions of [CONDITIONS, CONNECTIVES, GLOBALS]) {
  register(conditions, "", "required");
  register(conditions, "_reif", "reified");
  register(conditions, "_imp", "implied");
}

function formOf(call: Call): Form {
  const { name, count } = call;
  const forms = FORMS.get(name);
  if (!forms) {
    return call.fail(
      name.includes("float")
        ? NO_FLOATS
        : `there is no constraint ${name}; compile the model with minizinc --solver unriddle`,
    );
  }
  for (const form of forms) if (form.count === count) return form;
  const counts = [...new Set(forms.map((form) => form.count))].sort().join(" or ");
  return call.fail(`${name} takes ${counts} argument${counts === "1" ? "" : "s"}, but has ${count}`);
}

/** Solves a linear equation for the variable that it is said to define. Says whether that needs no division. */
function defineByEquation(call: Call, draft: Draft): boolean {
  const weights = call.constants(0);
  const terms = call.integers(1, weights.length);
  const position = terms.indexOf(call.defined);
  const total = draft.constantOf(call.integer(2));
  if (position < 0 || Math.abs(weights[position]) !== 1 || total === undefined) return false;
  const [sign] = weights.splice(position, 1);
  terms.splice(position, 1);
  const moved = weights.map((weight) => 0 - sign * weight);
  draft.define(call.defined, draft.sum(terms, moved, sign * total + 0));
  return true;
}

/** Adds a constraint to the draft. */
export function post(call: Call, draft: Draft): void {
  const { builtin, use, count } = formOf(call);
  if (call.name === "int_lin_eq" && defineByEquation(call, draft)) return;
  const value = builtin[1](call, draft);
  if (use === "required") draft.require(value);
  else if (use === "reified") draft.define(call.boolean(count - 1), value);
  else if (use === "implied") draft.require(draft.apply("or", [draft.apply("not", [call.boolean(count - 1)]), value]));
  else draft.define(call.integer(use === "resultFirst" ? 0 : count - 1), value);
}
