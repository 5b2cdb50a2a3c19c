// Drives one constraint on a network of its own, with no presolve and no learning, through seeded random dives.
import { loadGlobals } from "../../src/constraints/catalogue.js";
import { Encoder } from "../../src/encoding/encoder.js";
import type { Thresholds } from "../../src/encoding/thresholds.js";
import { postGlobal } from "../../src/engines/lowering/globals.js";
import { Random } from "../../src/model/numbers/random.js";
import { finish } from "../../src/model/steps.js";
import { constantView, isSet, type Literal, not, type View } from "../../src/propagation/literals.js";
import { FIXED_POINT, Network } from "../../src/propagation/network.js";
import type { Propagator } from "../../src/propagation/propagator.js";
import { applying, type Statement } from "../../src/propagation/statement.js";
import { valueOfStatement } from "./authors.js";
import { checkReasons } from "./checking.js";

loadGlobals();

/** The values left to each variable. */
export type Domains = number[][];

export interface State {
  readonly domains: Domains;
  /** The solutions within the domains, and those within their bounds. */
  readonly solutions: number[][];
  readonly withinBounds: number[][];
}

export interface Row {
  /** The range of each variable. Their product should stay within some thousands. */
  readonly ranges: readonly (readonly [min: number, max: number])[];
  /** Posts the constraint, and returns what it states. */
  post(views: View[], encoder: Encoder, random: Random): Statement;
  /** What must be true of every fixed point, as its doc says. */
  readonly strength: (state: State) => boolean;
  /** Whether its variables get a flag for each value, so that dives can make holes. */
  readonly hasFlags?: boolean;
  /** Whether it may rest after fruitless calls, so that what it prunes depends on its past. */
  readonly isAdaptive?: boolean;
  readonly thresholds?: Thresholds;
}

/** Every value is in a solution. */
export const domainConsistent = ({ domains, solutions }: State) =>
  domains.every((values, index) => values.every((value) => solutions.some((solution) => solution[index] === value)));

/** Every bound is in a solution within the other bounds. */
export const boundsConsistent = ({ domains, withinBounds }: State) =>
  domains.every((values, index) =>
    [values[0], values.at(-1)].every((value) => withinBounds.some((solution) => solution[index] === value)),
  );

/** A strength that only holds once at most one variable is open. */
export const atTheLast = (strength: Row["strength"]) => (state: State) =>
  state.domains.filter((values) => values.length > 1).length > 1 || strength(state);

/** Posts a global by its encoding. A number among its operands is a constant. */
export function global(encoder: Encoder, operation, ...operands: (View | number | (View | number)[])[]): Statement {
  const views = operands.flat().map((operand) => (typeof operand === "number" ? constantView(operand) : operand));
  finish(postGlobal({ ...operation, operands: [...views.keys()] }, views, encoder));
  return applying(operation, views);
}

export function propagators(encoder: Encoder, ...added: Propagator[]): Statement {
  for (const propagator of added) encoder.network.addPropagator(propagator);
  return applying(
    { kind: "and" },
    added.map((propagator) => propagator.statement()),
  );
}

class Bench {
  readonly network: Network;
  readonly views: View[];
  readonly statement: Statement;
  private readonly encoder: Encoder;

  constructor(row: Row, seed: number) {
    this.network = new Network(seed % 2 === 0 ? Int32Array : Float64Array);
    this.encoder = new Encoder(this.network, row.thresholds);
    this.views = row.ranges.map(([min, max]) => this.encoder.newView(min, max));
    if (row.hasFlags) for (const view of this.views) this.encoder.addFlags(view);
    this.statement = row.post(this.views, this.encoder, new Random(seed));
    finish(this.encoder.finish());
    this.network.commit();
  }

  get domains(): Domains {
    const { encoder } = this;
    return this.views.map((view) =>
      Array.from({ length: encoder.span(view) }, (_, step) => encoder.min(view) + step).filter((value) =>
        encoder.allows(view, value),
      ),
    );
  }

  /** Says whether it reached a fixed point. */
  propagate(literal?: Literal): boolean {
    const { network } = this;
    if (network.isRefuted || (literal && network.trail.fails(literal))) return false;
    if (literal && !network.trail.holds(literal)) network.trail.decide(literal.signed, literal.bound);
    return network.propagate(Infinity) === FIXED_POINT;
  }

  /** Whether the helper variables can be fixed too. */
  canComplete(): boolean {
    const { trail } = this.network;
    const { level } = trail;
    let signed = 0;
    while (signed < trail.signedCount && trail.isFixed(signed)) signed += 2;
    if (signed === trail.signedCount) return true;
    const above = { signed, bound: trail.lower[signed] + 1 };
    return [above, not(above)].some((literal) => {
      const isComplete = this.propagate(literal) && this.canComplete();
      this.network.backtrack(level);
      return isComplete;
    });
  }
}

function allAssignments(ranges: Row["ranges"]): number[][] {
  return ranges.reduce<number[][]>(
    (rows, [min, max]) =>
      rows.flatMap((row) => Array.from({ length: max - min + 1 }, (_, step) => [...row, min + step])),
    [[]],
  );
}

/** Throws unless the constraint is sound, checks when all is fixed, is the same after backtracking, and is as strong as said. */
export function drive(row: Row, seeds = 6, dives = 12) {
  const tally = { reasons: 0, clauses: 0, leaves: 0, conflicts: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const bench = new Bench(row, seed);
    const { network, views, statement } = bench;
    const random = new Random(seed + 1000);
    const positions = new Map(views.map((view, index) => [view.signed, index]));
    const all = allAssignments(row.ranges).filter((values) => {
      const at = (signed: number) =>
        (signed & 1 ? -1 : 1) * (values[positions.get(signed & ~1)] ?? network.trail.lower[signed & ~1]) + 0;
      return valueOfStatement(statement, at) === 1;
    });
    checkReasons(network, tally);

    const path: { literal: Literal; allows: (values: number[]) => boolean }[] = [];
    const fail = (fault: string) => {
      const decisions = path.map(({ literal }) => literal);
      throw new Error(`${fault}: ${JSON.stringify({ seed, decisions, domains: bench.domains })}`);
    };
    const inspect = (isAlive: boolean) => {
      const solutions = all.filter((values) => path.every(({ allows }) => allows(values)));
      const { domains } = bench;
      if (solutions.some((values) => !isAlive || values.some((value, index) => !domains[index].includes(value))))
        fail("it is unsound");
      if (!row.isAdaptive) {
        const fresh = new Bench(row, seed);
        const isFreshAlive = fresh.propagate() && path.every(({ literal }) => fresh.propagate(literal));
        if (isFreshAlive !== isAlive || (isAlive && String(fresh.domains.join(";")) !== domains.join(";")))
          fail("it is not the same after backtracking");
      }
      if (!isAlive) return false;
      const isLeaf = domains.every((values) => values.length === 1);
      if (isLeaf && solutions.length === 0) fail("it accepts an assignment that breaks it");
      if (isLeaf && !bench.canComplete()) fail("it is unsound, once its helpers are fixed");
      const withinBounds = all.filter((values) =>
        values.every((value, index) => value >= domains[index][0] && value <= domains[index].at(-1)),
      );
      if (!row.strength({ domains, solutions, withinBounds })) fail("it is weaker than it says");
      tally.leaves += Number(isLeaf);
      return !isLeaf;
    };

    if (!inspect(bench.propagate())) continue;
    for (let dive = 0; dive < dives; dive++) {
      for (let isOpen = true; isOpen; ) {
        const { domains } = bench;
        const open = [...domains.keys()].filter((index) => domains[index].length > 1);
        const index = open[random.below(open.length)];
        const value = domains[index][1 + random.below(domains[index].length - 1)];
        const { signed } = views[index];
        const isByFlag = network.equalities.hasFlags(signed) && random.below(2) === 0;
        const literal = isByFlag ? isSet(network.equalities.flagOf(signed, value)) : { signed, bound: value };
        const isTaken = random.below(2) === 0;
        const allows = (values: number[]) => (isByFlag ? values[index] === value : values[index] >= value) === isTaken;
        path.push({ literal: isTaken ? literal : not(literal), allows });
        const isAlive = bench.propagate(path.at(-1).literal);
        tally.conflicts += Number(!isAlive);
        isOpen = inspect(isAlive);
      }
      path.length = random.below(path.length);
      network.backtrack(path.length);
      inspect(bench.propagate());
    }
  }
  return tally;
}
