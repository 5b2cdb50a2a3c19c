import { useEffect, useRef } from "preact/hooks";
import type { Input } from "../input.js";
import type { Fault } from "../solver/messages.js";
import { useSolver } from "../solver/use-solver.js";

/** A pause in typing this long has the text checked. */
const PAUSE_MILLISECONDS = 350;
const NO_FAULTS: readonly Fault[] = [];

export interface Check {
  readonly input: Input;
  readonly faults: readonly Fault[];
}

/** The latest finished check, which lags behind `input` while the user types. */
export function useCheck(input: Input): Check | undefined {
  const [run, controls] = useSolver<"check">();
  const latest = useRef<Check | undefined>(undefined);
  useEffect(() => {
    const timer = setTimeout(
      () => controls.start({ question: "check", input }),
      latest.current ? PAUSE_MILLISECONDS : 0,
    );
    return () => clearTimeout(timer);
  }, [controls, input]);
  // If the check itself fails, the next question about the text will say why.
  if (run && !run.isRunning) latest.current = { input: run.input, faults: run.answer ?? NO_FAULTS };
  return latest.current;
}
