// A fold over a long range with an unknown end need not be written out, if its item has one of the forms in this folder.
import type { Context } from "../../context.js";
import type { Value } from "../../values/values.js";
import type { UnknownRange } from "../comprehension.js";
import { DivisorFold } from "./divisors.js";
import { sampleOf } from "./sample.js";
import { seriesOver } from "./series.js";

/** A shorter range is written out, since its items then propagate. */
const LEAST_LENGTH = 64;

/** Gives `close` the value of the fold `name`, or visits the few indices that matter. False if it can do neither. */
export function shorten(name: string, range: UnknownRange, close: (value: Value) => void, context: Context): boolean {
  const sample = range.greatest - range.least >= LEAST_LENGTH ? sampleOf(range) : undefined;
  if (!sample) return false;
  const divisors = new DivisorFold(name, range, sample, context);
  const { applies } = divisors;
  const value = applies ? divisors.closed() : name === "sum" ? seriesOver(range, sample) : undefined;
  if (value === undefined) return applies && divisors.visitPairs();
  close(value);
  return true;
}
