import type { Rows } from "../../encoding/rows.js";
import { atMost, not } from "../../propagation/literals.js";
import type { Incumbent } from "../incumbent.js";
import type { Core } from "../learning/core/core.js";
import type { Outcomes } from "../learning/strategies/strategy.js";
import type { Standing } from "./claim.js";
import type { Program } from "./program.js";
import { Root } from "./root.js";
import { BestFirst } from "./tree/best-first.js";
import { FractionalBrancher } from "./tree/branching.js";
import { Neighbourhood } from "./tree/neighbourhood.js";

const FIRST_BUDGET = 3_000_000;
const BUDGET_GROWTH = 1.3;
/** For each unit of work in the tree. */
const CUTTING_SHARE = 0.7;
const DIVING_SHARE = 0.2;
/** Looking for solutions gets less each time that it finds none. */
const DIVING_DECAY = 0.6;
const LEAST_DIVING_SHARE = 0.05;
/** A bound that creeps up must leave time for cuts: a climb has the budget of this many of its searches. */
const CLIMBING_SEARCHES = 4;

/** Goes round the ways to use a relaxation, with a growing budget: cuts at the root, dives for solutions, and the tree. */
export class BranchAndCut implements Standing {
  hasSolvedRoot = false;
  private readonly brancher: FractionalBrancher;
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly program: Program;
  private readonly root: Root;
  private readonly tree: BestFirst;
  private readonly neighbourhood: Neighbourhood;
  private dives = 0;

  constructor(core: Core, incumbent: Incumbent, rows: Rows, program: Program) {
    this.core = core;
    this.incumbent = incumbent;
    this.program = program;
    this.root = new Root(core, incumbent, rows, program);
    this.brancher = core.brancher = new FractionalBrancher(core, incumbent, program);
    this.tree = new BestFirst(core, incumbent, this.brancher);
    this.neighbourhood = new Neighbourhood(core, program);
  }

  get refutedShare(): number {
    return Math.min(this.program.conclusions.conflicts / (this.brancher.conflicts + 4), 1);
  }

  /** Whether the relaxation has turned out too dense to be of use. */
  get isOverwhelmed(): boolean {
    return this.program.tableau.factors.isOverwhelmed;
  }

  /** Ends when the incumbent is closed. */
  *run(): Outcomes {
    const { core, root, incumbent } = this;
    let isClimbing = !this.program.hasCostRow;
    yield* root.solve();
    this.hasSolvedRoot = true;
    for (let budget = FIRST_BUDGET, share = DIVING_SHARE; yield* root.confer(); budget *= BUDGET_GROWTH) {
      if (isClimbing) isClimbing = yield* this.climb(DIVING_SHARE * budget);
      yield* root.cut(CUTTING_SHARE * budget);
      const { cost } = incumbent;
      yield* this.dive(share * budget);
      yield* this.searchNearby(share * budget);
      share = incumbent.cost < cost ? DIVING_SHARE : Math.max(DIVING_DECAY * share, LEAST_DIVING_SHARE);
      for (const end = core.work + budget; core.work < end && (yield* root.follow()); ) yield* this.tree.plunge(budget);
    }
  }

  /**
   * Assumes a cost near the bound, for as long as that is soon refuted, and says whether it ever was. A cap on a cost
   * such as a maximum propagates to much that the rows do not tie to it.
   */
  private *climb(budget: number): Outcomes<boolean> {
    const { core, incumbent } = this;
    const { cost } = this.program;
    let hasRisen = false;
    const end = core.work + CLIMBING_SEARCHES * budget;
    for (let stride = 0; cost && core.work < end && (yield* this.root.confer()); ) {
      const halfGap = Math.floor(core.lowered.encoder.max(cost) / 2 - incumbent.bound / 2);
      const target = atMost(cost, incumbent.bound + Math.min(stride, halfGap));
      if ((yield* this.brancher.search([target], "round", budget)) === "unsatisfiable") {
        core.addClause([not(target)]);
        hasRisen = true;
        stride = 2 * stride + 1;
      } else if (stride > 0) stride = 0;
      else break;
    }
    return hasRisen;
  }

  private *dive(budget: number): Outcomes {
    const { core } = this;
    for (const end = core.work + budget; core.work < end && (yield* this.root.follow()); )
      yield* this.tree.dive(this.dives++ % 2 === 0 ? "round" : "guess", end - core.work);
  }

  private *searchNearby(budget: number): Outcomes {
    const { core, neighbourhood, incumbent } = this;
    for (const end = core.work + budget; this.program.cost && core.work < end && (yield* this.root.solve()); ) {
      const assumptions = neighbourhood.around(incumbent.values);
      const verdict = yield* this.brancher.search(assumptions, "guess", budget / 2);
      if (verdict !== "satisfied") neighbourhood.adapt(verdict === "unsatisfiable");
    }
  }
}
