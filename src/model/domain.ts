/**
 * A set of integers as inclusive intervals, flat and ascending: `[1, 3, 7, 7]` is {1, 2, 3, 7}. Intervals neither touch
 * nor overlap. The outer ends may be infinite. The empty set is `[]`.
 */
export type Domain = readonly number[];

export const BOOLEAN: Domain = [0, 1];

export function interval(min: number, max: number): Domain {
  return min <= max ? [min + 0, max + 0] : [];
}

export function domainOf(values: Iterable<number>): Domain {
  const list = [...values];
  if (!isAscending(list)) list.sort((left, right) => left - right);
  const domain: number[] = [];
  for (let index = 0; index < list.length; index++) appendValue(domain, list[index] + 0);
  return domain;
}

function isAscending(values: readonly number[]): boolean {
  for (let index = 1; index < values.length; index++) if (values[index - 1] > values[index]) return false;
  return true;
}

/** Adds a value to a domain that is being built, and has none greater. */
export function appendValue(domain: number[], value: number): void {
  if (domain.length > 0 && value <= domain[domain.length - 1] + 1) domain[domain.length - 1] = value;
  else domain.push(value, value);
}

/** The least value of a domain that is not empty. */
export function lowest(domain: Domain): number {
  return domain[0];
}

/** The greatest value of a domain that is not empty. */
export function highest(domain: Domain): number {
  return domain[domain.length - 1];
}

export function isBounded(domain: Domain): boolean {
  return domain.length === 0 || (lowest(domain) > -Infinity && highest(domain) < Infinity);
}

export function isSingleton(domain: Domain): boolean {
  return domain.length === 2 && domain[0] === domain[1];
}

/** Whether two lists of numbers are equal. A set has only one form as a domain, so this compares domains too. */
export function haveSameItems(left: readonly number[], right: readonly number[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

/** The number of values; approximate above 2^53. */
export function sizeOf(domain: Domain): number {
  let size = 0;
  for (let index = 0; index < domain.length; index += 2) size += domain[index + 1] - domain[index] + 1;
  return size;
}

/** The number of values of a bounded domain. */
export function exactSizeOf(domain: Domain): bigint {
  let size = 0n;
  for (let index = 0; index < domain.length; index += 2) size += BigInt(domain[index + 1]) - BigInt(domain[index]) + 1n;
  return size;
}

export function valuesOf(domain: Domain): number[] {
  const values: number[] = [];
  for (let index = 0; index < domain.length; index += 2) {
    for (let value = domain[index]; value <= domain[index + 1]; value++) values.push(value);
  }
  return values;
}

/** The position of the first interval that ends at or after `value`, or the domain's length. */
function intervalReaching(domain: Domain, value: number): number {
  let low = 0;
  let high = domain.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (domain[2 * middle + 1] < value) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

/** The least member that is at least `value`, or Infinity. */
export function memberAtLeast(domain: Domain, value: number): number {
  const position = intervalReaching(domain, value);
  return position === domain.length ? Infinity : Math.max(value, domain[position]);
}

export function contains(domain: Domain, value: number): boolean {
  return containsAll(domain, value, value);
}

/** Whether every integer from `min` to `max` is a member. */
export function containsAll(domain: Domain, min: number, max: number): boolean {
  const position = intervalReaching(domain, max);
  return position < domain.length && domain[position] <= min;
}

export function intersect(left: Domain, right: Domain): Domain {
  const common: number[] = [];
  let leftIndex = 0;
  let rightIndex = 0;
  while (leftIndex < left.length && rightIndex < right.length) {
    const min = Math.max(left[leftIndex], right[rightIndex]);
    const max = Math.min(left[leftIndex + 1], right[rightIndex + 1]);
    if (min <= max) common.push(min, max);
    if (left[leftIndex + 1] < right[rightIndex + 1]) leftIndex += 2;
    else rightIndex += 2;
  }
  return common;
}

/** The members of `domain` that are not in `removed`. If that is all of them, it is the same array. */
export function subtract(domain: Domain, removed: Domain): Domain {
  if (!overlaps(domain, removed)) return domain;
  const rest: number[] = [];
  let cut = 0;
  for (let index = 0; index < domain.length; index += 2) {
    let min = domain[index];
    const max = domain[index + 1];
    for (; cut < removed.length && removed[cut] <= max; cut += 2) {
      if (removed[cut] > min) rest.push(min, removed[cut] - 1);
      if (removed[cut + 1] >= max) break;
      min = Math.max(min, removed[cut + 1] + 1);
    }
    if (cut === removed.length || removed[cut] > max) rest.push(min, max);
  }
  return rest;
}

export function isSubset(part: Domain, whole: Domain): boolean {
  for (let index = 0; index < part.length; index += 2)
    if (!containsAll(whole, part[index], part[index + 1])) return false;
  return true;
}

/** Whether two domains have a member in common. */
export function overlaps(left: Domain, right: Domain): boolean {
  let leftIndex = 0;
  let rightIndex = 0;
  while (leftIndex < left.length && rightIndex < right.length) {
    if (left[leftIndex + 1] < right[rightIndex]) leftIndex += 2;
    else if (right[rightIndex + 1] < left[leftIndex]) rightIndex += 2;
    else return true;
  }
  return false;
}

export function complement(domain: Domain): Domain {
  const gaps: number[] = [];
  let start = -Infinity;
  for (let index = 0; index < domain.length; index += 2) {
    if (domain[index] > -Infinity) gaps.push(start, domain[index] - 1);
    start = domain[index + 1] + 1;
  }
  if (start < Infinity) gaps.push(start, Infinity);
  return gaps;
}
