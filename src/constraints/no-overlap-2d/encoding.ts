import type { Encoder } from "../../encoding/encoder.js";
import { postOrdered } from "../../encoding/linear.js";
import { LARGEST_ADDEND } from "../../model/numbers/arithmetic.js";
import type { Steps } from "../../model/steps.js";
import { constantView, FALSE, type Literal, not, shifted, type View } from "../../propagation/literals.js";
import { postResource } from "../cumulative/encoding.js";
import { relaxResource } from "../cumulative/rows.js";
import { greatestOf, sumOf } from "../cumulative/views.js";
import type { Encoding } from "../encoding.js";
import { Apart, type Axis } from "./apart.js";
import { definition } from "./definition.js";
import { sharedArea } from "./shared-area.js";

const LARGEST_VALUE = LARGEST_ADDEND / 4;

interface AxisWithEnds extends Axis {
  readonly ends: readonly View[];
}

/**
 * A literal for each way in which two rectangles can lie apart, unless they are very many. The rectangles across any line
 * also fit along it, which is a `cumulative` for each axis, and its overload check compares areas.
 */
export const noOverlap2d: Encoding<"noOverlap2d"> = {
  definitions: [definition],
  largestValue: LARGEST_VALUE,
  local: {
    measure: ({ xs, ys, widths, heights }, { values }) => {
      const read = (cells: readonly number[]): number[] => cells.map((cell) => values[cell]);
      return {
        work: 20 + (xs.length * (xs.length + 20)) / 4,
        violation: () => sharedArea(read(xs), read(ys), read(widths), read(heights)),
      };
    },
  },
  *post({ xs, ys, widths, heights }, encoder) {
    if (xs.length < 2) return;
    const axes = [axisOf(xs, widths, encoder), axisOf(ys, heights, encoder)];
    if (xs.length <= encoder.thresholds.mostPairedRectangles) yield* postPositions(axes, encoder);
    else encoder.network.addPropagator(new Apart(encoder.trail, axes));
    for (const [along, across] of [axes, axes.toReversed()]) {
      const floor = across.starts.reduce((least, start) => Math.min(least, encoder.min(start)), Infinity);
      const capacity = shifted(greatestOf(across.ends, encoder), -floor);
      yield* postResource({ starts: along.starts, durations: along.sizes, demands: across.sizes, capacity }, encoder);
    }
  },
  relax({ xs, ys, widths, heights }, rows) {
    const { encoder } = rows;
    const floor = ys.reduce((least, y) => Math.min(least, encoder.min(y)), Infinity);
    const ceiling = ys.reduce((most, y, index) => Math.max(most, encoder.max(y) + encoder.max(heights[index])), floor);
    return relaxResource(
      { starts: xs, durations: widths, demands: heights, capacity: constantView(ceiling - floor) },
      rows,
    );
  },
};

function axisOf(starts: readonly View[], stated: readonly View[], encoder: Encoder): AxisWithEnds {
  const sizes = stated.map((size) => (encoder.min(size) < 0 ? greatestOf([size, constantView(0)], encoder) : size));
  return { starts, sizes, ends: starts.map((start, index) => sumOf(start, sizes[index], encoder)) };
}

function* postPositions(axes: readonly AxisWithEnds[], encoder: Encoder): Steps<void> {
  for (let one = 1; one < axes[0].starts.length; one++) {
    if (one % 8 === 0) yield;
    for (let other = 0; other < one; other++) {
      const gaps = axes.flatMap(({ starts, ends }) => [
        [ends[one], starts[other]],
        [ends[other], starts[one]],
      ]);
      if (gaps.some(([end, start]) => encoder.max(end) <= encoder.min(start))) continue;
      const ways = gaps.filter(([end, start]) => encoder.min(end) <= encoder.max(start));
      const excuses = axes.flatMap(({ sizes }) => [encoder.atMost(sizes[one], 0), encoder.atMost(sizes[other], 0)]);
      const isEitherOr = ways.length === 2 && excuses.every((excuse) => excuse === FALSE);
      const literals: Literal[] = [];
      for (const [end, start] of ways) {
        const literal = isEitherOr && literals.length > 0 ? not(literals[0]) : encoder.newLiteral();
        postOrdered(end, start, literal, encoder);
        // A literal that fails must say something too, or deciding so would be a wasted step.
        if (!isEitherOr) postOrdered(shifted(start, 1), end, not(literal), encoder);
        literals.push(literal);
      }
      encoder.clause(...literals, ...excuses);
    }
  }
}
