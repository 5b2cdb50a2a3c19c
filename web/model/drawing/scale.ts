export interface Scale {
  /** Round numbers within the range. */
  readonly ticks: readonly number[];
  /** Where a value lies, from 0 to 100. */
  percent(value: number): number;
}

/** An axis from `min` to `max`, with at most about `most` ticks, which are `leastStep` or more apart. */
export function scaleOf(min: number, max: number, most: number, leastStep = 0): Scale {
  const span = max - min || 1;
  const rough = Math.max(span / most, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(min / step);
  const length = Math.min(Math.floor(max / step) - first + 1, most + 1);
  return {
    ticks: Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(15))),
    percent: (value) => (100 * (value - min)) / span,
  };
}
