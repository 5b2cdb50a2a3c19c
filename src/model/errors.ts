/** A model, or a question about it, that cannot be answered as it stands. The message says what to change. */
export class ModelError extends Error {
  override readonly name: string = "ModelError";
}

/** A short description of a value that a caller passed, for an error message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** `value` as an exact integer without a negative zero. `call` names the function that it was passed to. */
export function wholeNumber(value: unknown, call: string): number {
  if (Number.isSafeInteger(value)) return (value as number) + 0;
  const wanted = Number.isInteger(value) ? "a number within ±(2^53 − 1)" : "a whole number";
  throw new ModelError(`${call} needs ${wanted}, but got ${describeValue(value)}`);
}

/** `value`, once it is known to be an array. */
export function arrayArgument<Item>(value: readonly Item[], call: string): readonly Item[] {
  if (Array.isArray(value)) return value;
  throw new ModelError(`${call} needs an array, but got ${describeValue(value)}`);
}
