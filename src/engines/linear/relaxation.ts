import { Rows } from "../../encoding/rows.js";
import type { Incumbent } from "../incumbent.js";
import type { Core } from "../learning/core/core.js";
import { confer, type Outcomes, type Strategy } from "../learning/strategies/strategy.js";
import { BranchAndCut } from "./branch-and-cut.js";
import { Program } from "./program.js";
import { Formulation } from "./rows/formulation.js";

const MOST_VARIABLES = 150_000;
const WORK_PER_STATED_TERM = 25;

/**
 * The linear strategy. It finds what only shows when conditions are added up, such as a least cost or more shifts than
 * staff, which clause learning takes exponentially long to see. It has a core of its own, so a turn may end anywhere.
 */
export class Relaxation implements Strategy {
  private readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly outcomes: Outcomes = this.run();
  private search: BranchAndCut | undefined;
  private program: Program | undefined;
  private isOver: boolean;

  constructor(core: Core, incumbent: Incumbent) {
    this.core = core;
    this.incumbent = incumbent;
    this.isOver = core.trail.signedCount > 2 * MOST_VARIABLES;
  }

  /** It claims work by the share of its conflicts that the relaxation found. The others the tree search finds sooner. */
  get weight(): number {
    const { search, program } = this;
    if (this.isOver) return 0;
    if (!search || !program) return 1;
    const share = (program.conclusions.conflicts + 5) / (search.brancher.conflicts + 10);
    return Math.max(1 / 16, 2 * share);
  }

  *turn(allowance: number): Outcomes {
    const { core, incumbent } = this;
    for (const end = core.totalWork + allowance; core.totalWork < end && !incumbent.isClosed; ) {
      const { done, value } = this.outcomes.next();
      this.isOver = done === true;
      if (done) return;
      yield value;
    }
  }

  private *run(): Outcomes {
    const { incumbent } = this;
    const core = yield* this.core.fork();
    if (!(yield* core.propagateRoot())) return void (yield* confer(core, incumbent));
    const { lowered, network } = core;
    const rows = new Rows(lowered.encoder);
    const costTerms = yield* new Formulation(lowered, rows).build();
    network.charge(WORK_PER_STATED_TERM * rows.work);
    if (rows.isFull) return;
    core.grow();
    const cost = incumbent.isOptimizing ? lowered.cost : undefined;
    this.program = new Program(rows, cost, cost ? costTerms : [], core.parameters.seed);
    this.search = new BranchAndCut(core, incumbent, rows, this.program);
    yield* this.search.run();
  }
}
