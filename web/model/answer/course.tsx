import type { VNode } from "preact";
import { grouped } from "../../common/wording.js";
import { Disclosure } from "../disclosure.js";
import { type Scale, scaleOf } from "../drawing/scale.js";
import { Table } from "../drawing/table.js";
import type { Point } from "../solver/history.js";
import { duration } from "./verdict.js";
import "./course.css";

const SERIES = ["objective", "bound"] as const;
const UNKNOWN = "not yet known";
const MOST_TICKS = 4;
/** Room above and below the lines, as a share of their range. */
const MARGIN = 0.08;
const PERCENTS = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

interface Props {
  readonly history: readonly Point[];
  /** How long the search has run. */
  readonly seconds: number;
  /** The best solution's value for each objective, if there are several. The chart follows the first. */
  readonly objectives: readonly number[] | undefined;
}

function figuresOf({ objective, bound, gap }: Point): string[] {
  const values = [objective, bound].map((value) => (value === undefined ? UNKNOWN : grouped(value)));
  return [...values, gap === undefined ? UNKNOWN : PERCENTS.format(gap)];
}

/** The course of an optimisation: the best objective and its bound, as they close in on each other. */
export function Course({ history, seconds, objectives }: Props): VNode {
  const last = history[history.length - 1];
  const [objective, bound, gap] = figuresOf(last);
  const values = history.flatMap((point) => SERIES.flatMap((series) => point[series] ?? []));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) * MARGIN || 1;
  const height = scaleOf(least - margin, most + margin, MOST_TICKS, values.every(Number.isInteger) ? 1 : 0);
  const time = scaleOf(0, Math.max(seconds, last.seconds), MOST_TICKS);
  const widest = Math.max(1, ...height.ticks.map((tick) => grouped(tick).length));
  const label = `A chart of the objective and its bound over time, now ${objective} and ${bound}. A table follows.`;
  return (
    <div class="course stack">
      <dl class="standing">
        {[
          ["objective", "Best so far", objective],
          ["bound", "None can beat", bound],
          ["gap", "Gap", gap],
        ].map(([series, name, figure]) => (
          <div key={series} class={series}>
            <dt class="muted small">{name}</dt>
            <dd class={figure === UNKNOWN ? "muted" : "known"}>{figure}</dd>
          </div>
        ))}
      </dl>
      {objectives && (
        <p class="small">
          This is the first objective{last.gap === 0 && ", which is proved best"}. Its ties are broken by the rest, now
          at <b>{objectives.slice(1).map(grouped).join(", then ")}</b>.
        </p>
      )}
      <div class="plot" role="img" aria-label={label} style={{ marginLeft: `${widest + 1}ch` }}>
        {height.ticks.map((tick) => (
          <div key={tick} class="level" style={{ bottom: `${height.percent(tick)}%` }}>
            <span>{grouped(tick)}</span>
          </div>
        ))}
        {time.ticks.map((tick) => (
          <span key={tick} class="moment" style={{ left: `${time.percent(tick)}%` }}>
            {tick} s
          </span>
        ))}
        <svg viewBox="0 -100 100 100" preserveAspectRatio="none" aria-hidden="true">
          {SERIES.map((series) => (
            <path key={series} class={series} d={stairsOf(history, series, time, height)} />
          ))}
        </svg>
      </div>
      <Disclosure summary="The chart as a table">
        <Table
          label="The objective and its bound over time"
          corner="after"
          rows={history.map((point) => duration(point.seconds))}
          columns={["objective", "bound", "gap"]}
          cellAt={(row, column) => figuresOf(history[row])[column]}
        />
      </Disclosure>
    </div>
  );
}

/** A value holds until the next, and the last until now. */
function stairsOf(history: readonly Point[], series: (typeof SERIES)[number], time: Scale, height: Scale): string {
  const corners = history.flatMap(({ seconds, [series]: value }) =>
    value === undefined ? [] : [[time.percent(seconds), -height.percent(value)]],
  );
  return corners.length === 0 ? "" : `M${corners[0].join(" ")}${corners.map(([x, y]) => `H${x}V${y}`).join("")}H100`;
}
