import type { Task } from "../../../constraints/cumulative/filter.js";
import { ONE, tasksOf } from "../../../constraints/cumulative/views.js";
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
const MOST_CONFLICTS = 20;

/** A task's use of one resource. */
interface Use extends Task {
  readonly profile: Profile;
  readonly capacity: View;
}

/**
 * A first schedule in time close to linear in its size: each task in turn, the most urgent first, starts as soon as there
 * is room. Propagating a resource would move every later task after each one, so the slow propagators only see the result.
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
    const tasks = this.tasks();
    if (tasks.size < LEAST_TASKS || !(yield* confer(core, incumbent)) || !(yield* core.enterScope())) return;
    const isPlanned = yield* this.place(tasks);
    core.leaveScope();
    if (!isPlanned || !(yield* core.enterScope())) return;
    for (const literal of plan) core.addClause([literal]);
    if ((yield* core.solveWithin(MOST_CONFLICTS)) === "satisfied") yield* harvest(core, incumbent);
    core.leaveScope();
  }

  /** The uses of each start. */
  private tasks(): Map<View, Use[]> {
    const { problem, views, encoder } = this.core.lowered;
    const tasks = new Map<View, Use[]>();
    for (const resource of resourcesOf(problem, (id) => views.viewOf(id))) {
      const profile = new Profile();
      for (const task of resource.isShadow ? [] : tasksOf(resource, encoder)) {
        const use = { ...task, profile, capacity: resource.capacity ?? ONE };
        if (!tasks.get(task.start)?.push(use)) tasks.set(task.start, [use]);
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
      if (!this.take(atMost(start, time), atMost(negated(start), -time))) return false;
      for (const { profile, duration, demand } of uses)
        profile.add(time, time + encoder.min(duration), encoder.min(demand));
    }
    return true;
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
