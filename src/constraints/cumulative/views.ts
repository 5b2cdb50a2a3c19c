// What the encodings of the scheduling globals share.
import { postMaximum } from "../../encoding/arithmetic.js";
import type { Encoder } from "../../encoding/encoder.js";
import { difference, postEqual } from "../../encoding/linear.js";
import { constantView, shifted, TRUE, times, type View } from "../../propagation/literals.js";
import type { Resource } from "../definition.js";
import type { Task } from "./filter.js";

export const ONE: View = constantView(1);

/** The tasks that may take part. */
export function tasksOf({ starts, durations, demands, present }: Resource<View>, encoder: Encoder): Task[] {
  return starts
    .map((start, task) => ({
      start,
      duration: durations[task],
      demand: demands?.[task] ?? ONE,
      present: present?.[task] ?? ONE,
    }))
    .filter((task) => encoder.max(task.duration) > 0 && encoder.max(task.present) > 0);
}

/** The earliest start and the latest end. */
export function horizonOf(tasks: readonly Task[], encoder: Encoder): [dawn: number, dusk: number] {
  const dawn = tasks.reduce((time, { start }) => Math.min(time, encoder.min(start)), Infinity);
  return [
    dawn,
    tasks.reduce((time, task) => Math.max(time, encoder.max(task.start) + encoder.max(task.duration)), dawn),
  ];
}

export function sumOf(start: View, length: View, encoder: Encoder): View {
  if (encoder.span(length) === 1) return shifted(start, encoder.min(length));
  const end = encoder.newView(encoder.min(start) + encoder.min(length), encoder.max(start) + encoder.max(length));
  postEqual([times(1, length), ...difference(start, end)], 0, TRUE, encoder);
  return end;
}

export function greatestOf(views: readonly View[], encoder: Encoder): View {
  const greatest = encoder.newView(
    views.reduce((bound, view) => Math.max(bound, encoder.min(view)), -Infinity),
    views.reduce((bound, view) => Math.max(bound, encoder.max(view)), -Infinity),
  );
  postMaximum(greatest, views, encoder);
  return greatest;
}
