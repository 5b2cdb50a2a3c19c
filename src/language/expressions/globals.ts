// The globals, as functions of the language.

import { readCall } from "../../constraints/call.js";
import { definitionOf } from "../../constraints/registry.js";
import { fractionOver } from "../../model/expression.js";
import type { GlobalKind } from "../../model/problem.js";
import type { Role, Rows } from "../../model/signature.js";
import { Fault } from "../fault.js";
import { type Names, SharedMember } from "../values/enums.js";
import { numeratorOf, type Rational } from "../values/fractions.js";
import { settled, warnIfComparedAcross, within } from "../values/mixing.js";
import { expressionOf } from "../values/nodes.js";
import { addTerms } from "../values/terms.js";
import {
  Fraction,
  flatten,
  type Integer,
  isSequence,
  itemsOf,
  List,
  type Logical,
  namesOf,
  type Sequence,
  toConstant,
  toInteger,
  toLogical,
  toSequence,
  type Value,
} from "../values/values.js";
import {
  type Call,
  condition,
  type Definition,
  flatCompared,
  inOneUnit,
  isConstant,
  sequence,
  toMeasure,
} from "./arguments.js";

/** The signatures of a function's globals say how its arguments are read and checked. */
export function globalFunction(kinds: readonly GlobalKind[]): Definition {
  const signatures = kinds.map((kind) => Object.entries<Role>(definitionOf(kind).signature));
  if (signatures[0][0][1] === "items") return { apply: (call) => stateGlobal(kinds[0], call) };
  const forms = signatures.map((signature) => signature.flatMap(([name, role]) => (role === "base" ? [] : name)));
  return {
    forms,
    apply: (call) => stateGlobal(kinds[forms.findIndex((form) => form.length === call.inputs.length)], call),
  };
}

function stateGlobal(kind: GlobalKind, call: Call): Logical {
  const definition = definitionOf(kind);
  const isSpread = Object.values<Role>(definition.signature)[0] === "items" && call.inputs.length !== 1;
  const [operation, operands] = readCall<Rational>(definition, {
    read: (role, position, mayBeFraction) => argument(call, role, position, mayBeFraction ? toMeasure : toInteger),
    align(items) {
      const [numerators, denominator] = inOneUnit(items, call);
      return denominator === 1 ? numerators : numerators.map((top) => new Fraction(top, denominator, undefined));
    },
    rows: (position, width) => rows(call, position, width),
    base: (position) => (isSpread ? 0 : base(call.inputs[position])),
    refuse(complaint) {
      throw new Fault(call.start, `\`${call.name}\` ${complaint}`);
    },
  });
  if (kind === "inverse") warnIfNotInverse(call);
  const terms = operands.map(numeratorOf);
  if (!isConstant(terms)) return condition(operation, operands.map(withDenominator));
  // Deciding a constant schedule adds its numbers up, which must be exact.
  if (definition.largestSum) addTerms(terms, terms.map(Math.sign), call.start);
  return condition(operation, terms);
}

/** The items of each array are indices of the other. */
function warnIfNotInverse({ inputs, offsets, context }: Call): void {
  for (const [position, array] of inputs.entries()) {
    if (array instanceof List)
      warnIfComparedAcross(namesOf(array.at(0)), indexedBy(inputs[1 - position]), offsets[position], context);
  }
}

/** Engines see only the numerator. The denominator is for showing a schedule in the user's units. */
function withDenominator(operand: Rational): Integer {
  if (!(operand instanceof Fraction)) return operand;
  return fractionOver(expressionOf(operand.numerator), operand.denominator as number);
}

function argument(
  call: Call,
  role: Role,
  position: number,
  toOperand: (value: Value, offset: number) => Rational,
): Rational | Rational[] | Integer[][] {
  if (role === "items") return flatCompared(call, toOperand);
  const { budget } = call;
  const offset = call.offsets[position];
  const constant = (value: Value): number => toConstant(value, offset, `argument ${position + 1} of \`${call.name}\``);
  const truth = (value: Value): Integer => toInteger(toLogical(value, offset), offset);
  if (role === "number") return toOperand(call.inputs[position], offset);
  if (role === "constant") return constant(among(call.inputs[position], call, position));
  const array = sequence(call, position);
  if (role === "grid") {
    const lines = itemsOf(array, offset, budget);
    if (!lines.every(isSequence))
      throw new Fault(offset, `\`${call.name}\` needs a grid here, which is an array of rows`);
    return lines.map((row) => itemsOf(row, offset, budget).map(truth));
  }
  const items = flatten(array, offset, budget);
  if (role === "column") return settled(items).map((item) => toOperand(among(item, call, position), offset));
  return role === "constants" ? items.map((item) => constant(among(item, call, position))) : items.map(truth);
}

/** The items of the first argument. */
function subjects({ inputs, offsets, budget }: Call): readonly Value[] {
  return settled(flatten(inputs[0], offsets[0], budget));
}

/** The enum that indexes an array, if one does. */
function indexedBy(array: Value): Names | undefined {
  return array instanceof List ? array.indices?.names : undefined;
}

/**
 * A shared member in the second argument means the enum of the first, as in `allDifferentExcept(roofs, none)`. In `inverse`,
 * it is an index of the other array.
 */
function among(value: Value, call: Call, position: number): Value {
  if (!(value instanceof SharedMember)) return value;
  if (call.name === "inverse") return within(value, indexedBy(call.inputs[1 - position]));
  return position === 1 ? within(value, namesOf(subjects(call)[0])) : value;
}

/** The enum that each column of a global's constant rows belongs to. */
function columnsOf(call: Call): (Names | undefined)[] {
  if (call.name === "table") return subjects(call).map(namesOf);
  if (call.name === "automaton") return [undefined, namesOf(subjects(call)[0])];
  return call.name === "connected" ? Array(2).fill(indexedBy(call.inputs[0])) : [];
}

/** Many conditions often share one large table. One with shared members reads differently for each. */
const tables: WeakMap<Sequence, Rows> = new WeakMap();

function rows(call: Call, position: number, width: number): Rows {
  const { name, budget, context } = call;
  const source = sequence(call, position);
  const offset = call.offsets[position];
  const cellsOf = (row: Value): readonly Value[] => flatten(toSequence(row, offset), offset, budget);
  const columns = columnsOf(call);
  for (const [column, cell] of (source.length > 0 ? cellsOf(source.at(0)) : []).entries()) {
    warnIfComparedAcross(columns[column], namesOf(cell), offset, context);
  }
  let isShared = false;
  const read =
    tables.get(source) ??
    itemsOf(source, offset, budget).map((row) =>
      cellsOf(row).map((cell, column) => {
        isShared ||= cell instanceof SharedMember;
        return toConstant(within(cell, columns[column]), offset, `the rows of \`${name}\``);
      }),
    );
  if (!isShared) tables.set(source, read);
  const odd = read.find((row) => row.length !== width);
  if (odd) throw new Fault(offset, `each row needs ${width} values, but one has ${odd.length}`);
  return read;
}

/** Items count from 0, unless they are given as one array with indices of its own. */
function base(items: Value): number {
  return items instanceof List && items.depth === 1 ? items.base : 0;
}
