import type { NodeId } from "../../../model/problem.js";
import type { Literal } from "../../../propagation/literals.js";
import { withRoom } from "../../../propagation/storage.js";
import { type Assignment, Incumbent } from "../../incumbent.js";
import { Alternation } from "../branching/alternation.js";
import type { Core } from "../core/core.js";
import { runPortfolio } from "./portfolio.js";
import type { Outcomes } from "./strategy.js";

/**
 * Lists the solutions that differ in the shown variables.
 *
 * The first few are found by any means, and each is ruled out by a clause: that is the quickest way to a refutation, or to
 * a proof that a solution is the only one. The rest need no clause. Shown variables are then decided first; after a
 * solution, the deepest such decision that is not yet reversed is replaced by its opposite, as an assumption.
 */
export class List {
  found = 0;
  private readonly core: Core;
  private readonly shown: readonly NodeId[];
  private isReversed: Uint8Array = new Uint8Array(64);
  /** The deepest reversed level; -1 until the walk begins. */
  private floor = -1;

  constructor(core: Core, shown: readonly NodeId[]) {
    this.core = core;
    this.shown = shown;
  }

  /** How much of the tree has been walked. */
  get share(): number | undefined {
    let share = 0;
    for (let level = Math.min(this.floor, 50); level > 0; level--) share = (share + this.isReversed[level]) / 2;
    return this.floor < 0 ? undefined : share;
  }

  /** It adds clauses that not every solution meets, so a core that is to be used again must be in a scope. */
  *run(isCounting: boolean): Outcomes {
    const { core, shown } = this;
    const { problem } = core.lowered;
    const plain = { ...problem, objective: undefined };
    while (!problem.search?.isStrict && this.found < core.parameters.blockedSolutions) {
      const incumbent = new Incumbent(plain);
      // Only the tree search knows of the clauses that were added to the core.
      for (const _ of runPortfolio(core, incumbent, shown, this.found > 0 ? ["tree"] : undefined)) yield;
      if (!incumbent.values) return;
      this.found++;
      core.addClause(this.differingFrom(incumbent.values));
      if (!isCounting) yield incumbent.values;
    }
    if (yield* core.propagateRoot()) yield* this.walk(new Alternation(core, shown), isCounting);
  }

  private *walk(brancher: Alternation, isCounting: boolean): Outcomes {
    const { core } = this;
    const { trail, lowered } = core;
    const isShown = this.markShown();
    const values = new Float64Array(lowered.variables.length);
    brancher.keepTo((variable) => isShown[lowered.variables[variable].signed >> 1] === 1);
    brancher.takeOver();
    core.activity.restrictTo(isShown);
    core.activity.isFollowingTargets = false;
    this.floor = 0;
    for (;;) {
      const isSatisfied = (yield* core.resume()) === "satisfied";
      if (isSatisfied) {
        this.found++;
        core.database.onListed();
        brancher.onListed();
        if (!isCounting) yield core.readSolution(values);
      }
      let level = isSatisfied ? trail.level : core.failedLevel;
      while (level > 0 && (this.wasReversed(level) || isShown[trail.signed[trail.levelStarts[level]] >> 1] === 0))
        level--;
      if (level === 0) return;
      core.reverse(level);
      this.isReversed = withRoom(this.isReversed, level + 1);
      for (let skipped = this.floor + 1; skipped < level; skipped++) this.isReversed[skipped] = 0;
      this.isReversed[level] = 1;
      this.floor = level;
    }
  }

  private wasReversed(level: number): boolean {
    return level <= this.floor && this.isReversed[level] === 1;
  }

  /** By variable of the network: whether the shown variables determine it. */
  private markShown(): Uint8Array {
    const { network, variables } = this.core.lowered;
    const isShown = new Uint8Array(network.trail.signedCount >> 1);
    for (const variable of this.shown) isShown[variables[variable].signed >> 1] = 1;
    for (let variable = 1; variable < isShown.length; variable++) {
      const owner = network.equalities.ownerOf(2 * variable);
      if (owner !== 0) isShown[variable] = isShown[owner >> 1];
    }
    return isShown;
  }

  /** The clause that some shown variable has another value. */
  private differingFrom(solution: Assignment): Literal[] {
    const { variables, network } = this.core.lowered;
    const literals: Literal[] = [];
    for (const variable of this.shown) {
      const { signed, offset } = variables[variable];
      for (const literal of network.otherThan(signed, solution[variable] - offset)) literals.push(literal);
    }
    return literals;
  }
}
