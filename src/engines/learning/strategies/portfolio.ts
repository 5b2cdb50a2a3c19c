// Which strategies work on an incumbent, and how they share one thread.
import type { NodeId } from "../../../model/problem.js";
import type { Incumbent } from "../../incumbent.js";
import { Relaxation } from "../../linear/relaxation.js";
import { LocalSearch } from "../../local/local-search.js";
import type { Core } from "../core/core.js";
import { Neighbourhoods } from "../neighbourhoods/neighbourhoods.js";
import type { StrategyName } from "../parameters.js";
import { CheapestFirst } from "./cheapest-first.js";
import { Cores } from "./cores.js";
import { FirstFit } from "./first-fit.js";
import { Improve } from "./improve.js";
import { Probe } from "./probe.js";
import { complete, confer, type Outcomes, type Strategy } from "./strategy.js";

/** Making a strategy must cost next to nothing: it sets itself up in its first turn. */
const STRATEGIES: Readonly<Record<Exclude<StrategyName, "tree">, (core: Core, incumbent: Incumbent) => Strategy>> = {
  firstFit: (core, incumbent) => new FirstFit(core, incumbent),
  cheapest: (core, incumbent) => new CheapestFirst(core, incumbent),
  neighbourhoods: (core, incumbent) => new Neighbourhoods(core, incumbent),
  cores: (core, incumbent) => new Cores(core, incumbent),
  probe: (core, incumbent) => new Probe(core, incumbent),
  linear: (core, incumbent) => new Relaxation(core, incumbent),
  local: (core, incumbent) => new LocalSearch(core.lowered.presolved, incumbent, core.parameters.seed, core.network),
};

/** These have one turn each, before the tree search begins. */
const OPENERS: readonly StrategyName[] = ["firstFit", "cheapest"];

/** Good answers come first and proofs later: these wait for about as many turns, and set-ups, of each of the others. */
const DELAYS: Partial<Record<StrategyName, number>> = { tree: 2, linear: 1, cores: 6, probe: 4 };

/** A model that says how to search it was written for a tree search, whose head start is then this many times as long. */
const ADVISED_LEAD = 12;

/** This is also about what another strategy would spend on its own copy of the problem. */
const DESCENT_WORK_PER_VARIABLE = 200;
/** A turn is about this share of the work so far, so that switching costs ever less. */
const TURN_SHARE = 1 / 32;
/** Charged for each turn, so that a search still reaches its pauses and limits if a strategy finds nothing to do. */
const WORK_PER_TURN = 50;
/** What a turn that gains something adds to a strategy's merit, and how much of its merit each turn leaves. */
const REWARD = 2;
const MERIT_DECAY = 0.8;
/** What a strategy keeps of its claim where another thread runs it too. */
const CEDED_CLAIM = 0.25;

interface Member {
  readonly name: StrategyName;
  readonly strategy: Strategy;
  /** Its work so far, each turn's divided by its claim then. The one with the least goes next. */
  usage: number;
  merit: number;
}

function descentOf({ trail }: Core): number {
  return DESCENT_WORK_PER_VARIABLE * (trail.signedCount >> 1);
}

/**
 * Gives the strategies turns until the incumbent is closed. Those that have lately improved the solution or the bound get
 * more. All is decided by counted work, so a run is reproducible. A local search that has `begun` goes on where it stood.
 */
export function* runPortfolio(
  core: Core,
  incumbent: Incumbent,
  variables: readonly NodeId[],
  names: readonly StrategyName[] = core.parameters.strategies,
  begun?: LocalSearch,
): Outcomes {
  const { headStart, leastTurn, ceded } = core.parameters;
  const lead = core.lowered.problem.search ? ADVISED_LEAD * headStart : headStart;
  const began = core.totalWork;
  const tree = new Improve(core, incumbent, variables);
  if (begun) begun.meter = core.network;
  const make = (name: StrategyName): Strategy => {
    if (name === "tree") return tree;
    return name === "local" && begun ? begun : STRATEGIES[name](core, incumbent);
  };
  const isAlone = core.lowered.problem.search?.isStrict || names.every((name) => name === "tree");
  // A hint, an earlier objective or another thread may have left a solution to start from.
  if (incumbent.values && !incumbent.isClosed) yield* complete(core, incumbent.values, () => core.keepAsPhases());
  for (const name of isAlone ? [] : names.filter((each) => OPENERS.includes(each))) {
    const opener = make(name);
    incumbent.strategy = name;
    if (opener.weight > 0) yield* opener.turn(0);
  }
  incumbent.strategy = "tree";
  // Where any solution will do, the tree search may first fix every variable a few times over.
  if (isAlone || names.includes("tree"))
    yield* tree.turn(isAlone ? Infinity : lead + (incumbent.isOptimizing ? 0 : descentOf(core)));
  if (incumbent.isClosed) return;

  const members = names
    .filter((name) => !OPENERS.includes(name))
    .map(
      (name): Member => ({
        name,
        strategy: make(name),
        usage: (DELAYS[name] ?? 0) * (leastTurn + descentOf(core)),
        merit: 0,
      }),
    );
  let followed = incumbent.values;
  for (let clock = 0; ; ) {
    // The tree search looks near the best solution, whoever found it. It must see it before it is told to beat it.
    if (incumbent.values && incumbent.values !== followed && !incumbent.isClosed)
      yield* complete(core, incumbent.values, () => core.keepAsPhases());
    followed = incumbent.values;
    incumbent.strategy = "propagation";
    if (!(yield* confer(core, incumbent))) return;
    const member = nextOf(members) ?? { name: "tree", strategy: tree, usage: 0, merit: 0 };
    incumbent.strategy = member.name;
    const { cost, bound } = incumbent;
    const before = core.totalWork;
    core.network.charge(WORK_PER_TURN);
    const share = Math.min(claimOf(member), 1);
    yield* member.strategy.turn(Math.max(leastTurn, share * TURN_SHARE * (before - began)));
    // A better solution always counts; a better bound, by the share of the gap that it closes.
    const closed = incumbent.bound > bound && bound > -Infinity ? (incumbent.bound - bound) / (cost - bound) : 0;
    member.merit = MERIT_DECAY * member.merit + REWARD * (incumbent.cost < cost ? 1 : Math.min(8 * closed, 1) || 0);
    // One that has had to wait is not owed the turns that it missed.
    clock = Math.max(clock, member.usage);
    const kept = core.exchange?.isConnected && ceded.includes(member.name) ? CEDED_CLAIM : 1;
    member.usage = clock + (core.totalWork - before + leastTurn / 10) / (kept * (claimOf(member) || 1));
  }
}

function claimOf({ strategy, merit }: Member): number {
  return strategy.weight * (1 + merit);
}

function nextOf(members: readonly Member[]): Member | undefined {
  let next: Member | undefined;
  for (const member of members)
    if (member.strategy.weight > 0 && member.usage < (next?.usage ?? Infinity)) next = member;
  return next;
}
