import { postProduct } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { postOrdered } from "../../encoding/linear.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { constantView, not, shifted, TRUE, type View } from "../../propagation/literals.js";
import type { Resource } from "../definition.js";
import type { Encoding } from "../encoding.js";
import { definition as noOverlap, optional as optionalNoOverlap } from "../no-overlap/definition.js";
import { MOST_TASKS_PAIRED, postOrders } from "../no-overlap/orders.js";
import { definition as cumulative, optional as optionalCumulative } from "./definition.js";
import type { Task } from "./filter.js";
import { postEdgeFinding, postTimeTable } from "./filters.js";
import { postImpliedResources } from "./implied.js";
import { overload } from "./local.js";
import { relaxResource } from "./rows.js";
import { greatestOf, horizonOf, ONE, sumOf, tasksOf } from "./views.js";

/** Most pairs of optional tasks never meet, so literals for their order only pay where they are few. */
const MOST_OPTIONAL_TASKS_PAIRED = 20;

export const resource: Encoding<"cumulative" | "optionalCumulative" | "noOverlap" | "optionalNoOverlap"> = {
  definitions: [cumulative, optionalCumulative, noOverlap, optionalNoOverlap],
  largestValue: LARGEST_ADDEND,
  local: { measure: overload },
  post: postResource,
  postImplied: postImpliedResources,
  relax: relaxResource,
};

/** Time-tabling, or the order of each pair where no two tasks fit together; and then edge finding. */
export function* postResource(views: Resource<View>, encoder: Encoder): Steps<void> {
  const { capacity = ONE } = views;
  encoder.clause(encoder.atLeast(capacity, 0));
  const [lifted, lift] = withoutNegativeDemands(tasksOf(views, encoder), encoder);
  const room = shifted(capacity, lift);
  const tasks = lifted
    .filter(({ duration, demand }) => encoder.max(duration) > 0 && encoder.max(demand) > 0)
    .sort((left, right) => encoder.max(right.demand) - encoder.max(left.demand));
  for (const { duration, demand, present } of tasks) {
    if (encoder.max(demand) <= encoder.min(room)) continue;
    const [isLong, isPresent] = [encoder.atLeast(duration, 1), encoder.atLeast(present, 1)];
    const isLoading = isLong === TRUE ? isPresent : isPresent === TRUE ? isLong : encoder.newLiteral();
    encoder.clause(not(isLong), not(isPresent), isLoading);
    postOrdered(demand, room, isLoading, encoder);
  }
  if (tasks.length < 2 || tasks.reduce((load, { demand }) => load + encoder.max(demand), 0) <= encoder.min(room))
    return;

  const [least, second] = tasks.map(({ demand }) => encoder.min(demand)).sort((left, right) => left - right);
  const isDisjunctive = least > 0 && least + second > encoder.max(room);
  const [filtered, height] = isDisjunctive ? [tasks.map((task) => ({ ...task, demand: ONE })), ONE] : [tasks, room];
  const optionalCount = tasks.filter(({ present }) => encoder.min(present) === 0).length;
  if (isDisjunctive && tasks.length <= MOST_TASKS_PAIRED && optionalCount <= MOST_OPTIONAL_TASKS_PAIRED)
    yield* postOrders(tasks, encoder);
  else postTimeTable(filtered, height, encoder);
  postEdgeFinding(filtered, height, encoder);
}

/**
 * A task that can give back as much as `m` is the same as `m` more capacity, which it uses up before it starts and after
 * it ends, and a demand that is `m` greater while it runs. Returns the new tasks, and how much more capacity they have.
 */
function withoutNegativeDemands(tasks: readonly Task[], encoder: Encoder): [tasks: Task[], lift: number] {
  const [dawn, dusk] = horizonOf(tasks, encoder);
  let lift = 0;
  const lifted = tasks.flatMap((task): Task[] => {
    const { start, duration, demand, present } = task;
    const given = -encoder.min(demand);
    if (given <= 0) return [task];
    lift += given;
    const length = encoder.newView(0, encoder.max(duration));
    postProduct(length, present, greatestOf([duration, constantView(0)], encoder), encoder);
    const end = sumOf(start, length, encoder);
    return [
      { start: constantView(dawn), duration: shifted(start, -dawn), demand: constantView(given), present: ONE },
      { start, duration, demand: shifted(demand, given), present },
      { start: end, duration: constantView(dusk - dawn), demand: constantView(given), present: ONE },
    ];
  });
  return [lifted, lift];
}
