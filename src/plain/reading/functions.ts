// The language's functions, on values.
import { and, choose, compare, fold, guarded, helper, minus, number, plus, ZERO } from "../terms/build.js";
import { type Folding, type Piece, refuse, type Term } from "../terms/term.js";
import { alike, total } from "./arithmetic.js";
import { DEFINITIONS, TAKING_FRACTIONS } from "./definitions.js";
import { flat, foldOf, guardOf, isRow, leavesOf, zipped } from "./sequences.js";
import {
  lengthOf,
  listOf,
  mapped,
  type Names,
  type Place,
  type Scalar,
  type Sequence,
  scalar,
  scalarOf,
  sequenceOf,
  settled,
  type Value,
} from "./values.js";

export interface Call {
  readonly inputs: readonly Value[];
  readonly place: Place;
  /** Reads a definition's text. If `isUnrolled`, its loops over the items are written out. */
  define(text: string, names: ReadonlyMap<string, Value>, isUnrolled: boolean): Value;
}

function leaves({ inputs, place }: Call): Piece<Scalar>[] {
  return leavesOf(inputs, place);
}

function folded(folding: Folding, call: Call): Scalar {
  const items = leaves(call);
  const term = foldOf(folding, items, (item) => call.place.whole(item).term);
  return scalar(term, guardOf(items));
}

function extreme(folding: "min" | "max", call: Call): Scalar {
  const items = leaves(call);
  const { pieces, denominator } = alike(items);
  return { ...scalar(fold(folding, pieces), guardOf(items), denominator), names: items[0]?.body.names };
}

/** A number made of items among which unknowns may choose. It has no value where an end of their range has none. */
function gathered({ inputs, place }: Call, gather: (items: Piece<Scalar>[]) => Scalar): Scalar {
  const [items, isDefined] = place.walking(() => leavesOf(inputs, place));
  const result = gather(items);
  return { ...result, guard: guarded(isDefined, result.guard) };
}

function count(items: readonly Piece<Scalar>[]): Scalar {
  return total(items.map(({ clauses, body }) => ({ clauses, body: condition(body.guard, body.term) })));
}

function product(items: readonly Piece<Scalar>[]): Scalar {
  const part = (field: "term" | "denominator"): Term => foldOf("product", items, (item) => item[field]);
  return scalar(part("term"), guardOf(items), part("denominator"));
}

/** A condition is false where one of its parts has no value. */
function condition(guard: Term, term: Term): Scalar {
  return scalar(guarded(guard, term));
}

function junction(folding: "all" | "any", call: Call): Scalar {
  const whole = gathered(call, (items) => scalar(foldOf(folding, items, ({ guard, term }) => guarded(guard, term))));
  return condition(whole.guard, whole.term);
}

function test(name: string, { inputs, place }: Call): Scalar {
  const { term, guard } = place.whole(inputs[0]);
  return condition(guard, helper(name, term));
}

/** A helper's value for the first argument, which has none below `least`. */
function ofNumber(name: string, least: number, { inputs, place }: Call, ...settings: Term[]): Scalar {
  const { term, guard } = place.whole(inputs[0]);
  return scalar(helper(name, term, ...settings), guarded(guard, place.doubts(compare(">=", term, number(least)))));
}

function baseOf({ inputs, place }: Call, position: number): Term {
  return position < inputs.length ? place.whole(inputs[position]).term : number(10);
}

function listed(value: Value, place: Place): Term {
  return foldOf("list", leavesOf([value], place), (item) => place.whole(item).term);
}

function firstOf(values: readonly Value[]): Term {
  return values.length === 1 && isRow(values[0]) ? values[0].first : ZERO;
}

function tour(name: string, call: Call): Scalar {
  const items = leaves(call);
  const next = foldOf("list", items, ({ term }) => term);
  // That no two places have the same successor can be tested sooner than the whole.
  const isPermutation = foldOf("distinct", items, ({ term }) => term);
  return condition(guardOf(items), and([isPermutation, helper(name, next, firstOf(call.inputs))]));
}

function connected({ inputs: [chosen, edges], place }: Call): Scalar {
  const guard = guardOf(leavesOf([chosen], place));
  if (edges)
    return condition(guard, helper("isConnected", listed(chosen, place), firstOf([chosen]), listed(edges, place)));
  const grid = sequenceOf(chosen);
  const width = grid.items?.length === 0 ? ZERO : lengthOf(sequenceOf(grid.at(grid.first)));
  return condition(guard, helper("isOnePiece", listed(chosen, place), width));
}

function automaton({ inputs: [items, moves, start, accepting], place }: Call): Scalar {
  const read = leavesOf([items], place);
  const rows = mapped(sequenceOf(moves), (move) => settled(move, read[0]?.body.names));
  const operands = [listed(items, place), listed(rows, place), place.whole(start).term, listed(accepting, place)];
  return condition(guardOf(read), helper("isAccepted", ...operands));
}

const FUNCTIONS: Readonly<Record<string, (call: Call) => Value>> = {
  abs({ inputs }) {
    const { term, guard, denominator } = scalarOf(inputs[0]);
    const size = (part: Term): Term =>
      part.kind === "number" ? number(Math.abs(part.value)) : helper("absolute", part);
    return scalar(size(term), guard, size(denominator));
  },
  min: (call) => extreme("min", call),
  max: (call) => extreme("max", call),
  sum: (call) => gathered(call, total),
  count: (call) => gathered(call, count),
  product: (call) => gathered(call, product),
  all: (call) => junction("all", call),
  any: (call) => junction("any", call),
  gcd: (call) => folded("gcd", call),
  lcm: (call) => folded("lcm", call),
  length({ inputs, place }) {
    const length = lengthOf(sequenceOf(inputs[0]));
    return scalar(choose(place.doubts(compare(">=", length, ZERO)), length, ZERO));
  },
  factorial: (call) => ofNumber("factorial", 0, call),
  divisorCount: (call) => ofNumber("divisorCount", 1, call),
  divisorSum: (call) => ofNumber("divisorSum", 1, call),
  digitSum: (call) => ofNumber("digitSum", 0, call, baseOf(call, 1)),
  reverseDigits: (call) => ofNumber("reverseDigits", 0, call, baseOf(call, 1)),
  digits(call) {
    const last = plus(call.place.whole(call.inputs[1]).term, -1);
    const at = (index: Term): Value => ofNumber("digit", 0, call, minus(last, index), baseOf(call, 2));
    return { kind: "sequence", first: ZERO, last, at };
  },
  isPrime: (call) => test("isPrime", call),
  isSquare: (call) => test("isSquare", call),
  allDifferent(call) {
    const items = leaves(call);
    return condition(guardOf(items), fold("distinct", alike(items).pieces));
  },
  circuit: (call) => tour("isCircuit", call),
  subcircuit: (call) => tour("isSubcircuit", call),
  connected,
  automaton,
  runs: ({ inputs: [row, lengths], place }) =>
    condition(guardOf(leavesOf([row], place)), helper("isInRuns", listed(row, place), listed(lengths, place), ZERO)),
};

function byDefinition(name: string, call: Call): Value {
  const { place } = call;
  const forms = DEFINITIONS[name];
  const form = forms.find(({ parameters }) => parameters.split(" ").length === call.inputs.length) ?? forms[0];
  const takesFractions = TAKING_FRACTIONS.has(name);
  const parameters = form.parameters.split(" ");
  const names = new Map<string, Value>();
  const guards: Term[] = [];
  let first: Sequence | undefined;
  for (const [position, parameter] of parameters.entries()) {
    const given = parameters.length === 1 ? call.inputs : [call.inputs[position]];
    const word = parameter.replaceAll("[]", "");
    if (parameter.endsWith("[][]")) {
      const row = (value: Value): Value => flat([settledLike(value, first as Sequence)], place).items;
      names.set(word, mapped(sequenceOf(given[0]), row));
    } else if (parameter.endsWith("[]")) {
      const { items, guard } = flat(given, place, !takesFractions);
      first ??= items;
      guards.push(guard);
      names.set(word, items).set(`firstOf${position + 1}`, scalar(firstOf(given)));
    } else {
      const value = settled(given[0], enumOf(first?.at(ZERO)));
      const { term, guard, denominator } = takesFractions ? scalarOf(value) : place.whole(value);
      guards.push(guard);
      names.set(word, { ...scalar(term), denominator });
    }
  }
  names.set("n", scalar(lengthOf(first as Sequence)));
  const rows = form.overRows && first?.each && zipped(call.inputs, place);
  if (rows)
    return condition(and(guards), scalarOf(call.define(form.overRows as string, names.set("rows", rows), false)).term);
  const { term } = scalarOf(call.define(form.text, names, first?.items !== undefined));
  return form.isNumber ? scalar(term, and(guards)) : condition(and(guards), term);
}

function enumOf(value: Value | undefined): Names | undefined {
  return value?.kind === "scalar" ? value.names : undefined;
}

/** A row of a table, with each member taken from the enum of the item that it is compared with. */
function settledLike(row: Value, items: Sequence): Value {
  const written = sequenceOf(row).items;
  return written ? listOf(written.map((item, column) => settled(item, enumOf(items.at(number(column)))))) : row;
}

export function apply(name: string, call: Call): Value {
  if (Object.hasOwn(FUNCTIONS, name)) return FUNCTIONS[name](call);
  return Object.hasOwn(DEFINITIONS, name) ? byDefinition(name, call) : refuse(`write out \`${name}\``);
}
