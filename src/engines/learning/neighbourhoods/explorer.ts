import { Random } from "../../../model/numbers/random.js";
import type { NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { atMost, type View } from "../../../propagation/literals.js";
import type { Assignment, Incumbent } from "../../incumbent.js";
import { RegretBrancher } from "../branching/by-regret.js";
import { StrategyBrancher } from "../branching/by-strategy.js";
import type { Core, Verdict } from "../core/core.js";
import { complete, type Outcomes } from "../strategies/strategy.js";
import { Bandit } from "./bandit.js";
import { Fixer, type Fixing } from "./fixing.js";
import { type Select, Selection, waysToSelect } from "./selection.js";
import type { Structure } from "./structure.js";

// These count neighbourhoods that gained nothing.
const IDLE_BEFORE_WANDERING = 10;
const FULL_STALL = 300;
/** After this many, a neighbourhood gets twice the conflicts. */
const STALL_PER_DOUBLING = 100;

/** One kind of neighbourhood. Its size adapts, so that about half of its searches finish. */
interface Kind {
  readonly select: Select;
  readonly fixing: Fixing;
  /** The share of the variables that it frees. */
  share: number;
  uses: number;
}

/**
 * Goes from solution to solution: it keeps most of one, and searches the rest briefly for a better. When that stops paying,
 * it also moves to solutions that are as good or a little worse, to get to where it pays again.
 */
export class Explorer {
  readonly core: Core;
  private readonly incumbent: Incumbent;
  private readonly cost: View;
  private readonly structure: Structure;
  private readonly random: Random;
  private readonly selection: Selection;
  private readonly fixer: Fixer;
  private readonly kinds: Bandit<Kind>;
  private readonly branchings: Bandit<() => void>;
  /** The solution that it stands on: by variable of the network, and by variable of the problem. */
  private readonly point: Float64Array;
  private readonly values: Float64Array;
  private current = Infinity;
  private known: Assignment | undefined;
  /** The neighbourhoods since the current solution, and since the best, was last improved. */
  private idle = 0;
  private stalled = 0;
  /** The size of recent improvements. */
  private step = 0;

  constructor(core: Core, incumbent: Incumbent, structure: Structure) {
    const { problem } = core.lowered;
    this.core = core;
    this.incumbent = incumbent;
    this.cost = core.lowered.cost as View;
    this.structure = structure;
    this.random = new Random(core.parameters.seed + 1);
    this.selection = new Selection(structure, this.random);
    this.fixer = new Fixer(core, structure);
    this.point = new Float64Array(core.trail.signedCount >> 1);
    this.values = new Float64Array(problem.variables.length);
    const kinds = this.fixer.fixings.flatMap((fixing) =>
      waysToSelect(structure, fixing).map((select): Kind => ({ select, fixing, share: 0.1, uses: 0 })),
    );
    this.kinds = new Bandit(kinds, this.random);
    const branchings = [(): void => core.branchByActivity()];
    if (structure.costs.terms.length > 1) {
      const byRegret = new RegretBrancher(core, structure.costs);
      branchings.push(() => byRegret.takeOver(this.random));
    }
    if (problem.search) {
      const guide = new StrategyBrancher(core, problem.search.strategies, this.random);
      branchings.push(() => guide.takeOver());
    }
    this.branchings = new Bandit(branchings, this.random);
  }

  /** Whether it has no solution to stand on until the next, because it could not complete the best. */
  get isStranded(): boolean {
    return this.current === Infinity && this.known === this.incumbent.values;
  }

  /** Moves to the incumbent's solution, if that is news. Says whether there is a solution to stand on. */
  *catchUp(): Steps<boolean> {
    const { core, incumbent } = this;
    if (incumbent.values && incumbent.values !== this.known) {
      this.known = incumbent.values;
      this.stalled = 0;
      yield* complete(core, incumbent.values, () => this.stand());
    }
    return this.current < Infinity;
  }

  *searchOne(): Outcomes {
    const { core, kinds, branchings, fixer, random } = this;
    const began = core.work;
    const before = this.current;
    const kind = kinds.choose();
    const restrained = fixer.restrained(kind.fixing, this.values);
    if (!(yield* core.enterScope())) return;
    const freed = this.select(kind, restrained);
    fixer.fix(kind.fixing, restrained, this.selection.isChosen, this.valueAt);
    const isWandering = this.idle >= IDLE_BEFORE_WANDERING && freed.length > 0 && random.below(2) === 0;
    if (isWandering) this.wander(freed);
    else core.addClause([atMost(this.cost, before - 1)]);
    this.setPhases(kind.fixing);
    const verdict = yield* this.descend();
    fixer.release();
    core.leaveScope();

    const isBetter = this.current < before;
    if (isBetter) this.step += (before - this.current - this.step) / 8;
    this.idle = isBetter ? 0 : this.idle + 1;
    this.stalled++;
    const gain = isBetter ? Math.min(0.5 + (0.25 * (before - this.current)) / this.step, 1) : 0;
    kinds.reward(gain, core.work - began);
    branchings.reward(gain, core.work - began);
    if (isWandering && this.current === before && verdict === "unknown") return;
    const factor = 1 + Math.max(1 / Math.sqrt(++kind.uses + 1), 0.1);
    kind.share = verdict === "unknown" ? kind.share / factor : Math.min(kind.share * factor, 1);
  }

  private readonly valueAt = ({ signed, offset }: View): number =>
    (signed & 1 ? -this.point[signed >> 1] : this.point[signed >> 1]) + offset;

  private select({ select, share }: Kind, restrained: readonly NodeId[]): readonly NodeId[] {
    const { selection, core } = this;
    const { encoder } = core.lowered;
    selection.values = this.values;
    selection.excesses = this.structure.costs.terms.map(
      (term) => term.weight * (this.valueAt(term) - encoder.min(term)),
    );
    selection.fill(restrained, Math.ceil(share * restrained.length), select);
    core.network.charge(selection.work + 3 * selection.excesses.length + 1000);
    selection.work = 0;
    return selection.chosen;
  }

  /** Demands that a freed variable changes, and allows a cost that is as good; the longer the stall, a little worse. */
  private wander(freed: readonly NodeId[]): void {
    const { core, random, incumbent, values } = this;
    const variable = this.selection.pick(freed);
    const view = core.lowered.variables[variable];
    core.addClause(core.network.otherThan(view.signed, values[variable] - view.offset));
    const heat = core.parameters.heat * this.step * Math.min(this.stalled / FULL_STALL, 1);
    const slack = Math.floor(-heat * Math.log(1 - random.next()));
    core.addClause([atMost(this.cost, Math.max(this.current, incumbent.cost + slack))]);
  }

  /** Towards the solution; but where only their order is kept, quantities are taken as small as can be. */
  private setPhases(fixing: Fixing): void {
    const { core, point, structure } = this;
    core.setPhases((variable) => point[variable]);
    if (fixing === "values") return;
    for (const variable of structure.variables)
      if (structure.isQuantity[variable] === 1) core.activity.preferLow(core.lowered.variables[variable].signed);
  }

  /** Improves within the scope for as long as its conflicts last. "unknown" means that they ran out. */
  private *descend(): Outcomes<Verdict> {
    const { core, incumbent, cost } = this;
    const takeOver = this.branchings.choose();
    const end =
      core.database.conflicts +
      core.parameters.conflictsPerNeighbourhood * (1 + Math.sqrt(this.stalled / STALL_PER_DOUBLING));
    for (let stride = 1; yield* core.propagateRoot(); stride *= 2) {
      takeOver();
      const verdict = yield* core.solveWithin(end - core.database.conflicts);
      if (verdict !== "satisfied") return verdict;
      this.stand();
      if (this.current < incumbent.cost && incumbent.offer(this.values)) {
        this.known = incumbent.values;
        this.stalled = 0;
        yield this.values;
      }
      core.addClause([atMost(cost, this.current - stride)]);
    }
    return "unsatisfiable";
  }

  /** After "satisfied": takes the core's solution as the current one. */
  private stand(): void {
    const { core, point } = this;
    for (let variable = 0; variable < point.length; variable++) point[variable] = core.trail.lower[2 * variable];
    core.readSolution(this.values);
    core.network.charge(point.length);
    this.current = this.valueAt(this.cost);
  }
}
