import type { Encoder } from "../../encoding/encoder.js";
import { difference, postAtMost, postOrdered } from "../../encoding/linear.js";
import type { Steps } from "../../model/steps.js";
import { FALSE, type Literal, negated, not, TRUE, times, type View } from "../../propagation/literals.js";
import type { Task } from "../cumulative/filter.js";
import { greatestOf, sumOf } from "../cumulative/views.js";

/** Up to this many tasks that cannot overlap are ordered pair by pair. */
export const MOST_TASKS_PAIRED = 150;

export interface Interval {
  readonly start: View;
  readonly end: View;
  /** If one of these holds, it takes no part. */
  readonly excuses: readonly Literal[];
}

/**
 * A literal for each order of two tasks, for the search to branch on and learn about. If both take part, exactly one comes
 * first. Otherwise neither does, which leaves nothing to decide.
 */
export function postOrder(one: Interval, other: Interval, encoder: Encoder): void {
  if (encoder.max(one.end) <= encoder.min(other.start) || encoder.max(other.end) <= encoder.min(one.start)) return;
  const excuses = one.excuses.concat(other.excuses);
  const isFirst = encoder.newLiteral();
  const isSecond = excuses.length === 0 ? not(isFirst) : encoder.newLiteral();
  postOrdered(one.end, other.start, isFirst, encoder);
  postOrdered(other.end, one.start, isSecond, encoder);
  if (excuses.length === 0) return;
  encoder.clause(isFirst, isSecond, ...excuses);
  encoder.clause(not(isFirst), not(isSecond));
  for (const order of [isFirst, isSecond]) for (const excuse of excuses) encoder.clause(not(order), not(excuse));
}

/** Keeps tasks apart pair by pair. */
export function* postOrders(tasks: readonly Task[], encoder: Encoder): Steps<void> {
  const intervals = tasks.map(({ start, duration, present }) => ({
    start,
    end: sumOf(start, duration, encoder),
    excuses: [encoder.atMost(duration, 0), encoder.atMost(present, 0)].filter((literal) => literal !== FALSE),
  }));
  for (const [index, interval] of intervals.entries()) {
    if (index % 16 === 15) yield;
    for (const other of intervals.slice(0, index)) postOrder(interval, other, encoder);
  }
  // Edge finding only knows the least of each duration. Together they fit between the first start and the last end.
  const isCounted = ({ duration, present }: Task): boolean =>
    encoder.min(duration) >= 0 && (encoder.min(present) === 1 || encoder.span(duration) === 1);
  if (
    !tasks.every(isCounted) ||
    tasks.every(({ duration, present }) => encoder.span(duration) * encoder.span(present) === 1)
  )
    return;
  const first = negated(
    greatestOf(
      tasks.map(({ start }) => negated(start)),
      encoder,
    ),
  );
  const workload = tasks.map(({ duration, present }) =>
    encoder.min(present) === 1 ? times(1, duration) : times(encoder.min(duration), present),
  );
  postAtMost(
    [
      ...workload,
      ...difference(
        first,
        greatestOf(
          intervals.map(({ end }) => end),
          encoder,
        ),
      ),
    ],
    0,
    TRUE,
    encoder,
  );
}
