// Whether `explain` and `emit` go tightest first. No race decides it for them, so each way is tried.
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { listingNest, type Nest, TRIAL_WORK, workOf } from "../loops/nests.js";
import type { Reduction } from "../loops/plan.js";
import { Declined } from "../search.js";
import { WORK_PER_STEP } from "../staged.js";
import { type Cover, coverOf } from "./cover.js";
import { TightestSearch } from "./tightest.js";

/** Plain loops are easier to read, and stand if they take less work than this, or not clearly more. */
const LITTLE_WORK = 5_000_000;
const CLEARLY_LESS = 0.25;
/** A printed program goes one call deeper for each need. */
const MOST_NEEDS = 2000;

function* workOfCover(cover: Cover): Steps<number> {
  const search = yield* TightestSearch.of(cover);
  while (search.run(WORK_PER_STEP) !== "finished" && search.work < TRIAL_WORK) yield;
  return search.share > 0 ? search.work / search.share : Infinity;
}

/** How to come to every solution: by the `cover` if there is one, or else by the `nest`. With neither, there is none. */
export interface Way {
  readonly nest?: Nest | undefined;
  readonly cover?: Cover;
}

export function* listingWay(presolved: Presolved): Steps<Way> {
  const { nodes, shown } = presolved.written;
  const isShownPlainly = shown.every((id) => nodes[id].operands.length === 0);
  const cover = isShownPlainly && !presolved.without?.has("tightest") ? yield* coverOf(presolved) : undefined;
  if (!cover || cover.needs === 0 || cover.needs > MOST_NEEDS) return { nest: yield* listingNest(presolved) };
  try {
    const nest = yield* listingNest(presolved);
    const work = nest ? yield* workOf(nest) : 0;
    return work < LITTLE_WORK || !((yield* workOfCover(cover)) < CLEARLY_LESS * work) ? { nest } : { nest, cover };
  } catch (error) {
    if (error instanceof Declined) return { cover };
    throw error;
  }
}

export function describeCover({ options, needs, places }: Cover): Reduction[] {
  const texts = [
    `the conditions come to ${needs} needs, each met by exactly one of ${options.length} options, and each step takes the need with the fewest left`,
    ...(places > 0 ? ["a step that would close the circuit too soon is no option"] : []),
  ];
  return texts.map((text) => ({ rule: "tightest", text }));
}
