import type { Task } from "../../../constraints/cumulative/filter.js";
import { ONE, tasksOf } from "../../../constraints/cumulative/views.js";
import type { Resource } from "../../../constraints/definition.js";
import { appendTo } from "../../../model/multimap.js";
import type { Steps } from "../../../model/steps.js";
import { atMost, type Literal, negated, type View } from "../../../propagation/literals.js";
import { FIXED_POINT } from "../../../propagation/network.js";
import { LINEAR } from "../../../propagation/propagator.js";
import type { Incumbent } from "../../incumbent.js";
import { resourcesOf } from "../../lowering/resources.js";
import type { Core } from "../core/core.js";
import { Profile } from "./profile.js";
import { confer, harvest, type Outcomes, type Strategy } from "./strategy.js";

/** With fewer tasks than this, a descent with full propagation is quick enough. */
const LEAST_TASKS = 200;
const LEAST_RECTANGLES = 40;
const MOST_CONFLICTS = 20;

/** A task's use of one resource. */
interface Use extends Task {
  readonly profile: Profile;
  readonly capacity: View;
}

/**
 * A first schedule in time close to linear in its size: each task in turn, the most urgent first, starts as soon as there
 * is room. Propagating a resource would move every later task after each one, so the slow propagators only see the result.
 * A first packing is made in the same way.
 */
export class FirstFit implements Strategy {
  weight = 1;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  /** The literals that were taken. */
  private readonly plan: Literal[] = [];

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
  }

  *turn(): Outcomes {
    const { core, incumbent, plan } = this;
    this.weight = 0;
    const { problem, views } = core.lowered;
    const resources = resourcesOf(problem, (id) => views.viewOf(id));
    const tasks = this.tasksOn(resources);
    const [across, up] = resources.filter(({ isShadow, starts }) => isShadow && starts.length >= LEAST_RECTANGLES);
    if ((tasks.size < LEAST_TASKS && !up) || !(yield* confer(core, incumbent)) || !(yield* core.enterScope())) return;
    const isPlanned = yield* up ? this.shelve(across, up) : this.place(tasks);
    core.leaveScope();
    if (!isPlanned || !(yield* core.enterScope())) return;
    for (const literal of plan) core.addClause([literal]);
    if ((yield* core.solveWithin(MOST_CONFLICTS)) === "satisfied") yield* harvest(core, incumbent);
    core.leaveScope();
  }

  /** The uses of each start. */
  private tasksOn(resources: readonly Resource<View>[]): Map<View, Use[]> {
    const { encoder } = this.core.lowered;
    const tasks = new Map<View, Use[]>();
    for (const resource of resources) {
      const profile = new Profile();
      for (const task of resource.isShadow ? [] : tasksOf(resource, encoder)) {
        const use = { ...task, profile, capacity: resource.capacity ?? ONE };
        appendTo(tasks, task.start, use);
      }
    }
    return tasks;
  }

  private *place(tasks: ReadonlyMap<View, readonly Use[]>): Steps<boolean> {
    const { encoder, network } = this.core.lowered;
    const byUrgency = [...tasks].sort(([left], [right]) => encoder.max(left) - encoder.max(right));
    for (const [index, [start, all]] of byUrgency.entries()) {
      if (index % 32 === 31) yield;
      for (const { duration, demand, present } of all) {
        if (![present, duration, demand].every((view) => this.take(atMost(view, encoder.min(view))))) return false;
      }
      const uses = all.filter(({ duration, demand, present }) =>
        [duration, demand, present].every((view) => encoder.min(view) > 0),
      );
      let time = encoder.min(start);
      for (let tried = -Infinity; tried < time; ) {
        tried = time;
        for (const { profile, duration, demand, capacity } of uses) {
          const { steps } = profile;
          time = profile.firstFit(
            time,
            encoder.min(duration),
            Math.max(encoder.max(capacity) - encoder.min(demand), 0),
          );
          network.charge(100 + profile.steps - steps);
        }
      }
      if (!this.fix(start, time)) return false;
      for (const { profile, duration, demand } of uses)
        profile.add(time, time + encoder.min(duration), encoder.min(demand));
    }
    return true;
  }

  /** Rectangles go side by side on shelves, the tallest first. One that does not fit opens the next shelf. */
  private *shelve(across: Resource<View>, up: Resource<View>): Steps<boolean> {
    const { encoder } = this.core.lowered;
    const heightOf = (index: number): number => encoder.min(up.durations[index]);
    let [right, floor, top] = [-Infinity, -Infinity, -Infinity];
    for (const index of [...up.starts.keys()].sort((one, other) => heightOf(other) - heightOf(one))) {
      const [x, y, width, height] = [across.starts, up.starts, across.durations, up.durations].map(
        (views) => views[index],
      );
      if (right > encoder.max(x)) [right, floor] = [-Infinity, top];
      for (const [view, least] of [
        [width, 0],
        [height, 0],
        [x, right],
        [y, floor],
      ] as const)
        if (!this.fix(view, Math.max(encoder.min(view), least))) return false;
      right = encoder.min(x) + encoder.min(width);
      top = Math.max(top, encoder.min(y) + encoder.min(height));
      if (index % 32 === 0) yield;
    }
    return true;
  }

  private fix(view: View, value: number): boolean {
    return this.take(atMost(view, value), atMost(negated(view), -value));
  }

  private take(...literals: Literal[]): boolean {
    const { network } = this.core;
    for (const literal of literals) {
      if (network.trail.holds(literal)) continue;
      this.plan.push(literal);
      network.addClause([literal]);
    }
    return !network.isRefuted && network.propagate(Infinity, LINEAR) === FIXED_POINT;
  }
}
