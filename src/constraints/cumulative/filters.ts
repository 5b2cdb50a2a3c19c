import type { Encoder } from "../../encoding/encoder.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Backoff } from "../../propagation/backoff.js";
import type { View } from "../../propagation/literals.js";
import type { Network } from "../../propagation/network.js";
import { COSTLY, type Priority, type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import { DetectablePrecedences } from "../no-overlap/precedences.js";
import { EdgeFinding } from "./edge-finding.js";
import { type Filter, SLOT_BITS, type Task } from "./filter.js";
import { TimeTable } from "./time-table.js";
import { horizonOf, ONE } from "./views.js";

/**
 * Runs filters on one resource, until one of them infers something. Costly ones back off: they are rewarded when a conflict asks
 * about one of their inferences, and otherwise mostly rest, except at the root.
 */
export class Filters implements Propagator {
  readonly priority: Priority;
  work = 0;
  private readonly network: Network;
  private readonly tasks: readonly Task[];
  private readonly capacity: View;
  private readonly filters: readonly Filter[];
  private readonly backoff: Backoff | undefined;

  constructor(
    encoder: Encoder,
    tasks: readonly Task[],
    capacity: View,
    priority: Priority,
    filters: readonly Filter[],
  ) {
    this.network = encoder.network;
    this.tasks = tasks;
    this.capacity = capacity;
    this.priority = priority;
    this.filters = filters;
    this.backoff = priority === COSTLY ? encoder.newBackoff(30 * tasks.length) : undefined;
    for (const [slot, filter] of filters.entries()) filter.slot = slot;
  }

  statement(): Statement {
    const column = (part: keyof Task): View[] => this.tasks.map((task) => task[part]);
    const operands = [column("start"), column("duration"), column("demand"), this.capacity, column("present")];
    return applying({ kind: "optionalCumulative" }, ...operands);
  }

  subscribe(subscribe: Subscribe): void {
    for (const { start, duration, demand, present } of this.tasks) {
      for (const { signed } of [start, duration, demand, present]) subscribe(signed);
      subscribe(start.signed ^ 1);
    }
    subscribe(this.capacity.signed ^ 1);
  }

  propagate(): boolean {
    const { trail, isThorough } = this.network;
    const isAtRoot = trail.level === 0 && trail.settled === 0;
    return this.backoff && !isThorough && !isAtRoot ? this.backoff.run(this) : this.filter();
  }

  filter(): boolean {
    const { trail } = this.network;
    const { size } = trail;
    this.work = 0;
    for (const filter of this.filters) {
      const isConsistent = filter.run();
      this.work += filter.work;
      if (!isConsistent || trail.size > size) return isConsistent;
    }
    return true;
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    this.backoff?.reward();
    this.filters[this.network.trail.details[entry] & ((1 << SLOT_BITS) - 1)].explain(entry, bound, premises);
  }
}

export function postTimeTable(tasks: readonly Task[], room: View, encoder: Encoder): void {
  encoder.network.addPropagator(new Filters(encoder, tasks, room, SLOW, [new TimeTable(encoder.network, tasks, room)]));
}

/** In both directions of time, unless an area could be too great to be exact. */
export function postEdgeFinding(tasks: readonly Task[], room: View, encoder: Encoder): void {
  const [dawn, dusk] = horizonOf(tasks, encoder);
  const height = tasks.reduce((load, { demand }) => load + encoder.max(demand), encoder.max(room));
  if (tasks.length < 3 || (dusk - dawn) * height > LARGEST_ADDEND) return;
  const rules = room === ONE ? [EdgeFinding, DetectablePrecedences] : [EdgeFinding];
  const filters = rules.flatMap((Rule) =>
    [false, true].map((isMirrored) => new Rule(encoder.network, tasks, room, isMirrored)),
  );
  encoder.network.addPropagator(new Filters(encoder, tasks, room, COSTLY, filters));
}
