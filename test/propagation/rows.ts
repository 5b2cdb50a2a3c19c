// A row for each global and each propagator. A global's row begins with the name of its kind.
import { HallIntervals } from "../../src/constraints/all-different/hall-intervals.js";
import { StrongConnectivity } from "../../src/constraints/circuit/strong-connectivity.js";
import { postElement, postMaximum } from "../../src/encoding/arithmetic.js";
import { postAtMost, postNotEqual } from "../../src/encoding/linear.js";
import { constantView, isSet, negated, not, shifted, TRUE, times, type View } from "../../src/propagation/literals.js";
import { Check } from "../../src/propagation/propagators/check.js";
import { NotEqual } from "../../src/propagation/propagators/not-equal.js";
import { AtLeastOneOf } from "../../src/propagation/propagators/one-of.js";
import { Power } from "../../src/propagation/propagators/power.js";
import { Product } from "../../src/propagation/propagators/product.js";
import { WideSum } from "../../src/propagation/propagators/wide-sum.js";
import { applying, implying } from "../../src/propagation/statement.js";
import { FILTER_ROWS } from "./filter-rows.js";
import { atTheLast, boundsConsistent, domainConsistent, global, propagators, type Row, type State } from "./harness.js";
import { SCHEDULING_ROWS } from "./scheduling-rows.js";

const each = (count: number, min: number, max: number) => Array(count).fill([min, max]);
const isFixed = (values: number[]) => values.length === 1;

/** No variable keeps the value of one that is fixed. */
const forwardChecked = ({ domains }: State) =>
  domains.every((one) => !isFixed(one) || domains.every((other) => other === one || !other.includes(one[0])));

/** No path of fixed successors can be closed before it holds every place. */
const noShortLoop = ({ domains }: State) =>
  domains.every((_, first) => {
    let [last, length] = [first, 1];
    for (; isFixed(domains[last]) && length < domains.length; length++) {
      last = domains[last][0];
      if (last === first) return false;
    }
    return length === domains.length || !domains[last].includes(first);
  });

/** No loop is closed while a place outside it is visited, and none could be closed so. */
const oneLoop = ({ domains }: State) =>
  domains.every((_, first) => {
    const path = new Set([first]);
    for (const place of path) if (isFixed(domains[place])) path.add(domains[place][0]);
    const isOtherVisited = domains.some((values, place) => !path.has(place) && !values.includes(place));
    return path.size === 1 || !isOtherVisited || !domains[[...path].at(-1)].includes(first);
  });

/** Each place that must be visited can reach every place that may be, and be reached from it. */
const stronglyConnected = ({ domains }: State) => {
  const reaches = (from: number, to: number) => {
    const reached = new Set([from]);
    for (const place of reached) for (const next of domains[place]) reached.add(next);
    return reached.has(to);
  };
  const places = [...domains.keys()];
  const possible = places.filter((place) => String(domains[place]) !== String(place));
  return places.every(
    (one) => domains[one].includes(one) || possible.every((other) => reaches(one, other) && reaches(other, one)),
  );
};

const weighted = (weights: number[], views: View[]) => views.map((view, index) => times(weights[index], view));

export const ROWS: Record<string, Row> = {
  ...FILTER_ROWS,
  allDifferent: {
    ranges: [
      [0, 4],
      [0, 3],
      [1, 4],
      [0, 4],
      [2, 5],
    ],
    post: (views, encoder) => global(encoder, { kind: "allDifferent" }, views),
    strength: forwardChecked,
    isAdaptive: true,
  },
  allDifferentExcept: {
    ranges: each(5, 0, 3),
    post: (views, encoder) => global(encoder, { kind: "allDifferentExcept", value: 1 }, views),
    strength: ({ domains, ...rest }) =>
      forwardChecked({ ...rest, domains: domains.map((values) => (isFixed(values) && values[0] === 1 ? [] : values)) }),
  },
  automaton: {
    ranges: each(6, 0, 2),
    hasFlags: true,
    post(views, encoder, random) {
      const moves = Array.from({ length: 11 }, () => [random.below(4) - 1, random.below(3), random.below(4) - 1]);
      return global(encoder, { kind: "automaton", moves, start: 0, accepting: [-1, 2] }, views);
    },
    strength: domainConsistent,
  },
  runs: {
    ranges: each(10, 0, 1),
    post: (views, encoder, random) =>
      global(encoder, { kind: "runs", lengths: [2, random.below(3), 1 + random.below(2)] }, views),
    strength: domainConsistent,
  },
  connected: {
    ranges: each(9, 0, 1),
    post(views, encoder, random) {
      const edges = Array.from({ length: 12 }, () => [1 + random.below(9), 1 + random.below(9)]);
      return global(encoder, { kind: "connected", base: 1, edges }, views);
    },
    strength: domainConsistent,
  },
  connectedGrid: {
    ranges: each(10, 0, 1),
    post: (views, encoder) => global(encoder, { kind: "connectedGrid", grid: 4 }, 0, views, 0),
    strength: domainConsistent,
  },
  "connectedGrid, with cells that repeat": {
    ranges: each(6, 0, 1),
    post(views, encoder, random) {
      const cells = [...views, ...views.map((view) => (random.below(3) ? view : shifted(negated(view), 1)))];
      return global(
        encoder,
        { kind: "connectedGrid", grid: 4 },
        random.shuffled([...cells.keys()]).map((at) => cells[at]),
      );
    },
    strength: () => true,
  },
  inverse: {
    ranges: [...each(3, 0, 3), ...each(3, 1, 3)],
    post: (views, encoder) => global(encoder, { kind: "inverse", firstOfF: 1, firstOfG: 0 }, views),
    strength: domainConsistent,
  },
  lexAtMost: {
    ranges: each(6, 0, 2),
    post: (views, encoder) => global(encoder, { kind: "lexAtMost" }, views),
    strength: atTheLast(boundsConsistent),
  },
  subcircuit: {
    ranges: each(5, 0, 4),
    post: (views, encoder) => global(encoder, { kind: "subcircuit", base: 0 }, views),
    strength: (state) => forwardChecked(state) && oneLoop(state),
    isAdaptive: true,
  },
  "strong connectivity": {
    ranges: each(5, 0, 4),
    post(views, encoder, random) {
      const statement = global(encoder, { kind: "subcircuit", base: 0 }, views);
      const arcs = views.map((view) => views.map((_, to) => encoder.equals(view, to)));
      propagators(encoder, new StrongConnectivity(encoder.trail, views, arcs, false));
      // Few arcs join the first two places to the rest.
      const lost = arcs.flatMap((row, from) => row.filter((_, to) => from < 2 !== to < 2 && random.below(3) > 0));
      for (const arc of lost) encoder.clause(not(arc));
      const isLost = (from: number, to: number) => applying({ kind: "notEqual" }, views[from], constantView(to));
      const losses = arcs.flatMap((row, from) =>
        row.flatMap((arc, to) => (lost.includes(arc) ? isLost(from, to) : [])),
      );
      return applying({ kind: "and" }, statement, losses);
    },
    strength: stronglyConnected,
    isAdaptive: true,
  },
  circuit: {
    ranges: each(5, 0, 4),
    post: (views, encoder) =>
      global(
        encoder,
        { kind: "circuit", base: 3 },
        views.map((view) => shifted(view, 3)),
      ),
    strength: (state) => forwardChecked(state) && noShortLoop(state),
    isAdaptive: true,
  },
  ...SCHEDULING_ROWS,
  lexLess: {
    ranges: each(6, 0, 2),
    post: (views, encoder) => global(encoder, { kind: "lexLess" }, views),
    strength: atTheLast(boundsConsistent),
  },
  table: {
    ranges: each(4, 0, 3),
    post(views, encoder, random) {
      const rows = Array.from({ length: 30 }, () => views.map(() => random.below(5)));
      return global(encoder, { kind: "table", rows }, views);
    },
    strength: domainConsistent,
  },
  "Hall intervals": {
    ranges: [
      [0, 4],
      [0, 3],
      [1, 4],
      [0, 5],
      [2, 5],
    ],
    post: (views, encoder) =>
      propagators(encoder, ...[views, views.map(negated)].map((side) => new HallIntervals(encoder.trail, side))),
    strength: boundsConsistent,
  },
  "at least one of": {
    ranges: [...each(4, 0, 4), ...each(2, 0, 1)],
    post([result, a, b, c, isA, isB], encoder) {
      const options = [
        { ...a, condition: isSet(isA.signed) },
        { ...shifted(b, -1), condition: isSet(isB.signed) },
        { ...shifted(negated(c), 5), condition: TRUE },
      ];
      return propagators(encoder, new AtLeastOneOf(encoder.trail, encoder.network.Store, result.signed, options));
    },
    // It never makes a condition hold, so it only checks those once it can tell that they must.
    strength: ({ domains, ...rest }) => boundsConsistent({ ...rest, domains: domains.slice(0, 4) }),
  },
  maximum: {
    ranges: each(4, -2, 3),
    post([result, ...items], encoder) {
      postMaximum(result, items, encoder);
      return applying({ kind: "equal" }, result, applying({ kind: "max" }, items));
    },
    strength: boundsConsistent,
  },
  element: {
    ranges: [[0, 4], [0, 2], ...each(3, 0, 4)],
    post([result, index, ...items], encoder) {
      postElement(result, items, index, encoder);
      return applying({ kind: "equal" }, result, applying({ kind: "element", base: 0 }, index, items));
    },
    strength: boundsConsistent,
  },
  product: {
    ranges: [
      [-4, 5],
      [-3, 4],
      [-14, 14],
    ],
    post: ([a, b, c], encoder) => propagators(encoder, new Product(encoder.trail, a.signed, b.signed, c.signed)),
    strength({ domains: [a, b, c] }) {
      const corners = [a[0], a.at(-1)].flatMap((left) => [left * b[0], left * b.at(-1)]);
      // Beside a positive factor, each bound of the other has a product that is not beyond the result's on that side.
      const isBounded = (factor: number[], other: number[]) =>
        other[0] <= 0 ||
        (Math.min(factor.at(-1) * other[0], factor.at(-1) * other.at(-1)) <= c.at(-1) &&
          Math.max(factor[0] * other[0], factor[0] * other.at(-1)) >= c[0]);
      return c[0] >= Math.min(...corners) && c.at(-1) <= Math.max(...corners) && isBounded(a, b) && isBounded(b, a);
    },
  },
  power: {
    ranges: [
      [0, 6],
      [0, 150],
    ],
    post: ([base, result], encoder) => propagators(encoder, new Power(encoder.trail, base.signed, 3, result.signed)),
    strength: boundsConsistent,
  },
  "not equal": {
    ranges: [...each(3, -1, 3), [0, 1]],
    hasFlags: true,
    post: ([a, b, c, condition], encoder) =>
      propagators(
        encoder,
        new NotEqual(encoder.network, weighted([1, 2, 1], [a, negated(b), c]), 1, isSet(condition.signed)),
      ),
    strength: atTheLast(domainConsistent),
  },
  disequality: {
    ranges: each(2, 0, 4),
    post([a, b], encoder) {
      postNotEqual(weighted([1, -1], [a, b]), 1, TRUE, encoder);
      return applying({ kind: "notEqual" }, a, shifted(b, 1));
    },
    strength: domainConsistent,
  },
  check: {
    ranges: [...each(2, 0, 4), [0, 2]],
    post([a, b, result], encoder) {
      const opaque = { operation: { kind: "max" } as const, compute: (values) => Math.max(...values) };
      return propagators(encoder, new Check(encoder.trail, opaque, [a.signed, b.signed], result.signed));
    },
    strength: ({ domains: [a, b, result] }) => !isFixed(a) || !isFixed(b) || isFixed(result),
  },
  ...Object.fromEntries(
    [
      [3, -2, 1, 5],
      [2, -2],
    ].map((weights) => [
      weights.length === 2 ? "difference" : "sum",
      {
        ranges: [[0, 1], ...each(weights.length, -2, 3)],
        post([condition, ...views], encoder) {
          const terms = weighted(weights, views);
          postAtMost(terms, -3, isSet(condition.signed), encoder);
          return implying(isSet(condition.signed), { terms, limit: -3 });
        },
        strength: domainConsistent,
      },
    ]),
  ),
  "wide sum": {
    ranges: [[0, 1], ...each(3, -2, 3)],
    post([condition, ...views], encoder) {
      const terms = weighted([2 ** 52, 1 - 2 ** 52, 3, 1], [...views, constantView(2)]);
      return propagators(encoder, new WideSum(encoder.trail, terms, isSet(condition.signed)));
    },
    strength: domainConsistent,
  },
};
