// Which strategies work on an incumbent, and how they share one thread.
import type { NodeId } from "../../../model/problem.js";
import type { Incumbent } from "../../incumbent.js";
import { Relaxation } from "../../linear/relaxation.js";
import type { Core } from "../core/core.js";
import type { StrategyName } from "../parameters.js";
import { Improve } from "./improve.js";
import { confer, type Outcomes, type Strategy } from "./strategy.js";

/** Making a strategy must cost next to nothing: it sets itself up in its first turn. */
const STRATEGIES: Readonly<Record<Exclude<StrategyName, "tree">, (core: Core, incumbent: Incumbent) => Strategy>> = {
  linear: (core, incumbent) => new Relaxation(core, incumbent),
};

const LEAST_TURN = 1_000_000;
/** A turn is about this share of the work so far, so that switching costs ever less. */
const TURN_SHARE = 1 / 32;
/** What a turn that gains something adds to a strategy's merit, and how much of its merit each turn leaves. */
const REWARD = 2;
const MERIT_DECAY = 0.8;

interface Member {
  readonly strategy: Strategy;
  /** Its work so far, each turn's divided by its weight then. The one with the least goes next. */
  usage: number;
  merit: number;
}

/**
 * Gives the strategies turns until the incumbent is closed. Those that have lately improved the solution or the bound get
 * more. All is decided by counted work, so a run is reproducible.
 */
export function* runPortfolio(
  core: Core,
  incumbent: Incumbent,
  variables: readonly NodeId[],
  names: readonly StrategyName[] = core.parameters.strategies,
): Outcomes {
  const began = core.totalWork;
  const tree = new Improve(core, incumbent, variables);
  const isAlone = core.lowered.problem.search?.isStrict || names.every((name) => name === "tree");
  if (isAlone || names.includes("tree")) yield* tree.turn(isAlone ? Infinity : core.parameters.headStart);
  if (incumbent.isClosed) return;
  const members = names.map(
    (name): Member => ({ strategy: name === "tree" ? tree : STRATEGIES[name](core, incumbent), usage: 0, merit: 0 }),
  );
  for (let clock = 0; yield* confer(core, incumbent); ) {
    const ready = members.filter(({ strategy }) => strategy.weight > 0);
    const member = ready.reduce<Member | undefined>(
      (least, one) => (least && least.usage <= one.usage ? least : one),
      undefined,
    );
    const { cost, bound } = incumbent;
    const before = core.totalWork;
    const weight = (member?.strategy.weight ?? 1) * (1 + (member?.merit ?? 0));
    yield* (member?.strategy ?? tree).turn(Math.max(LEAST_TURN, TURN_SHARE * (before - began)));
    if (!member) continue;
    // One that has had to wait is not owed the turns that it missed.
    clock = Math.max(clock, member.usage);
    member.usage = clock + (core.totalWork - before + 1) / weight;
    member.merit = MERIT_DECAY * member.merit + (incumbent.cost < cost || incumbent.bound > bound ? REWARD : 0);
  }
}
