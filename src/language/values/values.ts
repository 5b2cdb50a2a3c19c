// What a piece of text can stand for while a model is built, and the conversions between those things.
import { Choice, Condition, Expression } from "../../model/expression.js";
import { Fault } from "../fault.js";
import { type Budget, checkNesting } from "../limits.js";
import { Enum, Member, type Names, SharedMember, spelt } from "./enums.js";

/** An integer: known now, or depending on unknowns. */
export type Integer = number | Expression;

/** A truth value: known now, or depending on unknowns. */
export type Logical = boolean | Condition;

export type Value = Integer | Logical | Member | SharedMember | Fraction | Interval | List;

/** A decimal, or what `/` gives. A constant denominator is positive; one that is not constant makes the value undefined where it is 0. */
export class Fraction {
  constructor(
    readonly numerator: Integer,
    readonly denominator: Integer,
    /** The offset of a `/` that made it, if one did. */
    readonly slash: number | undefined,
  ) {}
}

/** `min..max`, where `max` may be infinite; with `names`, values of an enum. As an array it is indexed from 0. */
export class Interval {
  constructor(
    readonly min: number,
    readonly max: number,
    readonly names?: Names,
    /** The name that it was declared by. */
    readonly name?: string,
  ) {}

  get length(): number {
    return Math.max(0, this.max - this.min + 1);
  }

  at(position: number): Value {
    return this.names ? new Member(this.min + position, this.names) : this.min + position;
  }
}

/** An array whose first item has the index `base`. */
export class List {
  /** 1 if no item is an array or a range. */
  readonly depth: number = 1;
  /** Its items, and theirs in turn. An array that stands in many places counts in each. */
  readonly size: number;

  constructor(
    readonly items: readonly Value[],
    readonly base: number,
    /** What a declared array, or a row of one, is called. */
    readonly name?: string,
    /** The range or enum that it was declared or built over. It has the array's own indices. */
    readonly indices?: Interval,
  ) {
    this.size = items.length;
    for (const item of items) {
      if (item instanceof List) this.size += item.size;
      if (isSequence(item)) this.depth = Math.max(this.depth, item instanceof List ? item.depth + 1 : 2);
    }
  }

  get length(): number {
    return this.items.length;
  }

  at(position: number): Value {
    return this.items[position];
  }
}

export type Sequence = Interval | List;

/** A new array. Its depth is checked, because `let`s can nest arrays further than any one of them shows. */
export function listOf(items: readonly Value[], base: number, offset: number, indices?: Interval): List {
  const list = new List(items, base, undefined, indices);
  checkNesting(list.depth, offset);
  return list;
}

export function isSequence(value: Value | undefined): value is Sequence {
  return value instanceof List || value instanceof Interval;
}

export function isLogical(value: Value): value is Logical {
  return typeof value === "boolean" || value instanceof Condition;
}

export function baseOf(sequence: Sequence): number {
  return sequence instanceof List ? sequence.base : 0;
}

/** The enum that a single value belongs to. */
export function namesOf(value: Value | undefined): Names | undefined {
  return value instanceof Member || value instanceof Choice ? value.names : undefined;
}

/** The enum that all of the values belong to, if there is one. */
export function sharedNames(values: readonly Value[]): Names | undefined {
  const names = namesOf(values[0]);
  return names && values.every((value) => namesOf(value) === names) ? names : undefined;
}

export function describe(value: Value): string {
  if (value instanceof List) return "an array";
  if (value instanceof Interval) return "a range";
  if (value instanceof Fraction) return "a fraction";
  if (value instanceof Member || value instanceof SharedMember || value instanceof Choice) return "a value of an enum";
  return isLogical(value) ? "a condition" : "a number";
}

export function toInteger(value: Value, offset: number): Integer {
  if (typeof value === "number" || value instanceof Expression) return value;
  if (typeof value === "boolean") return Number(value);
  if (value instanceof Member) return value.position;
  if (value instanceof Fraction) throw misplacedFraction(value, offset);
  if (value instanceof SharedMember) return undecided(value, offset).position;
  const advice = "pick an item with `[i]`, or use a function such as `sum` or `all(… for …)`";
  throw new Fault(offset, `expected a number, but this is ${describe(value)}; ${advice}`);
}

function misplacedFraction({ slash }: Fraction, offset: number): Fault {
  if (slash === undefined)
    return new Fault(
      offset,
      "expected a whole number, but this is a decimal; count in a smaller unit, or truncate it with `div 1`",
    );
  return new Fault(slash, "`/` gives a fraction, but a whole number is needed here; for a whole quotient, write `div`");
}

function undecided({ options, fallback, text }: SharedMember, offset: number): Member {
  if (fallback) return fallback;
  const forms = options.slice(0, 5).map(({ names }) => `\`${Enum.of(names).name}.${spelt(text)}\``);
  throw new Fault(offset, `\`${spelt(text)}\` is a member of several enums; write ${forms.join(" or ")}`);
}

/** `role` names what must be constant, as the subject of a sentence. */
export function toConstant(value: Value, offset: number, role: string): number {
  const term = toInteger(value, offset);
  if (typeof term === "number") return term;
  throw new Fault(offset, `${role} must be constant, but this depends on an unknown or has no value`);
}

export function toLogical(value: Value, offset: number): Logical {
  if (isLogical(value)) return value;
  const comparison = namesOf(value) || value instanceof SharedMember ? "`x == a` or `x in {a, b}`" : "`x != 0`";
  const advice = isSequence(value) ? "use `all` or `any`" : `compare it, as in ${comparison}`;
  throw new Fault(offset, `expected a condition, but this is ${describe(value)}; ${advice}`);
}

/** An array, or a range that has an end. */
export function toSequence(value: Value, offset: number): Sequence {
  if (!isSequence(value)) throw new Fault(offset, `expected an array or a range, but this is ${describe(value)}`);
  if (value instanceof Interval && value.max === Infinity)
    throw new Fault(offset, "this range needs an upper end here");
  return value;
}

export function itemsOf(value: Value, offset: number, budget: Budget): readonly Value[] {
  const sequence = toSequence(value, offset);
  budget.grow(sequence.length, offset);
  if (sequence instanceof List) return sequence.items;
  const items: Value[] = [];
  for (let position = 0; position < sequence.length; position++) items.push(sequence.at(position));
  return items;
}

/** The single values in `value`, however they are nested, first index first. */
export function flatten(value: Value, offset: number, budget: Budget): readonly Value[] {
  if (!isSequence(value)) return [value];
  if (value instanceof Interval || value.depth === 1) return itemsOf(value, offset, budget);
  budget.foresee(value.size, offset);
  const leaves: Value[] = [];
  const visit = (part: Value): void => {
    if (isSequence(part)) for (const item of itemsOf(part, offset, budget)) visit(item);
    else leaves.push(part);
  };
  visit(value);
  return leaves;
}
