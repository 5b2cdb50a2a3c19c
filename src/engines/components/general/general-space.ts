import { type Domain, haveSameItems, intersect } from "../../../model/domain.js";
import type { NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Presolved } from "../../../presolve/presolve.js";
import { CONFLICT, OUT_OF_BUDGET } from "../../../propagation/network.js";
import type { Lowered } from "../../lowering/lower.js";
import type { Key } from "../key.js";
import { joinAll } from "../order.js";
import { scopesOf } from "../scopes.js";
import type { Part, Space, Verdict } from "../space.js";
import { Describer } from "./describer.js";
import { Filter } from "./filter.js";
import { Residue } from "./residue.js";
import { Splitter } from "./splitter.js";

/** A constraint on more variables than this makes no neighbours: no small separator goes through it. */
const WIDEST_SCOPE = 48;
const CONSTRAINTS_PER_PAUSE = 512;

interface Branch {
  readonly variable: NodeId;
  readonly range: Domain;
  /** The network's level and the residue's moment before it. */
  readonly level: number;
  readonly moment: number;
}

/** The space for any problem: the propagation network narrows the domains, and the problem's own nodes give the structure. */
export class GeneralSpace implements Space {
  readonly whole: Part;
  private readonly filter: Filter;
  private readonly residue: Residue;
  private readonly splitter: Splitter;
  private readonly describer: Describer;
  private readonly branches: Branch[] = [];
  private isBlocked: boolean;

  constructor(presolved: Presolved, lowered: Lowered) {
    const { problem, ranges } = presolved;
    this.whole = [...problem.nodes.keys()];
    this.filter = new Filter(lowered);
    this.residue = new Residue(presolved);
    this.splitter = new Splitter(this.residue);
    this.describer = new Describer(this.residue);
    this.isBlocked = lowered.network.isRefuted || problem.constraints.some(({ node }) => ranges.max[node] === 0);
  }

  get work(): number {
    return this.filter.work + this.residue.work + this.splitter.work + this.describer.work;
  }

  domainOf(variable: NodeId): Domain {
    return this.residue.domains[variable];
  }

  decide(variable: NodeId, min: number, max: number): void {
    const { filter, residue } = this;
    this.branches.push({ variable, range: [min, max], level: filter.network.trail.level, moment: residue.moment });
    this.isBlocked = !filter.confine(variable, min, max);
  }

  undo(): void {
    const { level, moment } = this.branches.pop() as Branch;
    this.filter.network.backtrack(level);
    this.residue.restore(moment);
  }

  propagate(part: Part, budget: number): Verdict {
    const { network } = this.filter;
    const state = this.isBlocked ? CONFLICT : network.propagate(network.work + budget);
    if (state === CONFLICT) return "impossible";
    if (state === OUT_OF_BUDGET) return "paused";
    const hasValues = this.adoptDomains(part);
    return this.residue.settle() && hasValues ? "possible" : "impossible";
  }

  split(part: Part): Part[] {
    return this.splitter.split(part);
  }

  describe(part: Part, key: Key): void {
    this.describer.describe(part, key);
  }

  *neighbours(): Steps<Set<NodeId>[]> {
    const { problem, domains } = this.residue;
    const scopes = yield* scopesOf(problem.nodes, this.residue, WIDEST_SCOPE);
    const neighbours = domains.map(() => new Set<NodeId>());
    for (const [index, { node }] of problem.constraints.entries()) {
      if (index % CONSTRAINTS_PER_PAUSE === CONSTRAINTS_PER_PAUSE - 1) yield;
      joinAll(scopes[node] ?? [], neighbours);
    }
    return neighbours;
  }

  /** Narrows a part's variables in the residue to what the filter has left. Returns false if one has no value. */
  private adoptDomains(part: Part): boolean {
    const { filter, residue } = this;
    const { domains } = residue;
    const branch = this.branches.at(-1);
    if (branch) filter.findChanges(branch.level);
    for (let index = 0; index < part.length && part[index] < domains.length; index++) {
      const variable = part[index];
      const isDecided = variable === branch?.variable;
      if (!isDecided && !filter.hasChanged(variable)) continue;
      const before = domains[variable];
      const after = filter.remaining(variable, isDecided ? intersect(before, branch.range) : before);
      if (after.length === 0) return false;
      if (!haveSameItems(before, after)) residue.narrow(variable, after);
    }
    return true;
  }
}
