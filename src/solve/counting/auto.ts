// Which engines race for a count, beside those that go through the solutions, and how they share the work.

import { type ComponentSearch, startComponents } from "../../engines/components/components.js";
import type { Search, SearchSettings } from "../../engines/search.js";
import { StagedSearch } from "../../engines/staged.js";
import { SymmetryFinder } from "../../engines/symmetry/cases.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import { isLongFormula } from "../choosing/auto.js";
import { forecast, SOON, solutionRate } from "../choosing/forecast.js";
import { LEAST_WORK_PER_LEARNT_SOLUTION } from "../choosing/listing.js";
import { enterMeeting } from "../choosing/meeting.js";
import { type Entrant, Race } from "../choosing/race.js";
import { enterCountingListers, nestedCount } from "./loops.js";
import { enterRemembering, enterReshaped } from "./remembering.js";

export interface CountingSettings extends SearchSettings {
  /** While plain loops are heading for less work than this, nothing else is tried, not even symmetry. */
  readonly leeway?: number | undefined;
}

/**
 * Loops that are heading for this much work are left alone: the other engines' cold code would take about as long to start.
 * An early forecast is often several times too high, since the first values leave the inner loops most room.
 */
const BRIEF = 80_000_000;
const WAITING = 1e-6;
const COMPONENTS_HANDICAP = 1_000_000;
/** The work in which components must show what they can do. */
const COMPONENTS_TRIAL = 6_000_000;
const LOOKUPS_ON_TRUST = 150;
/** For components that have a plan by which they end before any lister does. */
const PLANNED_FAVOUR = 40;

/** How much work components should get for each unit of the most favoured of the listers. */
function favourOfComponents(
  components: ComponentSearch | undefined,
  listers: readonly Search[],
  depth: number,
): number {
  // A lister has to go through the solutions, and so through at least as many as any one part has.
  const listerRate = Math.max(...listers.map(solutionRate));
  const rate = components ? Number(components.greatestCount) / (components.work + 1) : 0;
  if (rate > 2 * listerRate && rate * LEAST_WORK_PER_LEARNT_SOLUTION > 1) return 10;
  if (listers.some((lister) => forecast(lister) < SOON)) return 0.02;
  if (!components) return 0.2;
  // Where the cache answers, the rate may yet grow exponentially.
  const { hits, lookups, work } = components;
  // The cache cannot answer before the first descent has ended.
  if (work >= COMPONENTS_TRIAL && lookups > 2 * depth) return hits > 0.3 * lookups ? 0.5 : 0.01;
  return lookups < LOOKUPS_ON_TRUST + depth || hits > 0.03 * lookups ? 0.2 : 0.01;
}

function enterComponents(presolved: Presolved, listers: readonly Entrant[], remembering: Entrant): Entrant {
  let components: ComponentSearch | undefined;
  function* start(): Steps<Search> {
    components = yield* startComponents(presolved);
    return components;
  }
  const searches = listers.map((lister) => lister.search);
  return {
    search: new StagedSearch("components", start()),
    handicap: COMPONENTS_HANDICAP,
    favour(): number {
      const leading = Math.max(...listers.map((lister) => lister.favour()));
      const isPlanned = components && components.workLeft < Math.min(...searches.map(forecast));
      const { length } = presolved.problem.variables;
      const own = leading * (isPlanned ? PLANNED_FAVOUR : favourOfComponents(components, searches, length));
      if (!remembering.isLeading?.()) return own;
      // A sweep with small tables is the quicker of the two, but may yet fail where the problem falls apart, as a tree does.
      const rival = remembering.favour();
      const least = rival * ((components?.work ?? 0) < COMPONENTS_TRIAL ? 0.3 : 0.1);
      return Math.max(rival > 3 * leading ? Math.min(own, 0.4 * rival) : own, least);
    },
  };
}

export function* startAutoCount(presolved: Presolved, settings: CountingSettings): Steps<Search> {
  const { leeway = 0 } = settings;
  const finder = new SymmetryFinder(presolved);
  const nested = nestedCount(finder, leeway);
  const listers = yield* enterCountingListers(finder, nested, settings);
  if (isLongFormula(presolved.problem)) return new Race(listers);
  const meeting = enterMeeting(presolved, "count", settings, listers);
  const remembering = enterRemembering(finder, listers);
  const components = enterComponents(presolved, listers, remembering);
  const entrants = [...listers, ...meeting, components, remembering, enterReshaped(presolved, listers)];
  const waiting = (entrant: Entrant): Entrant => ({
    ...entrant,
    favour(): number {
      if (nested.plainForecast < Math.max(leeway, BRIEF)) return WAITING;
      return entrant === remembering && remembering.search.isBrief ? 1 / WAITING : entrant.favour();
    },
  });
  return new Race(entrants.map((entrant) => (entrant.search === nested ? entrant : waiting(entrant))));
}
