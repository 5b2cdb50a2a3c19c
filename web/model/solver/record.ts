import { type Model, ModelError, type TraceStep, trace } from "unriddle";
import type { Recording } from "./messages.js";
import { queensIn } from "./queens.js";

const MOST_UNKNOWNS = 100;
/** Enough for the whole search of eight queens. */
const MOST_STEPS = 20_000;
const MOST_MILLISECONDS = 10_000;

/** The first steps of backtracking. With those in hand the page can go through them in either direction. */
export function record(model: Model): Recording {
  const search = trace(model);
  const { unknowns, notes } = search;
  if (unknowns.length > MOST_UNKNOWNS) {
    throw new ModelError(`this model has ${unknowns.length} unknowns; to step through it, keep to ${MOST_UNKNOWNS}`);
  }
  const queens = queensIn(search);
  const steps: TraceStep[] = [];
  const deadline = performance.now() + MOST_MILLISECONDS;
  for (const step of search) {
    if (steps.length === MOST_STEPS || performance.now() > deadline)
      return { unknowns, notes, queens, steps, isWhole: false };
    steps.push(step);
  }
  return { unknowns, notes, queens, steps, isWhole: true };
}
