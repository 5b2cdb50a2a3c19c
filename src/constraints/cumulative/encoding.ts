import { postMaximum } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { difference, postAtMost, postEqual, postOrdered } from "../../encoding/linear.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { constantView, FALSE, not, shifted, TRUE, times, type View } from "../../propagation/literals.js";
import type { Encoding } from "../encoding.js";
import { relaxCumulative } from "./rows.js";
import { type Task, TimeTable } from "./time-table.js";

/** Up to this many tasks that cannot overlap are ordered pair by pair. */
const MOST_TASKS_PAIRED = 150;

/** By time-tabling; or, where no two tasks fit together, by a literal for the order of each pair. */
export const cumulative: Encoding<"cumulative"> = {
  largestValue: LARGEST_ADDEND,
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

function* postOrders(tasks: readonly Task<View>[], encoder: Encoder): Steps<void> {
  const isEmpty = tasks.map(({ duration }) => encoder.atMost(duration, 0));
  for (const [index, task] of tasks.entries()) {
    if (index % 16 === 15) yield;
    for (const [otherIndex, other] of tasks.slice(0, index).entries()) {
      const isFirst = encoder.newLiteral();
      const areBothReal = isEmpty[index] === FALSE && isEmpty[otherIndex] === FALSE;
      const isSecond = areBothReal ? not(isFirst) : encoder.newLiteral();
      encoder.clause(isFirst, isSecond, isEmpty[index], isEmpty[otherIndex]);
      postAtMost([times(1, task.duration), ...difference(task.start, other.start)], 0, isFirst, encoder);
      postAtMost([times(1, other.duration), ...difference(other.start, task.start)], 0, isSecond, encoder);
    }
  }
}
