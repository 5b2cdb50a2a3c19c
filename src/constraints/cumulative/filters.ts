import type { Encoder } from "../../encoding/encoder.js";
import { LARGEST_ADDEND } from "../../model/arithmetic.js";
import type { View } from "../../propagation/literals.js";
import { COSTLY, type Priority, type Propagator, SLOW, type Subscribe } from "../../propagation/propagator.js";
import { applying, type Statement } from "../../propagation/statement.js";
import type { LiteralStack } from "../../propagation/storage.js";
import type { Trail } from "../../propagation/trail.js";
import { DetectablePrecedences } from "../no-overlap/precedences.js";
import { EdgeFinding } from "./edge-finding.js";
import { type Filter, SLOT_BITS, type Task } from "./filter.js";
import { TimeTable } from "./time-table.js";
import { horizonOf, ONE } from "./views.js";

// A costly filter pays for its runs from a credit, which is counted in work for each of its tasks.
const FIRST_CREDIT = 1000;
const MOST_CREDIT = 4000;
const CREDIT_PER_REST = 0.25;
const CREDIT_PER_USE = 100;

/**
 * Runs filters on one resource, until one of them infers something. Costly ones back off: a filter earns credit when a conflict
 * asks about one of its inferences, and without credit it rests, unless the search is at its first decision.
 */
export class Filters implements Propagator {
  readonly priority: Priority;
  work = 0;
  private readonly trail: Trail;
  private readonly tasks: readonly Task[];
  private readonly capacity: View;
  private readonly filters: readonly Filter[];
  private readonly credits: Float64Array;

  constructor(trail: Trail, tasks: readonly Task[], capacity: View, priority: Priority, filters: readonly Filter[]) {
    this.trail = trail;
    this.tasks = tasks;
    this.capacity = capacity;
    this.priority = priority;
    this.filters = filters;
    this.credits = new Float64Array(filters.length).fill(FIRST_CREDIT);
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
    const { trail, filters, credits } = this;
    const { size } = trail;
    this.work = 0;
    for (let slot = 0; slot < filters.length && trail.size === size; slot++) {
      const filter = filters[slot];
      credits[slot] = Math.min(credits[slot] + CREDIT_PER_REST + CREDIT_PER_USE * filter.uses, MOST_CREDIT);
      filter.uses = 0;
      if (this.priority === COSTLY && credits[slot] < 0 && trail.level > 1) continue;
      const isConsistent = filter.run();
      this.work += filter.work;
      if (credits[slot] >= 0) credits[slot] -= filter.work / this.tasks.length;
      if (!isConsistent) return false;
    }
    return true;
  }

  explain(entry: number, bound: number, premises: LiteralStack): void {
    this.filters[this.trail.details[entry] & ((1 << SLOT_BITS) - 1)].explain(entry, bound, premises);
  }
}

export function postTimeTable(tasks: readonly Task[], room: View, { network, trail }: Encoder): void {
  network.addPropagator(new Filters(trail, tasks, room, SLOW, [new TimeTable(network, tasks, room)]));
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
  encoder.network.addPropagator(new Filters(encoder.trail, tasks, room, COSTLY, filters));
}
