import { expect, it } from "vitest";
import { complement, domainOf, intersect, isSubset, overlaps, subtract, valuesOf } from "../../src/model/domain.js";

const SETS = Array.from({ length: 64 }, (_, bits) =>
  domainOf([0, 1, 2, 3, 4, 5].filter((value) => (bits >> value) & 1)),
);

it("subtracts and compares every two small sets as their values say", () => {
  const pairs = SETS.flatMap((left) => SETS.map((right) => [left, right]));
  const expected = pairs.map(([left, right]) => {
    const rest = valuesOf(left).filter((value) => !valuesOf(right).includes(value));
    return [domainOf(rest), rest.length < valuesOf(left).length, rest.length === 0];
  });
  expect(pairs.map(([left, right]) => [subtract(left, right), overlaps(left, right), isSubset(left, right)])).toEqual(
    expected,
  );
});

it("subtracts sets that have no end", () => {
  const sets = SETS.flatMap((set) => [set, complement(set)]);
  const pairs = sets.flatMap((left) => sets.map((right) => [left, right]));
  expect(pairs.map(([left, right]) => subtract(left, right))).toEqual(
    pairs.map(([left, right]) => intersect(left, complement(right))),
  );
});
