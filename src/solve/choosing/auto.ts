// Which engines race for a problem, and how they share the work.

import { startLearning } from "../../engines/learning/learning.js";
import { wantsOpening } from "../../engines/learning/opening.js";
import { startLoops } from "../../engines/loops/loops.js";
import type { Goal, Search, SearchSettings } from "../../engines/search.js";
import { StagedSearch } from "../../engines/staged.js";
import { isSingleton, sizeOf } from "../../model/domain.js";
import { isGlobal, type Kind, type Problem, sizeOfProblem } from "../../model/problem.js";
import type { Presolved } from "../../presolve/presolve.js";
import { forecast, SOON, solutionRate } from "./forecast.js";
import { LEAST_WORK_PER_LEARNT_SOLUTION, Listing } from "./listing.js";
import { enterMeeting } from "./meeting.js";
import { type Entrant, Race } from "./race.js";

/** Loops lead on a problem this small, and do not enter for one larger than the second size. */
const SMALL = { variables: 40, nodes: 3000 };
const LARGE = { variables: 400, nodes: 10_000 };
const FEW_VARIABLES = 8;
const MOST_FORMULA_VARIABLES = 2;
const LEAST_FORMULA_SIZE = 1000;
const MOST_FORMULA_STEPS = 1e9;
const FORMULA_FAVOUR = 100;
const LINEAR_KINDS: readonly Kind[] = ["variable", "constant", "sum", "lessEqual", "equal"];
/** Over wide ranges, learning can only test these, and is far slower at that than a few loops are. */
const UNPROPAGATED_KINDS: readonly Kind[] = ["isSquare", "isPrime", "gcd", "divisorCount", "divisorSum"];
const UNPROPAGATED_FAVOUR = 10;

/** About what the second engine costs to set up, so that a quick answer from the first never waits for it. */
const LEARNING_HANDICAP = 4_000_000;
const LOOPS_HANDICAP = 15_000_000;
/** The first second of an optimisation is better spent on good answers than on a plan. */
const OPTIMIZING_LOOPS_HANDICAP = 80_000_000;
/** Choosing an order for the loops compares the variables in pairs. */
const LOOPS_HANDICAP_PER_PAIR = 1000;
/** Planning and compiling even the smallest loops costs this much, in which learning answers most small problems. */
const LEARNING_TRIAL = { least: 80_000, perNode: 1000 };
/** To finish the whole tree, a trial needs few assignments, or else so many variables that planning is slow. */
const MOST_ASSIGNMENTS_TRIED = 200_000;
const LEAST_VARIABLES_TRIED = 24;
/** The rate of solutions in less work than this says little about the rate later on. */
const LEAST_SAMPLE = 600_000;

/** A plan that takes this long to make is seldom a quick one to run. */
const SLOW_PLANNING = 10_000_000;
const NEVER = 1e12;
/** In an optimisation, the loops take over once their whole search promises to cost this many times what learning has had. */
const MOST_OUTLAY = 8;

/** How much more work the loops should get than learning does. */
function favourOfLoops(loops: Search, learning: Search, goal: Goal, isFew: boolean): number {
  if (loops.nodes === 0) return loops.work < SLOW_PLANNING ? 1 : 0.1;
  if (goal === "count" && solutionRate(loops) * LEAST_WORK_PER_LEARNT_SOLUTION > 1) return 1000;
  if (forecast(loops) < SOON && forecast(loops) < 40 * loops.work) return 10;
  if (goal === "count" && learning.nodes > 0 && learning.work > LEAST_SAMPLE) {
    // Both must go through the same solutions, so the one that finds them faster will finish first.
    if (solutionRate(loops) > 4 * solutionRate(learning)) return 10;
    if (solutionRate(learning) > 4 * solutionRate(loops)) return 0.1;
  }
  // Until the loops are near their end, learning's strategies give far better answers and bounds for the same work.
  // But a few loops that stop at the bound may end long before their share says so.
  if (goal === "optimize") return Math.min(Math.max(MOST_OUTLAY * (loops.share ?? 0), isFew ? 2 : 0.1), 10);
  // A first solution may come at any moment, but a count needs the whole tree.
  if (forecast(loops) > NEVER) return goal === "first" || goal === "list" ? 0.25 : 0.1;
  return 1;
}

function assignmentsOf({ variables }: Problem): number {
  return variables.reduce((product, { domain }) => product * sizeOf(domain), 1);
}

/** A long formula in one or two unknowns, such as a sum over divisors, is slow to propagate, and quick to try on all values. */
export function isLongFormula(problem: Problem): boolean {
  const { variables, nodes } = problem;
  if (variables.length > MOST_FORMULA_VARIABLES || sizeOfProblem(problem) < LEAST_FORMULA_SIZE || nodes.some(isGlobal))
    return false;
  return assignmentsOf(problem) * nodes.filter(({ kind }) => kind !== "constant").length < MOST_FORMULA_STEPS;
}

/** The work that learning gets before the loops are planned. */
function trialOfLearning(problem: Problem, goal: Goal, openCount: number): number {
  if (goal !== "first" && assignmentsOf(problem) > MOST_ASSIGNMENTS_TRIED && openCount < LEAST_VARIABLES_TRIED)
    return 0;
  return LEARNING_TRIAL.least + LEARNING_TRIAL.perNode * problem.nodes.length;
}

/** The engines that go through solutions one by one. A count brings its own `nested` loops. */
export function enterListers(presolved: Presolved, goal: Goal, settings: SearchSettings, nested?: Search): Entrant[] {
  const { problem } = presolved;
  const variables = problem.variables.filter((variable) => !isSingleton(variable.domain)).length;
  const isFew = variables <= FEW_VARIABLES && !problem.nodes.some(isGlobal);
  // To a few loops, a long table of constants costs nothing.
  const nodes = (isFew ? problem.nodes.filter(({ kind }) => kind !== "constant") : problem.nodes).length;
  const isWithin = (size: typeof SMALL): boolean => variables <= size.variables && nodes <= size.nodes;
  const learning = new StagedSearch("learning", startLearning(presolved, goal, settings));
  const isFormula = isLongFormula(problem);
  if (!(isWithin(LARGE) || isFormula) || problem.search?.isStrict)
    return [{ search: learning, handicap: 0, favour: () => 1 }];

  const loops = nested ?? new StagedSearch("loops", startLoops(problem, goal, settings.incumbent));
  // Only learning takes notice of a seed, and whoever gives one wants the first solution to vary.
  const doLoopsLead =
    (isFormula || (isWithin(SMALL) && !(goal === "optimize" && wantsOpening(problem)))) &&
    (settings.seed === 0 || goal !== "first");
  // The relaxation soon proves a linear problem, where the loops' share promises more than they keep.
  const isLinear = goal === "optimize" && problem.nodes.every(({ kind }) => LINEAR_KINDS.includes(kind));
  const boost = isFew && problem.nodes.some(({ kind }) => UNPROPAGATED_KINDS.includes(kind)) ? UNPROPAGATED_FAVOUR : 1;
  const favour = (): number => Math.min(boost * favourOfLoops(loops, learning, goal, isFew), isLinear ? 0.3 : Infinity);
  if (doLoopsLead) {
    // An optimisation compares two orders, and should be planned before learning is started in vain.
    const isPlanningTwice = (): boolean => goal === "optimize" && !isLinear && loops.nodes === 0;
    const trial = isFormula ? 0 : trialOfLearning(problem, goal, variables);
    return [
      {
        search: loops,
        handicap: 0,
        favour: () => (isFormula ? FORMULA_FAVOUR : (isPlanningTwice() ? 2 : 1) * favour()),
      },
      { search: learning, handicap: LEARNING_HANDICAP, trial, favour: () => 1 },
    ];
  }
  const handicap =
    (goal === "optimize" ? OPTIMIZING_LOOPS_HANDICAP : LOOPS_HANDICAP) +
    (goal === "count" ? 0 : LOOPS_HANDICAP_PER_PAIR * variables ** 2);
  return [
    { search: loops, handicap, favour },
    { search: learning, handicap: 0, favour: () => 1 },
  ];
}

export function startAuto(presolved: Presolved, goal: Goal, settings: SearchSettings): Search {
  const listers = enterListers(presolved, goal, settings);
  const entrants = [...listers, ...enterMeeting(presolved, goal, settings, listers)];
  if (entrants.length === 1) return entrants[0].search;
  return new Race(entrants, goal === "list" ? new Listing(presolved.problem.shown) : undefined);
}
