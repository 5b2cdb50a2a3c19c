import type { Progress } from "unriddle";

/** Before this, an estimate of the time left would be mostly noise. */
const LEAST_SECONDS = 1;
const LEAST_SHARE = 0.005;

export interface Advance extends Progress {
  readonly secondsLeft?: number;
}

/**
 * The latest progress, with no figure below an earlier one. A search that changes its method starts its own figures
 * again; until its share has caught up, that says nothing of the time left.
 */
export function advanced(before: Progress | undefined, latest: Progress): Advance {
  const { seconds, share = 0 } = latest;
  const most = Math.max(share, before?.share ?? 0);
  const isTelling = share === most && share >= LEAST_SHARE && share < 1 && seconds >= LEAST_SECONDS;
  return {
    ...latest,
    nodes: Math.max(latest.nodes, before?.nodes ?? 0),
    solutions: before && before.solutions > latest.solutions ? before.solutions : latest.solutions,
    share: most > 0 ? most : undefined,
    secondsLeft: isTelling ? (seconds * (1 - share)) / share : undefined,
  };
}
