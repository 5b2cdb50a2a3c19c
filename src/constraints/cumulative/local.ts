import type { Resource } from "../definition.js";
import type { Cells, Measure } from "../local.js";

/** The area by which the load passes the capacity. */
export function overload(
  { starts, durations, demands, capacity, present }: Resource<number>,
  { values }: Cells,
): Measure {
  // Event `2 * task` is a start, and the next its end. A move shifts few of them, so sorting by insertion is quick.
  const order = Int32Array.from({ length: 2 * starts.length }, (_, event) => event);
  const times = new Float64Array(order.length);
  const readTimes = (): void => {
    for (let task = 0; task < starts.length; task++) {
      times[2 * task] = values[starts[task]];
      times[2 * task + 1] =
        times[2 * task] + Math.max(values[durations[task]], 0) * (present ? values[present[task]] : 1);
    }
  };
  const measure = {
    work: 0,
    violation(): number {
      readTimes();
      measure.work = 2 * order.length;
      for (let next = 1; next < order.length; next++) {
        const event = order[next];
        let place = next;
        for (; place > 0 && times[order[place - 1]] > times[event]; place--) order[place] = order[place - 1];
        order[place] = event;
        measure.work += (next - place) >> 1;
        // Past this, a whole sort is quicker.
        if (measure.work < 40 * order.length) continue;
        order.sort((one, other) => times[one] - times[other]);
        break;
      }
      const room = capacity === undefined ? 1 : values[capacity];
      let area = Math.max(-room, 0);
      let load = 0;
      for (let next = 0; next < order.length - 1; next++) {
        const event = order[next];
        const task = event >> 1;
        if (times[2 * task] < times[2 * task + 1]) load += (event & 1 ? -1 : 1) * (demands ? values[demands[task]] : 1);
        if (load > room) area += (load - room) * (times[order[next + 1]] - times[event]);
      }
      return area;
    },
  };
  return measure;
}
