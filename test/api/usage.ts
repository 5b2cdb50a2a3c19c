// Compiled against the built package by types.test.ts, and never run.
import * as unriddle from "unriddle";
import { expectTypeOf } from "vitest";

const { Model, count, countAsync, element, ifElse, solutions, solutionsAsync, solve, solveAsync } = unriddle;

const model = new Model();
const x = model.int("x", { min: 1, max: 9 });
const grid = model.grid("grid", 2, 2, [1, 2]);
const flags = model.bools("flags", 2);
const fuel = model.choice("fuel", ["petrol", "diesel"]);

const show = { x, grid, car: { fuel, flags }, isBig: x.atLeast(5) };
type Found = { x: number; grid: number[][]; car: { fuel: "petrol" | "diesel"; flags: boolean[] }; isBig: boolean };

expectTypeOf(solve(model, { show }).solution).toEqualTypeOf<Found | undefined>();
expectTypeOf((await solveAsync(model, { show })).solution).toEqualTypeOf<Found | undefined>();
expectTypeOf([...solutions(model, { show, limit: 2 })]).toEqualTypeOf<Found[]>();
for await (const found of solutionsAsync(model, { show })) expectTypeOf(found).toEqualTypeOf<Found>();
expectTypeOf(solve(model, { show: x }).solution).toEqualTypeOf<number | undefined>();
expectTypeOf(solve(model).solution).toEqualTypeOf<Record<string, unriddle.Value> | undefined>();
expectTypeOf(count(model).count).toEqualTypeOf<bigint>();
expectTypeOf(await countAsync(model)).toEqualTypeOf<unriddle.CountResult>();
expectTypeOf(element(flags, x)).toEqualTypeOf<unriddle.Condition>();
expectTypeOf(ifElse(flags[0], x, 0)).toEqualTypeOf<unriddle.Expression>();
expectTypeOf<unriddle.Solution<typeof show>>().toEqualTypeOf<Found>();
declare const anyShape: unriddle.Shown;
expectTypeOf(solve(model, { show: anyShape }).solution).toEqualTypeOf<unriddle.Value | undefined>();

expectTypeOf(
  solve(model, { show, gap: 0.1, hint: { grid: [[1, null]], car: { fuel: "diesel" } } }).solution,
).toEqualTypeOf<Found | undefined>();
expectTypeOf([...solutions(model, { show, allOptimal: true, hint: solve(model, { show }).solution })]).toEqualTypeOf<
  Found[]
>();
expectTypeOf(solve(model, { hint: solve(model).solution }).broken).toEqualTypeOf<readonly string[] | undefined>();
// @ts-expect-error A hint has the shape of what is shown.
solve(model, { show, hint: { car: { fuel: "coal" } } });
// @ts-expect-error Only a listing or a count takes all of the best.
solve(model, { allOptimal: true });

const bill = unriddle.sum(x.times(2.35), flags[0].dividedBy(3), 0.5);
expectTypeOf(solve(model, { show: { bill }, hint: { bill: 2.85 } }).solution).toEqualTypeOf<
  { bill: number } | undefined
>();
expectTypeOf(element([0.5, 1.25], fuel)).toEqualTypeOf<unriddle.Expression>();
expectTypeOf(unriddle.cumulative(grid, [1.5, 2], [0.5, bill], 2.5, flags)).toEqualTypeOf<unriddle.Condition>();
expectTypeOf(unriddle.digits(x, 2)).toEqualTypeOf<unriddle.Expression[]>();
model.prefer("cheap", bill.atMost(9.99), 0.5);
const camp = unriddle.parse("enum Item; param kg[Item]; var pick in Item", {
  params: { Item: ["tent"], kg: { tent: 2.5 } },
  onWarning: (message) => expectTypeOf(message).toEqualTypeOf<string>(),
});
expectTypeOf(solve(camp, { show: camp.lookup<unriddle.Choice<"tent">>("pick") }).solution).toEqualTypeOf<
  "tent" | undefined
>();
// @ts-expect-error Only a number divides exactly.
bill.dividedBy(x);
// @ts-expect-error A weight is a number.
model.prefer(flags[0], bill);
// @ts-expect-error A fraction's parts are not published.
bill.denominator;

// An option that may be undefined needs no special care, even under `exactOptionalPropertyTypes`.
declare const perhaps: number | undefined;
await solveAsync(model, { timeLimit: perhaps, seed: perhaps, signal: undefined, onProgress: undefined });
unriddle.parse("param n = 1", { params: { n: perhaps }, file: undefined });

// @ts-expect-error A number is not a condition.
model.require(x);
// @ts-expect-error JavaScript's comparison gives a boolean.
model.require(x === grid[0][0]);
// @ts-expect-error The name is not one of the choice's.
fuel.is("coal");
// @ts-expect-error There is no such engine.
solve(model, { engine: "magic" });
// @ts-expect-error A synchronous question cannot be signalled.
solve(model, { signal: new AbortController().signal });
// @ts-expect-error The model's insides are not published.
model.requirements;
