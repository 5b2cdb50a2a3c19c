// The geometry of a Gantt chart.
import type { SectionOf } from "./shapes.js";

export type Schedule = SectionOf<"schedule">;
export type Task = Schedule["tasks"][number];

/** For each task, earliest first, the first row that is free when it starts. */
export function rowsFor(tasks: readonly Task[]): number[] {
  const freeFrom: number[] = [];
  return tasks.map(({ start, end }) => {
    const free = freeFrom.findIndex((time) => time <= start);
    const row = free < 0 ? freeFrom.length : free;
    freeFrom[row] = end;
    return row;
  });
}

/** How much of the resource is in use, from each time at which that changes. */
export function loadOf(tasks: readonly Task[]): (readonly [time: number, load: number])[] {
  const changes = new Map<number, number>();
  for (const { start, end, demand } of tasks) {
    changes.set(start, (changes.get(start) ?? 0) + demand);
    changes.set(end, (changes.get(end) ?? 0) - demand);
  }
  let load = 0;
  return [...changes]
    .sort(([left], [right]) => left - right)
    .map(([time, change]) => {
      load += change;
      return [time, load];
    });
}

/** The job that a task is a step of: the first index in `start[bench][2]`, or else its whole name. */
export function jobOf({ name }: Task): string {
  return /\[(.*?)\](?:\[|$)/.exec(name)?.[1] ?? name;
}

/** The instances of one requirement, such as `in turn (m=saw)`, are told apart by their values alone. */
export function laneNames(schedules: readonly Schedule[]): { readonly title: string; readonly names: string[] } {
  const parts = schedules.map(({ name }) => /^(.*) \(([^\s=()]+=.*)\)$/.exec(name));
  const title = parts[0]?.[1];
  if (title === undefined || parts.some((part) => part?.[1] !== title)) {
    return { title: "schedule", names: schedules.map(({ name }) => name) };
  }
  return { title, names: parts.map((part) => part?.[2].replace(/^[^=]+=(?!-?\d)([^=]*)$/, "$1") ?? "") };
}
