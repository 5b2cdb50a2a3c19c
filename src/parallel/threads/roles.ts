// How each thread of a portfolio searches. The calling thread runs every strategy, so each of the others can specialise.
import type { StrategyName } from "../../engines/learning/parameters.js";
import type { Question } from "../../solve/start.js";

/** In the order in which threads are worth giving to them. Whenever a thread's strategies have no work, it searches the tree. */
const SPECIALTIES: readonly (readonly StrategyName[])[] = [
  ["neighbourhoods", "local"],
  ["tree", "linear", "cores", "probe"],
  ["neighbourhoods"],
  ["tree", "probe"],
  ["local"],
  ["linear"],
  ["cores"],
];

/**
 * The question as rival number `rival`, from 1, takes it. Every rival learns, with a seed of its own. Odd ones ignore the
 * model's search, and even ones take it as advice.
 */
export function roleOf(question: Question, rival: number): Question {
  const { problem, seed, goal } = question;
  const search = rival % 2 === 0 && problem.search ? { ...problem.search, isStrict: false } : undefined;
  const specialty = SPECIALTIES[(rival - 1) % SPECIALTIES.length];
  // Most strategies need a solution or an objective to work on.
  const strategies = goal === "optimize" ? specialty : undefined;
  return {
    ...question,
    problem: { ...problem, search },
    engine: "learning",
    seed: (seed % 2 ** 30) + rival,
    strategies,
  };
}
