import { postMaximum } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { difference, postAtMost, postEqual, postOrdered } from "../../encoding/linear.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { constantView, FALSE, negated, not, shifted, TRUE, times, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { local } from "./local.js";
import { relaxCumulative } from "./rows.js";
import { type Task, TimeTable } from "./time-table.js";

/** Up to this many tasks that cannot overlap are ordered pair by pair. */
const MOST_TASKS_PAIRED = 150;

/** By time-tabling; or, where no two tasks fit together, by a literal for the order of each pair. */
export const cumulative: Encoding<"cumulative"> = {
  largestValue: LARGEST_ADDEND,
  local,
  *post({ starts, durations, demands, capacity }, encoder) {
    encoder.clause(encoder.atLeast(capacity, 0));
    const stated = starts.map((start, index) => ({ start, duration: durations[index], demand: demands[index] }));
    const [tasks, lift] = withoutNegativeDemands(
      stated.filter(({ duration }) => encoder.max(duration) > 0),
      encoder,
    );
    const loading = tasks.filter(({ duration, demand }) => encoder.max(duration) > 0 && encoder.max(demand) > 0);
    const room = shifted(capacity, lift);
    for (const { duration, demand } of loading) postOrdered(demand, room, encoder.atLeast(duration, 1), encoder);
    const [least, second] = loading.map(({ demand }) => encoder.min(demand)).sort((left, right) => left - right);
    if (least + second > encoder.max(room) && loading.length <= MOST_TASKS_PAIRED) yield* postOrders(loading, encoder);
    else if (loading.length > 1) {
      const plain = loading.map(({ start, duration, demand }) => ({
        start: encoder.plain(start),
        duration: encoder.plain(duration),
        demand: encoder.plain(demand),
      }));
      encoder.network.addPropagator(new TimeTable(encoder.trail, plain, encoder.plain(room)));
    }
  },
  relax: relaxCumulative,
};

/**
 * A task that can give back as much as `m` is the same as `m` more capacity, which it uses up before it starts and after
 * it ends, and a demand that is `m` greater while it runs. Returns the new tasks, and how much more capacity they have.
 */
function withoutNegativeDemands(tasks: readonly Task<View>[], encoder: Encoder): [tasks: Task<View>[], lift: number] {
  const dawn = tasks.reduce((time, { start }) => Math.min(time, encoder.min(start)), Infinity);
  const dusk = tasks.reduce((time, task) => Math.max(time, encoder.max(task.start) + encoder.max(task.duration)), dawn);
  let lift = 0;
  const lifted = tasks.flatMap((task): Task<View>[] => {
    const { start, duration, demand } = task;
    const given = -encoder.min(demand);
    if (given <= 0) return [task];
    lift += given;
    const length = encoder.newView(Math.max(encoder.min(duration), 0), encoder.max(duration));
    const end = encoder.newView(encoder.min(start), encoder.max(start) + encoder.max(duration));
    postMaximum(length, [duration, constantView(0)], encoder);
    postEqual([times(1, length), ...difference(start, end)], 0, TRUE, encoder);
    return [
      { start: constantView(dawn), duration: shifted(start, -dawn), demand: constantView(given) },
      { start, duration, demand: shifted(demand, given) },
      { start: end, duration: constantView(dusk - dawn), demand: constantView(given) },
    ];
  });
  return [lifted, lift];
}

function endOf({ start, duration }: Task<View>, encoder: Encoder): View {
  if (encoder.span(duration) === 1) return shifted(start, encoder.min(duration));
  const end = encoder.newView(encoder.min(start) + encoder.min(duration), encoder.max(start) + encoder.max(duration));
  postEqual([times(1, duration), ...difference(start, end)], 0, TRUE, encoder);
  return end;
}

/** Of two tasks that both take time, exactly one comes first. Otherwise neither does, which leaves nothing to decide. */
function* postOrders(tasks: readonly Task<View>[], encoder: Encoder): Steps<void> {
  const isEmpty = tasks.map(({ duration }) => encoder.atMost(duration, 0));
  const ends = tasks.map((task) => endOf(task, encoder));
  for (const [index, task] of tasks.entries()) {
    if (index % 16 === 15) yield;
    for (const [otherIndex, other] of tasks.slice(0, index).entries()) {
      const isFirst = encoder.newLiteral();
      const areBothReal = isEmpty[index] === FALSE && isEmpty[otherIndex] === FALSE;
      const isSecond = areBothReal ? not(isFirst) : encoder.newLiteral();
      encoder.clause(isFirst, isSecond, isEmpty[index], isEmpty[otherIndex]);
      postOrdered(ends[index], other.start, isFirst, encoder);
      postOrdered(ends[otherIndex], task.start, isSecond, encoder);
      if (areBothReal) continue;
      encoder.clause(not(isFirst), not(isSecond));
      for (const order of [isFirst, isSecond])
        for (const empty of [isEmpty[index], isEmpty[otherIndex]]) encoder.clause(not(order), not(empty));
    }
  }
  const durations = tasks.map(({ duration }) => duration);
  if (durations.some((view) => encoder.span(view) > 1) && durations.every((view) => encoder.min(view) >= 0))
    postWorkload(tasks, ends, encoder);
}

/** The durations fit between the first start and the last end. No pair can see that a machine has been given too much. */
function postWorkload(tasks: readonly Task<View>[], ends: readonly View[], encoder: Encoder): void {
  const greatestOf = (views: readonly View[]): View => {
    const greatest = encoder.newView(
      Math.max(...views.map((view) => encoder.min(view))),
      Math.max(...views.map((view) => encoder.max(view))),
    );
    postMaximum(greatest, views, encoder);
    return greatest;
  };
  const first = negated(greatestOf(tasks.map(({ start }) => negated(start))));
  postAtMost(
    [...tasks.map(({ duration }) => times(1, duration)), ...difference(first, greatestOf(ends))],
    0,
    TRUE,
    encoder,
  );
}
