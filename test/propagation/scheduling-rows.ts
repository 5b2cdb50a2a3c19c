// The rows of the scheduling and packing globals, and of each of their filters alone, where it never rests.
import { EdgeFinding } from "../../src/constraints/cumulative/edge-finding.js";
import { Filters } from "../../src/constraints/cumulative/filters.js";
import { TimeTable } from "../../src/constraints/cumulative/time-table.js";
import { tasksOf } from "../../src/constraints/cumulative/views.js";
import { DetectablePrecedences } from "../../src/constraints/no-overlap/precedences.js";
import type { Encoder } from "../../src/encoding/encoder.js";
import { DEFAULT_THRESHOLDS } from "../../src/encoding/thresholds.js";
import { constantView, negated, shifted, type View } from "../../src/propagation/literals.js";
import { SLOW } from "../../src/propagation/propagator.js";
import { global, propagators, type Row, type State } from "./harness.js";

const each = (count: number, min: number, max: number) => Array(count).fill([min, max]);
const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** Each task fits at its earliest and latest start, beside the compulsory parts of the others. */
const timeTabled = (durations: number[], demands: number[], capacity: number) => (state: State) => {
  const starts = state.domains;
  const isCompulsory = (task: number, time: number) =>
    starts[task].at(-1) <= time && time < starts[task][0] + durations[task];
  const loadAt = (time: number, own: number) =>
    demands.reduce((load, demand, task) => load + (task === own || isCompulsory(task, time) ? demand : 0), 0);
  return starts.every((values, task) =>
    [values[0], values.at(-1)].every((start) =>
      Array.from({ length: durations[task] }).every((_, step) => loadAt(start + step, task) <= capacity),
    ),
  );
};

interface Window {
  readonly first: number;
  readonly end: number;
  readonly length: number;
  readonly demand: number;
}

/** A strength that is stated for earliest starts, and holds for latest ends too. */
const bothWays =
  (durations: number[], demands: number[], holds: (tasks: Window[]) => boolean) =>
  ({ domains }: State) => {
    const tasks = durations.map((length, task) => {
      return { first: domains[task][0], end: domains[task].at(-1) + length, length, demand: demands[task] };
    });
    return holds(tasks) && holds(tasks.map((task) => ({ ...task, first: -task.end, end: -task.first })));
  };

const subsetsOf = (tasks: Window[]) =>
  Array.from({ length: 2 ** tasks.length - 1 }, (_, mask) => tasks.filter((_, task) => ((mask + 1) >> task) & 1));
const spanOf = (tasks: Window[]) => [
  Math.min(...tasks.map(({ first }) => first)),
  Math.max(...tasks.map(({ end }) => end)),
];
const areaOf = (tasks: Window[]) => total(tasks.map(({ length, demand }) => length * demand));
const soonestDone = (tasks: Window[]) => Math.max(...subsetsOf(tasks).map((some) => spanOf(some)[0] + areaOf(some)));
const othersThan = (task: Window, tasks: Window[]) => tasks.filter((other) => other !== task);

const notOverloaded = (capacity: number) => (tasks: Window[]) =>
  subsetsOf(tasks).every((some) => areaOf(some) <= capacity * (spanOf(some)[1] - spanOf(some)[0]));

/** A task that cannot be done together with some others by their last end starts after them all. */
const edgesFound = (tasks: Window[]) =>
  tasks.every((task) =>
    subsetsOf(othersThan(task, tasks)).every(
      (some) => soonestDone([...some, task]) <= spanOf(some)[1] || task.first >= soonestDone(some),
    ),
  );

const precedencesDetected = (tasks: Window[]) =>
  tasks.every((task) => {
    const earlier = othersThan(task, tasks).filter(({ end, length }) => end - length < task.first + task.length);
    return task.first + task.length === task.end || task.first >= soonestDone(earlier);
  });

/** At its earliest start a task fits in each window, beside the tasks within it and the compulsory parts of the rest. */
const timeTableEdgesFound = (capacity: number) => (tasks: Window[]) => {
  const open = tasks.filter(({ first, end, length }) => first + length < end);
  return open.every(({ first: from }) =>
    open.every(({ end: to }) => {
      const within = (start: number, end: number) => Math.max(Math.min(end, to) - Math.max(start, from), 0);
      const needOf = ({ first, end, length, demand }: Window) =>
        demand * (first >= from && end <= to ? length : within(end - length, first + length));
      const fits = (task: Window) =>
        total(othersThan(task, tasks).map(needOf)) + task.demand * within(task.first, task.first + task.length) <=
        capacity * (to - from);
      return open.every((task) => task.first < from || task.first >= to || fits(task));
    }),
  );
};

/** Time-tabling, and some more rules in both directions. */
function filtered(encoder: Encoder, rules, starts: View[], ...amounts: (View | number)[][]) {
  const [durations, demands, [capacity], present] = amounts.map((items) =>
    items.map((item) => (typeof item === "number" ? constantView(item) : item)),
  );
  const { network } = encoder;
  const tasks = tasksOf({ starts, durations, demands, present }, encoder);
  const filtersOf = (Rule) => [false, true].map((isMirrored) => new Rule(network, tasks, capacity, isMirrored));
  const groups = [[new TimeTable(network, tasks, capacity)], rules.flatMap(filtersOf)];
  return propagators(encoder, ...groups.map((filters) => new Filters(encoder, tasks, capacity, SLOW, filters)));
}

const ONES = [1, 1, 1, 1];

export const SCHEDULING_ROWS: Record<string, Row> = {
  cumulative: {
    ranges: each(4, 0, 5),
    post: (views, encoder) => global(encoder, { kind: "cumulative" }, views, [3, 2, 4, 2], [2, 1, 1, 2], 3),
    strength: timeTabled([3, 2, 4, 2], [2, 1, 1, 2], 3),
    isAdaptive: true,
  },
  "cumulative, with unknown amounts": {
    ranges: [...each(3, 0, 3), [-1, 3], [0, 3], [1, 4]],
    post: ([a, b, c, duration, demand, capacity], encoder) =>
      global(encoder, { kind: "cumulative" }, [a, b, c], [2, duration, 3], [1, 2, demand], capacity),
    strength: () => true,
    isAdaptive: true,
  },
  "cumulative, with negative demands": {
    ranges: [...each(3, 0, 3), [-1, 3], [-2, 2], [0, 2]],
    post: ([a, b, c, duration, demand, capacity], encoder) =>
      global(encoder, { kind: "cumulative" }, [a, b, c], [2, duration, 3], [2, -1, demand], capacity),
    strength: () => true,
    isAdaptive: true,
  },
  noOverlap: {
    ranges: each(4, 0, 7),
    post: (views, encoder) => global(encoder, { kind: "noOverlap" }, views, [3, 2, 1, 2]),
    strength: timeTabled([3, 2, 1, 2], [1, 1, 1, 1], 1),
    isAdaptive: true,
  },
  optionalNoOverlap: {
    ranges: [...each(3, 0, 4), ...each(2, 0, 1), [-1, 2]],
    post: ([a, b, c, isA, isB, duration], encoder) =>
      global(encoder, { kind: "optionalNoOverlap" }, [a, b, c], [3, duration, 2], [isA, isB, 1]),
    strength: () => true,
    isAdaptive: true,
  },
  optionalCumulative: {
    ranges: [...each(3, 0, 3), ...each(2, 0, 1), [-1, 2], [-1, 3]],
    post: ([a, b, c, isA, isB, duration, demand], encoder) =>
      global(encoder, { kind: "optionalCumulative" }, [a, b, c], [3, duration, 2], [1, demand, 2], 2, [isA, isB, 1]),
    strength: () => true,
    isAdaptive: true,
  },
  noOverlap2d: {
    ranges: [...each(3, 0, 3), ...each(3, 0, 2)],
    post: (views, encoder) => global(encoder, { kind: "noOverlap2d" }, views, [3, 2, 2], [1, 2, 3]),
    strength: ({ domains, ...rest }) =>
      timeTabled([3, 2, 2], [1, 2, 3], 5)({ ...rest, domains: domains.slice(0, 3) }) &&
      timeTabled([1, 2, 3], [3, 2, 2], 6)({ ...rest, domains: domains.slice(3) }),
    isAdaptive: true,
  },
  "noOverlap2d, with unknown sizes": {
    ranges: [...each(4, 0, 2), ...each(2, -1, 3)],
    post: ([a, b, c, d, width, height], encoder) =>
      global(encoder, { kind: "noOverlap2d" }, [a, b, 1], [c, 0, d], [width, 2, 1], [2, height, width]),
    strength: () => true,
    isAdaptive: true,
  },
  "noOverlap2d, without literals": {
    ranges: [...each(5, 0, 3), [-1, 3]],
    thresholds: { ...DEFAULT_THRESHOLDS, mostPairedRectangles: 0 },
    post: ([a, b, c, d, e, width], encoder) =>
      global(encoder, { kind: "noOverlap2d" }, [a, b, 1], [c, shifted(d, -1), e], [2, 3, width], [2, 2, 3]),
    // Once the first two overlap along one axis and cannot swap along the other, their bounds keep them apart.
    strength: ({ domains: [a, b, c, d] }) =>
      a[0] + 2 <= b.at(-1) ||
      b[0] + 3 <= a.at(-1) ||
      d[0] + 1 <= c.at(-1) ||
      (c[0] + 3 <= d[0] && c.at(-1) + 3 <= d.at(-1)),
    isAdaptive: true,
  },
  "time-tabling across long steps": {
    ranges: [
      [0, 30],
      [8, 14],
      [0, 3],
    ],
    post: (views, encoder) => filtered(encoder, [], views, [1, 16, 20], [2, 1, 1], [3]),
    strength: timeTabled([1, 16, 20], [2, 1, 1], 3),
  },
  "time-table edge finding": {
    ranges: each(5, 0, 4),
    post: (views, encoder) => filtered(encoder, [EdgeFinding], views, [2, 2, 1, 3, 2], [2, 1, 2, 1, 2], [3]),
    strength: bothWays(
      [2, 2, 1, 3, 2],
      [2, 1, 2, 1, 2],
      (tasks) => notOverloaded(3)(tasks) && timeTableEdgesFound(3)(tasks),
    ),
  },
  "detectable precedences": {
    ranges: each(4, 0, 7),
    post: (views, encoder) => filtered(encoder, [DetectablePrecedences], views, [3, 2, 2, 3], ONES, [1]),
    strength: bothWays([3, 2, 2, 3], ONES, precedencesDetected),
  },
  "edge finding": {
    ranges: each(4, 0, 7),
    post: (views, encoder) => filtered(encoder, [EdgeFinding, DetectablePrecedences], views, [3, 2, 1, 3], ONES, [1]),
    strength: bothWays([3, 2, 1, 3], ONES, (tasks) => notOverloaded(1)(tasks) && edgesFound(tasks)),
  },
  "edge finding, with an optional task": {
    ranges: [...each(4, 0, 6), [0, 1]],
    post: ([a, b, c, d, isPresent], encoder) =>
      filtered(
        encoder,
        [EdgeFinding, DetectablePrecedences],
        [a, b, c, d],
        [2, 2, 1, 3],
        ONES,
        [1],
        [1, 1, 1, isPresent],
      ),
    // It is absent if it would overload the window of all the tasks.
    strength: (state) =>
      state.domains[4].at(-1) === 0 ||
      bothWays([2, 2, 1, 3], ONES, (tasks) => areaOf(tasks) <= spanOf(tasks)[1] - spanOf(tasks)[0])(state),
  },
  "edge finding, with unknown amounts": {
    ranges: [...each(3, 0, 3), [-1, 3], [0, 2], [2, 4], [0, 1]],
    post: ([a, b, c, duration, demand, capacity, isPresent], encoder) =>
      filtered(encoder, [EdgeFinding], [a, b, c], [2, duration, 3], [2, demand, 2], [capacity], [1, 1, isPresent]),
    strength: () => true,
  },
  "edge finding, with one unknown in several places": {
    ranges: each(4, 0, 6),
    post: ([a, b, c, d], encoder) =>
      filtered(
        encoder,
        [EdgeFinding, DetectablePrecedences],
        [a, b, c, shifted(a, 4), d],
        [2, shifted(negated(c), 4), 1, 1, shifted(b, -2)],
        [...ONES, 1],
        [1],
      ),
    strength: () => true,
    isAdaptive: true,
  },
};
