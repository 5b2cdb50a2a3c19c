// Order: loop first over the variables that determine or prune the most.
import type { NodeId } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import type { Estimates } from "./estimates.js";
import { PartialOrder } from "./partial-order.js";

/** A wider search for an order pays when the first one found would take longer than that search does. */
const COST_WORTH_SEARCHING = 500_000;
const MOST_VARIABLES_SEARCHED = 50;
const CLEARLY_BETTER = 0.75;
const MOST_PLACES_MOVED = 2;
const BEAM_WIDTH = 8;
const CHOICES_TRIED = 5;

/** Which variables to order. Every one of `leading` comes before any loop over one of `trailing`. */
interface Phases {
  readonly leading: readonly NodeId[];
  readonly trailing: readonly NodeId[];
  /** Whether a trailing variable must wait even if leading ones seem to determine it. */
  readonly isStrict: boolean;
  /** The variable to loop over before all others. */
  readonly outermost?: NodeId;
}

function beginning(estimates: Estimates, { outermost }: Phases): PartialOrder {
  const partial = new PartialOrder(estimates);
  if (outermost !== undefined) partial.loopOver(outermost, () => true);
  return partial;
}

/** A beam search, one loop at a time. Ties go to the variable that was declared first. */
function* search(estimates: Estimates, phases: Phases, beamWidth: number, choices: number): Steps<PartialOrder> {
  const isLeading = new Set(phases.leading);
  let best: PartialOrder | undefined;
  for (let beam = [beginning(estimates, phases)], depth = 1; beam.length > 0; depth++) {
    if (beamWidth > 1 || depth % 4 === 0) yield;
    const extended = new Map<string, PartialOrder>();
    for (const partial of beam) {
      const isOpen = (variable: NodeId): boolean => partial.isPlaced[variable] === 0;
      const isFirstPhase = phases.leading.some(isOpen);
      const open = (isFirstPhase ? phases.leading : phases.trailing).filter(isOpen);
      if (open.length === 0 && !(best && best.cost <= partial.cost)) best = partial;
      const scored = open.map((variable) => ({ variable, score: Math.round(1000 * partial.scoreOf(variable)) }));
      for (const { variable } of scored.sort((left, right) => left.score - right.score).slice(0, choices)) {
        const next = choices === 1 ? partial : new PartialOrder(estimates, partial);
        next.loopOver(variable, (follower) => !(phases.isStrict && isFirstPhase) || isLeading.has(follower));
        const key = choices === 1 ? "" : next.isPlaced.join("");
        if (!((extended.get(key)?.cost ?? Number.NaN) <= next.cost)) extended.set(key, next);
      }
    }
    const ranked = [...extended.values()].map((partial) => ({ partial, rank: partial.rank }));
    beam = ranked
      .sort((left, right) => left.rank - right.rank)
      .slice(0, beamWidth)
      .map(({ partial }) => partial);
  }
  return best as PartialOrder;
}

/** The loops in the order of declaration, but for the variables that follow from others. */
function declaredOrder(estimates: Estimates, phases: Phases): PartialOrder {
  const partial = beginning(estimates, phases);
  const isLeading = new Set(phases.leading);
  for (const variable of [...phases.leading, ...phases.trailing]) {
    const mayFollow = (follower: NodeId): boolean =>
      !(phases.isStrict && isLeading.has(variable)) || isLeading.has(follower);
    if (partial.isPlaced[variable] === 0) partial.loopOver(variable, mayFollow);
  }
  return partial;
}

/** The estimates are rough, so the user's own order stands unless another looks clearly better. */
function* cheapestOrder(estimates: Estimates, phases: Phases): Steps<PartialOrder> {
  const better = (held: PartialOrder, rival: PartialOrder): PartialOrder =>
    rival.cost < CLEARLY_BETTER * held.cost ? rival : held;
  const quick = better(declaredOrder(estimates, phases), yield* search(estimates, phases, 1, 1));
  // Where nothing is computed from anything else, the greedy choice has nothing to look ahead to.
  const canGain = estimates.filters.some(
    (filter) => filter.gives?.length || (filter.scope.length > 1 && !filter.isSkipping),
  );
  if (!canGain || quick.cost < COST_WORTH_SEARCHING || quick.order.length > MOST_VARIABLES_SEARCHED) return quick;
  return better(quick, yield* search(estimates, phases, BEAM_WIDTH, CHOICES_TRIED));
}

/**
 * With an objective's own variable outermost, the first solution is the best, and no time goes on worse ones. That is
 * chosen unless it makes the whole nest look dearer, as it does where other variables determine or bound the objective.
 */
export function* chooseOrder(estimates: Estimates, phases: Phases, objective?: NodeId): Steps<PartialOrder> {
  const free = yield* cheapestOrder(estimates, phases);
  if (objective === undefined || !free.order.slice(1, MOST_PLACES_MOVED + 1).includes(objective)) return free;
  const led = yield* cheapestOrder(estimates, { ...phases, outermost: objective });
  return CLEARLY_BETTER * led.cost <= free.cost ? led : free;
}
