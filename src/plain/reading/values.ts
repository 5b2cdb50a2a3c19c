// What a piece of a model stands for while it is read. An array is never unrolled: it is a way to reach its items.
import {
  and,
  choose,
  compare,
  divide,
  FALSE,
  fold,
  guarded,
  is,
  minus,
  number,
  ONE,
  plus,
  TRUE,
  ZERO,
} from "../terms/build.js";
import { endOf } from "../terms/evaluate.js";
import { always, hull, spanOf } from "../terms/spans.js";
import { type Clause, type Data, type Ends, type Piece, refuse, type Table, type Term } from "../terms/term.js";

export type Names = readonly string[];

export interface Scalar {
  readonly kind: "scalar";
  /** The numerator. It may be computed only where the guard holds. */
  readonly term: Term;
  readonly denominator: Term;
  /** Where it has a value. */
  readonly guard: Term;
  /** The enum that it belongs to. */
  readonly names?: Names | undefined;
  /** For a member of several enums, what it is in each. */
  readonly options?: readonly Scalar[];
}

/** An open range ends at the limit of arithmetic. */
export interface Range extends Ends {
  /** Where its ends have a value. */
  readonly guard: Term;
  readonly names?: Names | undefined;
}

export type Visit<Body> = (item: Value) => Piece<Body>[];

export interface Sequence extends Ends {
  readonly kind: "sequence";
  /** The index must lie between the ends. */
  at(index: Term): Value;
  /** There if the items are written out one by one. */
  readonly items?: readonly Value[] | undefined;
  /** There if it is walked in a way of its own. */
  readonly each?: (<Body>(visit: Visit<Body>) => Piece<Body>[]) | undefined;
  /** A walk that keeps the model's own names, for an array that `at` reaches as well. */
  readonly walk?: Sequence["each"];
  /** There if it is a range. */
  readonly range?: Range | undefined;
  /** The enum that indexes it. */
  readonly names?: Names | undefined;
}

export type Value = Scalar | Sequence;

const MOST_CLAUSES = 200_000;
/** A function is read again at each call, so calls that nest can double the work at each level. */
const COST_OF_A_NAME = 16;

/** The clauses around the place that is being read. */
export class Place {
  readonly clauses: Clause[] = [];
  private entered = 0;
  /** For each range that has been walked, where its ends have a value. */
  private needs: Piece[] = [];

  within<Result>(clauses: readonly Clause[], read: () => Result): Result {
    for (const { kind } of clauses) this.entered += kind === "let" ? COST_OF_A_NAME : 1;
    if (this.entered > MOST_CLAUSES) refuse("stay short for this model, whose definitions multiply out");
    this.clauses.push(...clauses);
    const result = read();
    this.clauses.length -= clauses.length;
    return result;
  }

  /** Reads what is to hold in any place. */
  apart<Result>(read: () => Result): Result {
    const around = this.clauses.splice(0);
    const result = read();
    this.clauses.push(...around);
    return result;
  }

  under<Body>(clause: Clause, read: () => Piece<Body>[]): Piece<Body>[] {
    return this.within([clause], read).map(({ clauses, body }) => ({ clauses: [clause, ...clauses], body }));
  }

  /** Notes that the walk in hand has no value unless this holds here. */
  need(condition: Term): void {
    this.needs.push({ clauses: [...this.clauses], body: condition });
  }

  /** What a walk gives, and where all that it needs holds. */
  walking<Result>(walk: () => Result): [result: Result, isDefined: Term] {
    const outer = this.needs;
    this.needs = [];
    const result = walk();
    const own = this.needs.map(({ clauses, body }) => ({ clauses: clauses.slice(this.clauses.length), body }));
    this.needs = outer;
    return [result, fold("all", own)];
  }

  always(condition: Term): boolean {
    return always(condition, this.clauses);
  }

  /** Those of the conditions that may fail here. */
  doubts(...conditions: Term[]): Term {
    return and(conditions.filter((condition) => !this.always(condition)));
  }

  /** A fraction may stand for a whole number only if it is one. */
  whole(value: Value): Scalar {
    const { term, denominator, guard, names } = scalarOf(value);
    return { ...scalar(divide("/", term, denominator), guard), names };
  }

  /** The item at an index that may be out of range. */
  item(value: Value, given: Value): Value {
    const sequence = sequenceOf(value);
    const { term, guard } = this.whole(settled(given, sequence.names));
    const isWithin = this.doubts(compare(">=", term, sequence.first), compare("<=", term, sequence.last));
    return withGuard(sequence.at(term), guarded(guard, isWithin));
  }
}

export function scalar(term: Term, guard: Term = TRUE, denominator: Term = ONE): Scalar {
  return { kind: "scalar", term, guard, denominator };
}

export const UNDEFINED: Scalar = scalar(ZERO, FALSE);

export function scalarOf(value: Value): Scalar {
  if (value.kind === "sequence") refuse("mix arrays and single values in one array");
  if (value.options) refuse("tell which enum a shared member is of here; write the enum's name and a dot before it");
  return value;
}

export function sequenceOf(value: Value): Sequence {
  return value.kind === "sequence" ? value : refuse("mix arrays and single values in one array");
}

/** The value with each member of several enums taken as one of `names`. */
export function settled(value: Value, names: Names | undefined): Value {
  if (!names) return value;
  if (value.kind === "scalar") return value.options?.find((option) => option.names === names) ?? value;
  return value.items ? mapped(value, (item) => settled(item, names)) : value;
}

export function lengthOf({ first, last }: Ends): Term {
  return plus(minus(last, first), 1);
}

export function mapped(sequence: Sequence, change: (item: Value) => Value): Sequence {
  const { first, last, names, items } = sequence;
  const through = (walk: Sequence["each"]): Sequence["each"] =>
    walk && ((visit) => walk((item) => visit(change(item))));
  if (items) return listOf(items.map(change), first, names);
  return {
    kind: "sequence",
    first,
    last,
    names,
    at: (index) => change(sequence.at(index)),
    each: through(sequence.each),
    walk: through(sequence.walk),
  };
}

function withGuard(value: Value, guard: Term): Value {
  if (is(guard, 1)) return value;
  if (value.kind === "scalar") return { ...value, guard: guarded(guard, value.guard) };
  return mapped(value, (item) => withGuard(item, guard));
}

export function rangeOf(first: Term, last: Term, names?: Names, guard: Term = TRUE): Sequence {
  const at = (index: Term): Value => ({ ...scalar(plus(first, index), guard), names });
  return { kind: "sequence", first: ZERO, last: minus(last, first), at, range: { first, last, guard, names } };
}

/** One of several values that are alike in shape. `among` makes the choice, given the way to take a term from each. */
export function selected(sample: Value, among: (part: (option: Value) => Term) => Term): Value {
  if (sample.kind === "scalar") {
    const part = (field: "term" | "guard" | "denominator"): Term => among((option) => scalarOf(option)[field]);
    return { ...scalar(part("term"), part("guard"), part("denominator")), names: sample.names };
  }
  const end = (field: "first" | "last"): Term => among((option) => sequenceOf(option)[field]);
  const at = (index: Term): Value =>
    selected(sample.at(sample.items ? sample.first : index), (part) =>
      among((option) => part(sequenceOf(option).at(index))),
    );
  return { kind: "sequence", first: end("first"), last: end("last"), names: sample.names, at };
}

export function listOf(items: readonly Value[], first: Term = ZERO, names?: Names): Sequence {
  const at = (index: Term): Value => {
    const position = minus(index, first);
    if (items.length === 0) return UNDEFINED;
    if (position.kind === "number") return items[position.value] ?? withGuard(items[0], FALSE);
    return selected(items[0], (part) => {
      const terms = items.map(part);
      const isConstant = terms.every((term) => term.kind === "number" && is(terms[0], term.value));
      if (isConstant) return terms[0];
      if (terms.every(({ kind }) => kind === "number" || kind === "name"))
        return { kind: "pick", operands: [position, ...terms] };
      return terms.reduceRight((rest, term, option) => choose(compare("==", position, number(option)), term, rest));
    });
  };
  return { kind: "sequence", first, last: plus(first, items.length - 1), at, items, names };
}

export function isLiteral(term: Term): boolean {
  return term.kind === "number" || (term.kind === "name" && term.role === "constant");
}

export function constantTable(text: string, data: readonly Data[], dimensions: readonly Ends[]): Table {
  const leaves = (data as readonly unknown[]).flat(dimensions.length) as Term[];
  return { kind: "table", text, role: "constant", dimensions, data, ...hull(leaves.map(spanOf)) };
}

/** How many indices there are, for ends that are constant. */
export function sizeOf(ends: Ends): number {
  return Math.max(0, endOf(lengthOf(ends)));
}

/** The items of a table, or of its row at `indices`. `leaf` makes a value of each, and `enums` index the dimensions. */
export function viewOf(
  table: Table,
  leaf: (item: Term, indices: readonly Term[]) => Scalar,
  enums: readonly (Names | undefined)[] = [],
  indices: readonly Term[] = [],
): Value {
  const ends = table.dimensions[indices.length];
  if (ends) {
    const at = (index: Term): Value => viewOf(table, leaf, enums, [...indices, index]);
    return { kind: "sequence", ...ends, names: enums[indices.length], at };
  }
  const isEmpty = table.dimensions.some((dimension) => sizeOf(dimension) === 0);
  return isEmpty ? scalar(ZERO) : leaf({ kind: "item", table, operands: indices }, indices);
}
