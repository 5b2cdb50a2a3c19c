// How meeting in the middle takes part in a race.
import { halvesOf, WORK_PER_ROW } from "../../engines/meeting/halves.js";
import { startMeeting } from "../../engines/meeting/meeting.js";
import type { Goal, SearchSettings } from "../../engines/search.js";
import { StagedSearch } from "../../engines/staged.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Entrant } from "./race.js";

const HANDICAP = 4_000_000;
/** The most work that it is favoured for, and that it enters for. */
const FEASIBLE = 3e9;
const THINKABLE = 1e13;
/** The longest that a listing is held back while the table is filled. */
const MOST_LEAD_TIME = 1e8;

/** It joins the loops, where those are among the `listers`, and an equation separates. */
export function enterMeeting(
  presolved: Presolved,
  goal: Goal,
  settings: SearchSettings,
  listers: readonly Entrant[],
): Entrant[] {
  const loops = listers.filter(({ search }) => search.engine === "loops");
  const halves = loops.length > 0 ? halvesOf(presolved, goal === "first") : undefined;
  if (!halves || halves.estimatedWork > THINKABLE) return [];
  const search = new StagedSearch("meeting", startMeeting(presolved.problem, halves, goal, settings.incumbent));
  const favour = (): number => {
    const work = search.share ? search.work / search.share : halves.estimatedWork;
    // The estimate knows nothing of the conditions within a half, so only its own forecast can count against it.
    // Of the listers, only the loops know how far they are.
    const isBeaten = !!search.share && loops.some(({ search: { share = 0, work: done } }) => 4 * done < share * work);
    return isBeaten ? 0.25 : (work < FEASIBLE ? 4 : 0.5) * Math.max(...listers.map((lister) => lister.favour()));
  };
  const leadTime = Math.min(2 * WORK_PER_ROW * halves.tabled.size, MOST_LEAD_TIME);
  return [{ search, handicap: HANDICAP, leadTime, favour }];
}
