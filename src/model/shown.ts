import { describeValue, ModelError } from "./errors.js";
import { Choice, Condition, Expression, Fractional } from "./expression.js";

/** What makes up a solution: expressions, in arrays and objects of any shape. */
export type Shown = Expression | readonly Shown[] | { readonly [name: string]: Shown };

/** A part of a solution whose shape the types do not know. */
export type Value = number | boolean | string | Value[] | { [name: string]: Value };

/** A solution, given the type of the option `show`: the same shape, with a value in place of each expression. */
export type Solution<Show = undefined> = undefined extends Show
  ? Record<string, Value>
  : Shown extends Show
    ? Value
    : Show extends Choice<infer Name>
      ? Name
      : Show extends Condition
        ? boolean
        : Show extends Expression
          ? number
          : { -readonly [Key in keyof Show]: Solution<Show[Key]> };

/** Builds a solution from the values of the shown expressions. */
export type Assembler = (values: ArrayLike<number>) => Value;

function areWholeNumbers(items: readonly Shown[]): boolean {
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (
      !(item instanceof Expression) ||
      item instanceof Condition ||
      item instanceof Choice ||
      item instanceof Fractional
    )
      return false;
  }
  return true;
}

/** An array of numbers is a slice of the values, and so needs no function for each item. */
function takeNumbers(items: readonly Expression[], leaves: Expression[]): Assembler {
  const first = leaves.length;
  for (let index = 0; index < items.length; index++) leaves.push(items[index]);
  const end = leaves.length;
  return (values) => {
    const numbers: number[] = [];
    for (let position = first; position < end; position++) numbers.push(values[position]);
    return numbers;
  };
}

/** @internal Appends the expressions in `shown` to `leaves`, and returns the way back from their values. */
export function takeApart(shown: Shown, leaves: Expression[]): Assembler {
  if (shown instanceof Expression) {
    const position = leaves.push(shown) - 1;
    if (shown instanceof Choice) return (values) => shown.names[values[position]];
    if (shown instanceof Fractional) return (values) => shown.valueAt(values[position]);
    return shown instanceof Condition ? (values) => values[position] === 1 : (values) => values[position];
  }
  if (Array.isArray(shown)) {
    if (areWholeNumbers(shown)) return takeNumbers(shown, leaves);
    const items = Array.from(shown, (item) => takeApart(item, leaves));
    return (values) => items.map((assemble) => assemble(values));
  }
  if (typeof shown !== "object" || shown === null) {
    throw new ModelError(`show takes expressions, in arrays and objects, but got ${describeValue(shown)}`);
  }
  const entries = Object.entries(shown).map(([name, part]) => ({ name, assemble: takeApart(part, leaves) }));
  // Copying an object that already owns each name makes even `__proto__` an ordinary key.
  const blank: Record<string, Value> = Object.fromEntries(entries.map(({ name }) => [name, 0]));
  return (values) => {
    const solution = { ...blank };
    for (const { name, assemble } of entries) solution[name] = assemble(values);
    return solution;
  };
}
