import { describeValue, ModelError } from "./errors.js";
import { Choice, Condition, Expression, Fractional } from "./expression.js";
import type { Shown } from "./shown.js";

/** A part of a hint whose shape the types do not know. */
type Hinted = number | boolean | string | null | undefined | readonly Hinted[] | { readonly [name: string]: Hinted };

/** Values to start from, given the type of the option `show`: a solution, of which any part may be left out. */
export type Hint<Show = undefined> = undefined extends Show
  ? Hinted
  : Shown extends Show
    ? Hinted
    : Show extends Choice<infer Name>
      ? Name
      : Show extends Condition
        ? boolean
        : Show extends Expression
          ? number
          : { readonly [Key in keyof Show]?: Hint<Show[Key]> | null | undefined };

const MOST_NAMES_LISTED = 12;

function listed(names: readonly string[]): string {
  return names.slice(0, MOST_NAMES_LISTED).join(", ") + (names.length > MOST_NAMES_LISTED ? ", …" : "");
}

/**
 * @internal A hint's value for each expression in `shown`, in `takeApart`'s order; NaN where it has none. A hint of another
 * shape is refused. A name that is not one of a choice's is only a wrong value: `onStray` hears of it, and it is left out.
 */
export function flattenHint(shown: Shown, hint: unknown, onStray?: (message: string) => void): number[] {
  const values: number[] = [];
  const subject = (path: string): string => (path === "" ? "the hint" : `the hint for ${path}`);
  const refusal = (path: string, wanted: string, given: unknown): ModelError =>
    new ModelError(`${subject(path)} must be ${wanted}, but is ${describeValue(given)}`);

  function numberFor(expression: Expression, given: unknown, path: string): number {
    if (given === undefined) return Number.NaN;
    if (expression instanceof Choice) {
      if (typeof given !== "string") throw refusal(path, `one of the names ${listed(expression.names)}`, given);
      if (expression.names.includes(given)) return expression.names.indexOf(given);
      onStray?.(`${subject(path)} is ${describeValue(given)}, which is none of ${listed(expression.names)}`);
      return Number.NaN;
    }
    if (expression instanceof Fractional) {
      if (typeof given !== "number") throw refusal(path, "a number", given);
      const result = expression.resultFor(given);
      return Number.isSafeInteger(result) ? result + 0 : Number.NaN;
    }
    if (!(expression instanceof Condition)) {
      if (Number.isSafeInteger(given)) return Number(given) + 0;
      throw refusal(path, "a whole number within ±(2^53 − 1)", given);
    }
    if (typeof given === "boolean" || given === 0 || given === 1) return Number(given);
    throw refusal(path, "true or false", given);
  }

  function visit(part: Shown, given: unknown, path: string): void {
    if (part instanceof Expression) values.push(numberFor(part, given ?? undefined, path));
    else if (Array.isArray(part)) {
      const items = given ?? [];
      if (!Array.isArray(items)) throw refusal(path, "an array", given);
      if (items.length > part.length)
        throw new ModelError(`${subject(path)} has ${items.length} items, but a solution has ${part.length}`);
      for (const [index, item] of part.entries()) visit(item, items[index], `${path}[${index}]`);
    } else {
      const fields = given ?? {};
      if (typeof fields !== "object" || Array.isArray(fields)) throw refusal(path, "an object of names", given);
      const byName = new Map(Object.entries(fields));
      const stranger = [...byName.keys()].find((name) => !Object.hasOwn(part, name));
      if (stranger !== undefined) {
        const names = listed(Object.keys(part)) || "nothing";
        throw new ModelError(`${subject(path)} names ${describeValue(stranger)}, but a solution shows ${names}`);
      }
      for (const [name, item] of Object.entries(part)) visit(item, byName.get(name), path ? `${path}.${name}` : name);
    }
  }

  visit(shown, hint, "");
  return values;
}
