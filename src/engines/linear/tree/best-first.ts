import { not } from "../../../propagation/literals.js";
import type { Incumbent } from "../../incumbent.js";
import type { Core } from "../../learning/core/core.js";
import type { Outcomes } from "../../learning/strategies/strategy.js";
import type { BranchingMode, FractionalBrancher } from "./branching.js";
import { literalsOn, type OpenNode, OpenNodes } from "./open-nodes.js";

/** A plunge goes on until its bound is this share of the gap above the least of any node. */
const PLUNGE_SHARE = 0.25;
const MOST_PLUNGE_CONFLICTS = 8;
/** Past this, nodes are searched to the end, so that memory stays bounded. */
const MOST_NODES = 200_000;

/**
 * Best-first branch and bound. A node's path is assumed, and the core plunges below it, learning as usual. When the
 * plunge has strayed far above the least bound, the branches that it passed over become nodes of their own.
 */
export class BestFirst {
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly brancher: FractionalBrancher;
  /** Together they hold every solution that beats the incumbent. */
  private readonly nodes: OpenNodes = new OpenNodes();

  constructor(core: Core, incumbent: Incumbent, brancher: FractionalBrancher) {
    this.core = core;
    this.incumbent = incumbent;
    this.brancher = brancher;
    this.nodes.add({ path: undefined, bound: -Infinity });
  }

  /** Looks for a solution below the best node, which stays open. Only while the incumbent is open; likewise `plunge`. */
  *dive(mode: BranchingMode, budget: number): Outcomes {
    const { nodes } = this;
    const node = nodes.take();
    if ((yield* this.brancher.search(literalsOn(node.path), mode, budget)) !== "unsatisfiable") nodes.add(node);
    this.incumbent.raiseBound(nodes.leastBound);
  }

  *plunge(budget: number): Outcomes {
    const { nodes, incumbent, brancher } = this;
    const node = nodes.take();
    const least = Math.max(nodes.leastBound < Infinity ? nodes.leastBound : node.bound, incumbent.bound);
    const { conflicts } = brancher;
    const hasStrayed = (): boolean => {
      const rise = this.boundBefore(this.core.trail.size) - least;
      if (rise <= 0 || nodes.size > MOST_NODES || this.core.trail.level === brancher.floor) return false;
      return rise > PLUNGE_SHARE * (incumbent.cost - least) || brancher.conflicts - conflicts > MOST_PLUNGE_CONFLICTS;
    };
    const verdict = yield* brancher.search(literalsOn(node.path), "prove", budget, hasStrayed);
    if (verdict !== "unsatisfiable") this.split(node);
    incumbent.raiseBound(nodes.leastBound);
  }

  /** Divides a node along the decisions on the trail, as far down as they have raised the bound. */
  private split(node: OpenNode): void {
    const { trail } = this.core;
    const { floor } = this.brancher;
    if (floor === undefined || this.nodes.size > MOST_NODES) {
      this.nodes.add(node);
      return;
    }
    const reached = Math.max(this.boundBefore(trail.size), node.bound);
    let { path } = node;
    for (let level = floor + 1; level <= trail.level; level++) {
      const entry = trail.levelStarts[level];
      const bound = Math.max(this.boundBefore(entry), node.bound);
      if (bound >= Math.min(reached, this.incumbent.cost)) break;
      const literal = { signed: trail.signed[entry], bound: trail.after[entry] };
      this.nodes.add({ path: { literal: not(literal), before: path }, bound });
      path = { literal, before: path };
    }
    if (reached < this.incumbent.cost) this.nodes.add({ path, bound: reached });
  }

  /** The least cost, as it was before an entry of the trail. */
  private boundBefore(entry: number): number {
    const cost = this.incumbent.isOptimizing ? this.core.lowered.cost : undefined;
    return cost ? this.core.trail.lowerBefore(cost.signed, entry) + cost.offset : 0;
  }
}
