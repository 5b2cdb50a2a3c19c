// Tests for data from outside: a file, Redis, another process.
import type { Domain } from "../../model/domain.js";
import { type Fields, isObject } from "../../text/fields.js";
import type { Job, Refusal, Report } from "./job.js";
import type { Restriction } from "./part.js";

export function isWhole(value: unknown): value is number {
  return Number.isSafeInteger(value);
}

export function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value < Infinity;
}

export function isIndex(value: unknown, length: number): value is number {
  return isWhole(value) && value >= 0 && value < length;
}

export function isDecimal(value: unknown): value is string {
  return typeof value === "string" && /^\d+$/.test(value);
}

export function isListOf<Item>(value: unknown, isItem: (item: unknown) => item is Item): value is Item[];
export function isListOf(value: unknown, isItem: (item: unknown) => boolean): value is unknown[];
export function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every((item) => isItem(item));
}

export function isDomain(value: unknown): value is Domain {
  if (!Array.isArray(value) || value.length % 2 !== 0) return false;
  return value.every((end, index) => {
    const isInfinite = index === 0 ? end === -Infinity : index === value.length - 1 && end === Infinity;
    return (isWhole(end) || isInfinite) && (index === 0 || end >= value[index - 1] + (index % 2 === 0 ? 2 : 0));
  });
}

/** For a problem with so many `variables`. */
function isRestriction(value: unknown, variables: number): value is Restriction {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return isIndex(value[0], variables) && isDomain(value[1]) && value[1].length > 0 && value[1].every(isWhole);
}

function isRelation(value: unknown, variables: number): boolean {
  if (!Array.isArray(value) || value.length !== 3) return false;
  return isIndex(value[0], variables) && ["less", "equal"].includes(value[1]) && isIndex(value[2], variables);
}

/** Whether a job or a part says soundly which solutions it is about. */
export function isRegion({ ranges, relations = [] }: Fields, variables: number): boolean {
  return (
    isListOf(ranges, (item) => isRestriction(item, variables)) &&
    isListOf(relations, (item) => isRelation(item, variables))
  );
}

export function isJob(value: unknown, variables: number): value is Job {
  return (
    isObject(value) &&
    isRegion(value, variables) &&
    isAmount(value.budget) &&
    typeof value.isLarge === "boolean" &&
    typeof (value.isLooping ?? false) === "boolean" &&
    (value.cost === undefined || isWhole(value.cost))
  );
}

export function isOutcome(value: unknown, variables: number): value is Report | Refusal {
  if (!isObject(value)) return false;
  const { refusal, engine, count, values, solutions, split } = value;
  if (refusal !== undefined) return typeof refusal === "string";
  return (
    typeof engine === "string" &&
    isDecimal(count) &&
    isListOf(values, isWhole) &&
    isWhole(solutions) &&
    values.length === solutions * variables &&
    [value.nodes, value.work, value.seconds, value.setUpSeconds, value.forecast ?? 0].every(isAmount) &&
    (split === undefined || (isRestriction(split, variables) && split[1][0] !== split[1].at(-1)))
  );
}
