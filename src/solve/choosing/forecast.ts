// How a race tells which of its searches is doing best.
import type { Search } from "../../engines/search.js";

/** A search that is heading for less work than this will soon end. */
export const SOON = 100_000_000;

/** The whole work that a search is heading for, going by the share that it has done. */
export function forecast({ work, share }: Search): number {
  return share ? work / share : Infinity;
}

export function solutionRate({ count, work }: Search): number {
  return Number(count) / (work + 1);
}
