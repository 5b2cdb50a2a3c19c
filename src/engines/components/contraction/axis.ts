// A link is the table of clashes between two variables. A table that stands for a set of links has an axis for each
// variable with links both inside and outside that set. This file makes those axes short, by merging values.

const WORK_PER_VALUE = 6;
const WORK_PER_AXIS = 1500;
const WORK_PER_JOINT = 300;

/** Where work is added up. */
export interface Meter {
  work: number;
}

/** A partition of a variable's values: for each, the first value of its class. */
type Classes = readonly number[];

/** The classes of values that agree in both lists. */
function refine(one: readonly unknown[], other: readonly unknown[]): Classes {
  return one.map((label, value) => {
    let first = 0;
    while (one[first] !== label || other[first] !== other[value]) first++;
    return first;
  });
}

/**
 * One variable's axis. Values that the inside links cannot tell apart have equal counts, so one position holds the count
 * of each of them. Values that the outside links cannot tell apart have the same future, so one position holds their sum.
 */
export interface Axis {
  readonly star: Star;
  /** A bit for each of the variable's links that is inside. */
  readonly links: bigint;
  /** Whether they all are. Every value is then summed, in one position. */
  readonly isComplete: boolean;
  readonly length: number;
  /** By value. */
  readonly positions: readonly number[];
  readonly isSummed: readonly boolean[];
  /** By the other axis: what `jointOf` has answered. */
  readonly joints: Map<Axis, Joint>;
}

/** What a join does for one variable: the axis that results, and the number of terms that it takes. */
type Joint = readonly [axis: Axis, termCount: number];

/** The product of two tables' entries, times a weight, is added to a third's. */
export type Term = [left: number, right: number, result: number, weight: number];

/**
 * Which values to sum, so that the axis is shortest. Each value is an edge between its inside class and its outside class,
 * and needs a position for one of the two: a least vertex cover, which König's theorem finds from a greatest matching.
 * Of all least covers this one sums the fewest values. A value that is summed therefore stays so as links are added, and
 * is never summed on both sides of a join.
 */
function chooseSummed(inside: Classes, outside: Classes): boolean[] {
  const partners = inside.map(() => -1);
  const isReached = inside.map(() => false);
  const augment = (from: number): boolean => {
    if (isReached[from]) return false;
    isReached[from] = true;
    for (let value = from; value >= 0; value = inside.indexOf(from, value + 1)) {
      if (partners[outside[value]] >= 0 && !augment(partners[outside[value]])) continue;
      partners[outside[value]] = from;
      return true;
    }
    return false;
  };
  const unmatched = inside.filter((first, value) => first === value && isReached.fill(false) && !augment(first));
  // The matching is complete, so these searches fail, and mark all that alternating paths reach.
  isReached.fill(false);
  for (const first of unmatched) augment(first);
  return inside.map((first) => isReached[first]);
}

/** The terms that make an axis from two with no link in common. */
export function termsOf(left: Axis, right: Axis, result: Axis): Term[] {
  const terms: Term[] = [];
  for (let value = 0; value < result.positions.length; value++) {
    const term: Term = [left.positions[value], right.positions[value], result.positions[value], 1];
    const twin = terms.find((other) => other[0] === term[0] && other[1] === term[1] && other[2] === term[2]);
    if (!twin) terms.push(term);
    else if (result.isSummed[value] && !left.isSummed[value] && !right.isSummed[value]) twin[3]++;
  }
  return terms;
}

/** A variable with its links. */
export interface Star {
  readonly variable: number;
  axisOf(links: bigint): Axis;
}

/** `labels` has a list for each link, in which values have equal labels if they have the same clashes there. */
export function starOf(variable: number, labels: readonly (readonly unknown[])[], meter: Meter): Star {
  const classesByLink = labels.map((list) => refine(list, list));
  const axes = new Map<bigint, Axis>();
  const axisOf = (links: bigint): Axis => {
    let axis = axes.get(links);
    if (axis) return axis;
    const sides: Classes[] = Array(2).fill(labels[0].map(() => 0));
    for (const [link, classes] of classesByLink.entries()) {
      const side = Number((links >> BigInt(link)) & 1n);
      sides[side] = refine(sides[side], classes);
    }
    const [outside, inside] = sides;
    const isComplete = links + 1n === 1n << BigInt(labels.length);
    const isSummed = isComplete ? inside.map(() => true) : chooseSummed(inside, outside);
    const names = isSummed.map((summed, value) => (summed ? ~outside[value] : inside[value]));
    const distinct = [...new Set(names)];
    const positions = names.map((name) => distinct.indexOf(name));
    axis = { star, links, isComplete, length: distinct.length, positions, isSummed, joints: new Map() };
    axes.set(links, axis);
    meter.work += WORK_PER_AXIS + WORK_PER_VALUE * labels.length * inside.length;
    return axis;
  };
  const star = { variable, axisOf };
  return star;
}

/** Remembered, since planning asks for the same joints again and again. */
export function jointOf(left: Axis, right: Axis, meter: Meter): Joint {
  let joint = left.joints.get(right);
  if (joint) return joint;
  const axis = left.star.axisOf(left.links | right.links);
  joint = [axis, termsOf(left, right, axis).length];
  left.joints.set(right, joint);
  meter.work += WORK_PER_JOINT;
  return joint;
}
