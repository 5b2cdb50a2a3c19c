// Where values of enums meet: which enum a shared member means, and the warning when they belong to two.
import type { Context } from "../context.js";
import { Enum, type Names, SharedMember } from "./enums.js";
import { namesOf, type Value } from "./values.js";

/** `value`, as a member of the enum `names` if it is shared and can be. */
export function within(value: Value, names: Names | undefined): Value {
  return value instanceof SharedMember ? (value.within(names) ?? value) : value;
}

/** Values of which any may stand in one place. If only one enum has all that are members, the shared ones mean its. */
export function settled(values: readonly Value[]): readonly Value[] {
  const shared = values.find((value) => value instanceof SharedMember);
  if (!shared) return values;
  const known = namesOf(values.find(namesOf));
  const fitting = (known ? [known] : shared.options.map(({ names }) => names)).filter((names) =>
    values.every((value) =>
      value instanceof SharedMember ? value.within(names) : (namesOf(value) ?? names) === names,
    ),
  );
  return fitting.length === 1 ? values.map((value) => within(value, fitting[0])) : values;
}

/** For values that are all compared with each other. */
export function warnIfMixed(values: readonly Value[], offset: number, context: Pick<Context, "warn">): void {
  const first = namesOf(values.find(namesOf));
  const stranger = first && values.find((value) => (namesOf(value) ?? first) !== first);
  warnIfComparedAcross(first, namesOf(stranger), offset, context);
}

export function warnIfComparedAcross(
  left: Names | undefined,
  right: Names | undefined,
  offset: number,
  { warn }: Pick<Context, "warn">,
): void {
  if (!left || !right || left === right) return;
  const [first, second] = [left, right].map((names) => Enum.of(names).name);
  warn(offset, `this compares a member of \`${first}\` with one of \`${second}\`, and so only their positions`);
}
