import { useLayoutEffect, useState } from "preact/hooks";
import type { Puzzle } from "unriddle/squares";
import type { FirstTwo } from "./jobs.js";
import { useSolver } from "./use-solver.js";

/** Finds out, in the background, whether the puzzle has one solution. Gives nothing until it knows, or without a puzzle. */
export function useFirstTwo(puzzle: Puzzle | undefined): FirstTwo | undefined {
  const solver = useSolver();
  const [found, setFound] = useState<{ readonly puzzle: Puzzle; readonly answer: FirstTwo }>();
  useLayoutEffect(() => {
    if (puzzle && puzzle !== found?.puzzle) solver.run("firstTwo", puzzle, (answer) => setFound({ puzzle, answer }));
    else solver.stop();
  }, [puzzle]);
  return found?.puzzle === puzzle ? found?.answer : undefined;
}
