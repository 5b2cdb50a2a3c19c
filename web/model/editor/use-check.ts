import { useEffect, useRef } from "preact/hooks";
import type { Fault } from "../solver/messages.js";
import { useSolver } from "../solver/use-solver.js";

/** A pause in typing this long has the text checked. */
const PAUSE_MILLISECONDS = 350;
const NO_FAULTS: readonly Fault[] = [];

export interface Check {
  readonly text: string;
  readonly faults: readonly Fault[];
}

/** The latest finished check, which lags behind `text` while the user types. */
export function useCheck(text: string): Check | undefined {
  const [run, controls] = useSolver<"check">();
  const latest = useRef<Check | undefined>(undefined);
  useEffect(() => {
    const timer = setTimeout(
      () => controls.start({ question: "check", text }),
      latest.current ? PAUSE_MILLISECONDS : 0,
    );
    return () => clearTimeout(timer);
  }, [controls, text]);
  // If the check itself fails, the next question about the text will say why.
  if (run && !run.isRunning) latest.current = { text: run.text, faults: run.answer ?? NO_FAULTS };
  return latest.current;
}
