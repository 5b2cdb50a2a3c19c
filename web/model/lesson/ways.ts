// The ways of searching that a lesson compares.
import type { Explanation, Visits } from "unriddle";

export interface Way {
  readonly name: string;
  readonly idea: string;
  /** Whether it makes reductions. */
  readonly isPlanned: boolean;
  /** Undefined while it is being measured. */
  readonly visits: Visits | undefined;
  /** With every reduction. Only given if some are switched off. */
  readonly usually: Visits | undefined;
}

/** `whole` has every reduction. `current` has those that are switched on, and is undefined until it has been measured. */
export function waysOf(whole: Explanation, current: Explanation | undefined, isAnyOff: boolean): Way[] {
  const baseline = (name: string, idea: string, visits: Visits): Way => ({
    name,
    idea,
    isPlanned: false,
    visits,
    usually: undefined,
  });
  const planned = (name: string, idea: string, visitsOf: (explanation: Explanation) => Visits | undefined): Way => ({
    name,
    idea,
    isPlanned: true,
    visits: current && (visitsOf(current) ?? { states: 0n, isExact: false }),
    usually: isAnyOff ? visitsOf(whole) : undefined,
  });
  const { exhaustive, backtrack } = whole.visits;
  const ways = [
    baseline("Plain enumeration", "Try every combination, and only then test it.", exhaustive),
    baseline("Backtracking", "Test each condition as soon as possible, and step back if it fails.", backtrack),
    planned("Planned loops", "Reason first, so that most values need never be tried.", ({ visits }) => visits.loops),
  ];
  // With no reduction of its own, a count goes through the planned loops.
  const counting = ({ counting, visits }: Explanation): Visits => counting ?? visits.loops;
  if (whole.counting || current?.counting)
    ways.push(planned("Only to count", "Find how many solutions there are, without coming to each.", counting));
  if (whole.optimizing)
    ways.push(planned("Only for the best", "Find the best solution alone.", ({ optimizing }) => optimizing));
  return ways;
}
