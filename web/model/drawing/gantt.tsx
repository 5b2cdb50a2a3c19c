import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { counted, grouped } from "../../common/wording.js";
import { Disclosure } from "../disclosure.js";
import { usePages } from "../pager.js";
import { jobOf, laneNames, loadOf, rowsFor, type Schedule } from "./lanes.js";
import { type Scale, scaleOf } from "./scale.js";
import { Table } from "./table.js";
import { nthTint } from "./tint.js";
import "./gantt.css";

const LANES_PER_PAGE = 20;
/** A lane with more tasks shows only when it is busy. */
const MOST_BARS = 150;
const MOST_IN_LEGEND = 24;
const MOST_TICKS = 6;
const BY_NAME = new Intl.Collator("en", { numeric: true });

/** A lane for each resource, along one axis of time. */
export function Gantt({ schedules }: { readonly schedules: readonly Schedule[] }): VNode {
  const { start, end, pager } = usePages(schedules.length, LANES_PER_PAGE, "resources");
  const { title, names } = useMemo(() => laneNames(schedules), [schedules]);
  const lanes = schedules.slice(start, end);
  const tasks = schedules.flatMap((lane) => lane.tasks);
  const first = tasks.reduce((least, task) => Math.min(least, task.start), tasks.at(0)?.start ?? 0);
  const last = tasks.reduce((most, task) => Math.max(most, task.end), first);
  const time = scaleOf(first, last, MOST_TICKS, 1);
  const barred = lanes.flatMap((lane) => (lane.tasks.length <= MOST_BARS ? lane.tasks : []));
  const jobs = [...new Set(barred.map(jobOf))].sort(BY_NAME.compare);
  const colours = new Map(jobs.map((job, index) => [job, index]));
  const summary = `${counted(tasks.length, "task")} on ${counted(schedules.length, "resource")}, from ${first} to ${last}`;
  return (
    <figure class="stack">
      <figcaption>{title}</figcaption>
      <div class="gantt" role="img" aria-label={`A Gantt chart of ${summary}. A table of them follows.`}>
        {lanes.map((lane, index) => (
          <Lane key={index} name={names[start + index]} lane={lane} time={time} colours={colours} />
        ))}
        <div class="axis">
          {time.ticks.map((tick) => (
            <span key={tick} style={{ left: `${time.percent(tick)}%` }}>
              {grouped(tick)}
            </span>
          ))}
        </div>
      </div>
      {jobs.length <= MOST_IN_LEGEND && (
        <ul class="legend small" aria-hidden="true">
          {jobs.map((job, index) => (
            <li key={job}>
              <i {...nthTint(index)} />
              {job}
            </li>
          ))}
        </ul>
      )}
      {pager}
      <Disclosure summary="The schedule as a table">
        <Timetable schedules={schedules} names={names} />
      </Disclosure>
    </figure>
  );
}

interface LaneProps {
  readonly name: string;
  readonly lane: Schedule;
  readonly time: Scale;
  readonly colours: ReadonlyMap<string, number>;
}

function Lane({ name, lane: { tasks, capacity }, time, colours }: LaneProps): VNode {
  const bars = tasks.length <= MOST_BARS ? tasks : [];
  const rows = rowsFor(bars);
  const hasLoad = capacity !== undefined || bars !== tasks;
  const steps = hasLoad ? loadOf(tasks).map(([at, load]) => `H${time.percent(at).toFixed(2)}V${-load}`) : [];
  const top = Math.max(capacity ?? 1, 1);
  return (
    <>
      <div class="lane-name">{name}</div>
      <div class="lane" style={{ "--rows": Math.max(tasks.length === 0 ? 0 : -1, ...rows) + 1 }}>
        {time.ticks.map((tick) => (
          <i key={tick} style={{ left: `${time.percent(tick)}%` }} />
        ))}
        {bars.map((task, index) => {
          const tint = nthTint(colours.get(jobOf(task)) ?? 0);
          const [left, right] = [time.percent(task.start), time.percent(task.end)];
          const style = { ...tint.style, "--row": rows[index], left: `${left}%`, width: `${right - left}%` };
          return (
            <span
              key={index}
              {...tint}
              class="bar"
              style={style}
              title={`${task.name}: from ${task.start} to ${task.end}`}
            >
              {jobOf(task)}
              {task.demand !== 1 && ` ×${task.demand}`}
            </span>
          );
        })}
      </div>
      {hasLoad && (
        <>
          <div class="lane-name muted">{capacity === undefined ? "busy" : `in use, of ${grouped(capacity)}`}</div>
          <svg class="load" viewBox={`0 ${-top} 100 ${top}`} preserveAspectRatio="none" aria-hidden="true">
            <path d={`M0 0${steps.join("")}Z`} />
          </svg>
        </>
      )}
    </>
  );
}

function Timetable({ schedules, names }: { readonly schedules: readonly Schedule[]; readonly names: string[] }): VNode {
  const rows = schedules.flatMap(({ tasks }, lane) =>
    tasks.map(({ name, start, end, demand }) => [names[lane], name, start, end, demand] as const),
  );
  const hasDemands = schedules.some(({ capacity }) => capacity !== undefined);
  return (
    <Table
      label="The tasks of the schedule"
      corner="resource"
      rows={rows.map(([resource]) => resource)}
      columns={["task", "from", "to", ...(hasDemands ? ["demand"] : [])]}
      cellAt={(row, column) => rows[row][column + 1]}
    />
  );
}
