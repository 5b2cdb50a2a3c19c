// Rows for the filters that back off, which here never do, and for the encodings of large constraints.
import { postElement } from "../../src/encoding/arithmetic.js";
import { channelValues, postEqual } from "../../src/encoding/linear.js";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../../src/encoding/thresholds.js";
import { BitMatrix } from "../../src/model/numbers/bit-matrix.js";
import { finish } from "../../src/model/steps.js";
import { constantView, negated, shifted, TRUE, times } from "../../src/propagation/literals.js";
import { GaussJordan } from "../../src/propagation/propagators/gauss-jordan.js";
import { applying } from "../../src/propagation/statement.js";
import { boundsConsistent, domainConsistent, global, type Row } from "./harness.js";

const TIRELESS: Thresholds = {
  ...DEFAULT_THRESHOLDS,
  longestPlainPermutation: 0,
  mostClauseCells: 0,
  freeCalls: Infinity,
};
const each = (count: number, min: number, max: number) => Array(count).fill([min, max]);

const largeTable =
  (scale: number): Row["post"] =>
  (views, encoder, random) => {
    const rows = Array.from({ length: 90 }, () =>
      views.map((_, column) => random.below(4) * (column === 0 ? scale : 1)),
    );
    const [cost, first, ...rest] = views;
    return global(encoder, { kind: "table", rows }, cost, shifted(negated(first), 3), rest);
  };

export const FILTER_ROWS: Record<string, Row> = {
  "allDifferent, by matching": {
    ranges: [
      [0, 4],
      [0, 3],
      [1, 2],
      [0, 5],
      [2, 5],
      [0, 5],
    ],
    thresholds: TIRELESS,
    post: ([first, ...rest], encoder) => global(encoder, { kind: "allDifferent" }, shifted(negated(first), 6), rest),
    strength: domainConsistent,
  },
  "allDifferent, of many items": {
    ranges: each(5, 0, 4),
    thresholds: { ...DEFAULT_THRESHOLDS, mostFlags: 0, mostEagerItems: 0, freeCalls: 0 },
    post: ([first, ...rest], encoder) => global(encoder, { kind: "allDifferent" }, shifted(negated(first), 5), rest),
    strength: () => true,
    isAdaptive: true,
  },
  "table, of two columns": {
    ranges: each(2, 0, 9),
    post(views, encoder, random) {
      const rows = Array.from({ length: 30 }, () => views.map(() => random.below(11)));
      return global(encoder, { kind: "table", rows }, views);
    },
    strength: domainConsistent,
  },
  "table, as bit sets": {
    ranges: each(4, 0, 3),
    thresholds: TIRELESS,
    post: largeTable(1),
    strength: domainConsistent,
  },
  "table, with a wide column": {
    ranges: [[-2, 30], ...each(3, 0, 3)],
    thresholds: TIRELESS,
    post: largeTable(9),
    strength: ({ domains, ...rest }) =>
      boundsConsistent({ ...rest, domains }) && domainConsistent({ ...rest, domains: domains.with(0, []) }),
  },
  "element, with holes": {
    ranges: [[0, 4], [0, 2], ...each(3, 0, 4)],
    hasFlags: true,
    thresholds: TIRELESS,
    post([result, index, first, second, third], encoder) {
      const items = [first, shifted(second, 1), shifted(negated(third), 4)];
      postElement(result, items, index, encoder);
      return applying({ kind: "equal" }, result, applying({ kind: "element", base: 0 }, index, items));
    },
    strength: domainConsistent,
  },
  "a choice of two, by value": {
    ranges: [[0, 4], [0, 1], ...each(2, -1, 4)],
    hasFlags: true,
    post([result, index, first, second], encoder) {
      const items = [first, shifted(negated(second), 4)];
      postElement(result, items, index, encoder);
      return applying({ kind: "equal" }, result, applying({ kind: "element", base: 0 }, index, items));
    },
    // The index may keep an item that shares no value with the result, until one of them is fixed.
    strength: ({ domains, ...rest }) =>
      domains[1].length > 1
        ? domainConsistent({ ...rest, domains: [domains[0], [], [], []] })
        : domainConsistent({ ...rest, domains }),
  },
  "a position in a grid": {
    ranges: [
      [0, 3],
      [1, 4],
      [-3, 16],
    ],
    hasFlags: true,
    post(views, encoder) {
      const terms = [5, -1, -1].map((weight, index) => times(weight, views[index]));
      postEqual(terms, -2, TRUE, encoder);
      channelValues(terms, -2, TRUE, encoder);
      return applying(
        { kind: "equal" },
        applying({ kind: "sum", weights: [5, -1, -1], offset: 0 }, views),
        constantView(-2),
      );
    },
    strength: domainConsistent,
  },
  "equations modulo 2": {
    ranges: each(9, 0, 1),
    thresholds: TIRELESS,
    post(views, encoder, random) {
      const truths = [...views, constantView(1)];
      const rows = Array.from({ length: 5 }, () => [...truths.keys()].filter(() => random.below(2) === 0));
      const matrix = finish(BitMatrix.reduced(rows, truths.length));
      encoder.network.addPropagator(new GaussJordan(encoder.trail, matrix, truths, encoder.newBackoff()));
      const isEven = (row: number[]) => {
        const sum = applying(
          { kind: "sum", weights: row.map(() => 1), offset: 1 },
          row.map((column) => truths[column]),
        );
        return applying({ kind: "remainder" }, sum, constantView(2));
      };
      return applying({ kind: "and" }, rows.map(isEven));
    },
    strength: domainConsistent,
  },
};
