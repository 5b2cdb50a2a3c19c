// A `let` keeps its name: as a constant, as a local value, or as a function of its indices and arguments.
import { is, number, TRUE } from "../terms/build.js";
import { constantOf } from "../terms/evaluate.js";
import { nameFor } from "../terms/spans.js";
import type { Clause, Name, Term } from "../terms/term.js";
import { isClosed, substitution } from "../terms/walk.js";
import { type Place, scalar, sequenceOf, type Value } from "./values.js";

export function constantName(text: string, value: number, definition: Term = number(value)): Name {
  return { kind: "name", text, role: "constant", isDeclared: true, min: value, max: value, value: definition };
}

interface Argument {
  readonly text: string;
  readonly term: Term;
}

/** What `read` gives for the arguments, under the name `text`. An index of an array is one more argument. */
export function named(
  text: string,
  given: readonly Argument[],
  read: (parameters: readonly Term[]) => Value,
  place: Place,
): Value {
  const operands = given.map(({ term }) => term);
  const parameters = given.map((argument) => nameFor(argument.text, argument.term));
  const clauses = parameters.map((name, position): Clause => ({ kind: "let", name, value: operands[position] }));
  const value = place.within(clauses, () => read(parameters));
  const atCall = substitution(parameters, operands);
  if (value.kind === "sequence") {
    if (value.items || value.each || value.range) return given.length === 0 ? value : read(operands);
    const at = (term: Term): Value =>
      named(
        text,
        [...given, { text: "", term }],
        (indices) => sequenceOf(read(indices.slice(0, -1))).at(indices[given.length]),
        place,
      );
    return { kind: "sequence", first: atCall(value.first), last: atCall(value.last), names: value.names, at };
  }
  if (value.options) return value;
  const { term: body, names } = value;
  const [guard, denominator] = [value.guard, value.denominator].map(atCall);
  const isConstant = given.length === 0 && isClosed(body) && is(guard, 1) && is(denominator, 1);
  const constant = isConstant ? constantOf(body) : undefined;
  if (constant !== undefined) return { ...scalar(constantName(text, constant, body), TRUE), names };
  // Under its own name, a mere numerator would mislead.
  const title = is(denominator, 1) ? text : `${text}_numerator`;
  const isSimple = body.kind === "number" || body.kind === "name";
  const term: Term = isSimple ? atCall(body) : { kind: "call", text: title, parameters, operands, body };
  return { ...scalar(term, guard, denominator), names };
}
