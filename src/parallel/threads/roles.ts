// How each thread of a portfolio searches. The calling thread runs every strategy, so each of the others can specialise.
import type { Parameters } from "../../engines/learning/parameters.js";
import type { Question } from "../../solve/start.js";

/**
 * In the order in which threads are worth giving to them; the first takes on what the calling thread cedes. Whenever a
 * thread's strategies have no work, it searches the tree.
 */
const ROLES: readonly Partial<Parameters>[] = [
  { strategies: ["tree", "neighbourhoods", "local"], activityDecay: 0.97, conflictsPerActiveRun: 100 },
  { strategies: ["tree", "linear", "cores", "probe"], activityDecay: 0.85 },
  { strategies: ["neighbourhoods"], conflictsPerNeighbourhood: 60 },
  { strategies: ["tree", "probe"], conflictsPerActiveRun: 500, conflictsPerRephasing: 3000 },
  { strategies: ["local"] },
  { strategies: ["linear"] },
  { strategies: ["cores"] },
];

/** The question as rival number `rival`, from 1, takes it. Every rival learns, and takes the model's search as advice. */
export function roleOf(question: Question, rival: number): Question {
  const { problem, seed, goal } = question;
  const { strategies, ...figures } = ROLES[(rival - 1) % ROLES.length];
  return {
    ...question,
    problem: { ...problem, search: problem.search && { ...problem.search, isStrict: false } },
    engine: "learning",
    seed: (seed % 2 ** 30) + rival,
    // Most strategies need a solution or an objective to work on.
    tuning: goal === "optimize" ? { strategies, ceded: [], ...figures } : figures,
  };
}
