import { Rows } from "../../encoding/rows.js";
import { metered, type Steps } from "../../model/steps.js";
import { dominancesOf } from "../../presolve/structure/dominance.js";
import type { Incumbent } from "../incumbent.js";
import type { Core } from "../learning/core/core.js";
import { confer, type Outcomes, type Strategy } from "../learning/strategies/strategy.js";
import { BranchAndCut } from "./branch-and-cut.js";
import { Claim } from "./claim.js";
import { Program } from "./program.js";
import { Formulation } from "./rows/formulation.js";

const MOST_VARIABLES = 120_000;
const WORK_PER_PAUSE = 20_000;
const WORK_PER_STATED_TERM = 25;

/**
 * The linear strategy. It finds what only shows when conditions are added up, such as a least cost or more shifts than
 * staff, which clause learning takes exponentially long to see. It has a core of its own, so a turn may end anywhere.
 */
export class Relaxation implements Strategy {
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly outcomes: Outcomes = this.run();
  private readonly claim: Claim = new Claim();
  private search: BranchAndCut | undefined;
  private isOver: boolean;

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
    this.isOver = core.trail.signedCount > 2 * MOST_VARIABLES;
  }

  get weight(): number {
    return this.isOver ? 0 : this.claim.weight;
  }

  *turn(allowance: number): Outcomes {
    const { core, incumbent } = this;
    const { cost, bound } = incumbent;
    const began = core.totalWork;
    while (core.totalWork < began + allowance && !incumbent.isClosed && !this.isOver) {
      const { done, value } = this.outcomes.next();
      this.isOver = done === true || this.search?.isOverwhelmed === true;
      if (!done) yield value;
    }
    this.claim.update({ cost, bound }, incumbent, core.totalWork - began, this.search);
  }

  /** A relaxation cannot tell a variable from one that is as good, and would branch on each in turn. */
  private *breakDominance(core: Core): Steps<void> {
    const { presolved, variables, encoder } = core.lowered;
    const { min, max } = presolved.ranges;
    for (const [better, worse] of yield* metered(dominancesOf(presolved), () => core.network.charge(WORK_PER_PAUSE)))
      core.addClause([encoder.atMost(variables[worse], min[worse]), encoder.atLeast(variables[better], max[better])]);
  }

  private *run(): Outcomes {
    const { incumbent } = this;
    const core = yield* this.core.fork();
    if (incumbent.isOptimizing) yield* this.breakDominance(core);
    // Rows are the tighter for a root that already demands a better solution.
    if (!(yield* confer(core, incumbent))) return;
    const { lowered, network } = core;
    const rows = new Rows(lowered.encoder);
    let charged = 0;
    const costTerms = yield* metered(new Formulation(lowered, rows).build(), () => {
      network.charge(WORK_PER_STATED_TERM * (rows.work - charged));
      charged = rows.work;
    });
    if (rows.isFull) return;
    core.grow();
    yield;
    const cost = incumbent.isOptimizing ? lowered.cost : undefined;
    const program = new Program(rows, cost, cost ? costTerms : [], core.parameters.seed);
    program.charge();
    yield;
    program.pool.start();
    program.charge();
    yield;
    this.search = new BranchAndCut(core, incumbent, rows, program);
    yield* this.search.run();
  }
}
