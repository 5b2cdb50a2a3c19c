import { describe, expect, it } from "vitest";
import { loadGlobals } from "../../src/constraints/catalogue.js";
import { viewOf } from "../../src/propagation/literals.js";
import { FAST } from "../../src/propagation/propagator.js";
import { applying } from "../../src/propagation/statement.js";
import { boundsConsistent, drive, propagators, type Row } from "./harness.js";
import { ROWS } from "./rows.js";

/** A longer run: `SEEDS=300 npx vitest run test/propagation`. */
const SEEDS = Number(process.env.SEEDS ?? 6);

it.each(Object.entries(ROWS))("%s is sound, checks, survives backtracking and is as strong as it says", (_, row) => {
  const { reasons, leaves } = drive(row, SEEDS);
  expect(Math.min(reasons, leaves)).toBeGreaterThan(5);
});

it("has a row for every global", () => {
  expect(loadGlobals().filter((kind) => !(kind in ROWS))).toEqual([]);
});

describe("a fault that is planted in `x + y <= z`", () => {
  /** Each fault changes one step of a propagator that is right without it. */
  function planted(fault: string): Row {
    return {
      ranges: Array(3).fill([0, 6]),
      strength: boundsConsistent,
      post(views, encoder) {
        const { trail } = encoder;
        const terms = [views[0].signed, views[1].signed, views[2].signed ^ 1];
        let greatestTotal = -Infinity;
        const cap = (signed: number) => {
          const others = terms.filter((other) => other !== signed);
          for (const other of fault === "a premise is left out" ? others.slice(1) : others) trail.givenLower(other);
          if (fault === "a premise is yet to hold") trail.given(signed ^ 1, trail.lower[signed ^ 1] + 1);
          const rest = trail.lower[others[0]] + trail.lower[others[1]];
          return trail.conclude(signed ^ 1, rest + (fault === "it prunes too much" ? 1 : 0));
        };
        const propagate = () => {
          const total = terms.reduce((sum, signed) => sum + trail.lower[signed], 0);
          if (fault === "it never runs" || (fault === "its state is not reversible" && total <= greatestTotal))
            return true;
          greatestTotal = total;
          return (fault === "it leaves a bound alone" ? terms.slice(1) : terms).every(cap);
        };
        return propagators(encoder, {
          priority: FAST,
          work: 1,
          subscribe: (subscribe) => terms.map((signed) => subscribe(signed)),
          propagate,
          statement: () =>
            applying({ kind: "lessEqual" }, applying({ kind: "sum", weights: [1, 1, 1], offset: 0 }, terms), viewOf(0)),
        });
      },
    };
  }

  it("is not found when there is none", () => {
    expect(drive(planted("none")).reasons).toBeGreaterThan(50);
  });

  it.each([
    ["a premise is left out", /reason does not follow/],
    ["a premise is yet to hold", /did not hold before/],
    ["it prunes too much", /reason does not follow/],
    ["its state is not reversible", /not the same after backtracking/],
    ["it leaves a bound alone", /weaker than it says/],
  ])("is found when %s", (fault, message) => {
    expect(() => drive(planted(fault))).toThrow(message);
  });

  it("is found when it never runs, though it claims no strength", () => {
    expect(() => drive({ ...planted("it never runs"), strength: () => true })).toThrow(/accepts an assignment/);
  });

  it("is found when a clause that is no part of it is posted with it", () => {
    const row = planted("none");
    const post: Row["post"] = (views, encoder, random) => {
      encoder.clause(encoder.atMost(views[0], 2), encoder.atLeast(views[1], 1));
      return row.post(views, encoder, random);
    };
    expect(() => drive({ ...row, post })).toThrow(/unsound/);
  });
});
