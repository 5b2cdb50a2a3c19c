import { expect, test } from "vitest";
import { jsonLines, unriddle } from "./executable.js";

const MODEL = `param gap = 2
enum Fuel {petrol, diesel}
var fuel in Fuel
var a[1..2] in 1..6
require a[1] + gap <= a[2] and a[2] != 4`;

test("prints a line for each unknown, or one line of JSON", () => {
  expect(unriddle(["possible", "-"], MODEL)).toEqual({
    exit: 0,
    out: "fuel in {petrol, diesel}\na[1] in {1..4}\na[2] in {3, 5, 6}\n",
    err: "",
  });
  expect(jsonLines(unriddle(["possible", "-", "--json", "--set", "gap=5"], MODEL).out)).toMatchObject([
    { status: "complete", possible: { fuel: ["petrol", "diesel"], a: [[1], [6]] } },
  ]);
});

test("exits with 1 if there is no solution, and with 3 at the time limit", () => {
  expect(unriddle(["possible", "-", "--set", "gap=6"], MODEL)).toEqual({ exit: 1, out: "", err: "No solution.\n" });
  const endless = "var x, y in 1..10**7\nrequire (x*x + y*y) % 10000019 == 1";
  expect(unriddle(["possible", "-", "--time-limit", "0.05"], endless).exit).toBe(3);
});
