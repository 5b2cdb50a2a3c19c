import { type Model, ModelError, type TraceStep, trace } from "unriddle";
import type { Recording } from "./messages.js";

const MOST_UNKNOWNS = 100;
/** Enough for the whole search of eight queens. */
const MOST_STEPS = 20_000;
const MOST_MILLISECONDS = 3000;

/** The first steps of backtracking. With those in hand the page can go through them in either direction. */
export function record(model: Model): Recording {
  const search = trace(model);
  const { unknowns, notes } = search;
  if (unknowns.length > MOST_UNKNOWNS) {
    throw new ModelError(`this model has ${unknowns.length} unknowns; to step through it, keep to ${MOST_UNKNOWNS}`);
  }
  const steps: TraceStep[] = [];
  const deadline = performance.now() + MOST_MILLISECONDS;
  for (const step of search) {
    if (steps.length === MOST_STEPS || performance.now() > deadline) return { unknowns, notes, steps, isWhole: false };
    steps.push(step);
  }
  return { unknowns, notes, steps, isWhole: true };
}
