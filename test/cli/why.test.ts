import { expect, test } from "vitest";
import { jsonLines, unriddle } from "./executable.js";

const MODEL = 'param most = 4\nvar s, t in 0..9\nrequire "A": s + t >= 15\nrequire t >= 2\nrequire s <= most';

test("prints a condition on each line, and exits with 0", () => {
  expect(unriddle(["why", "-"], MODEL)).toEqual({
    exit: 0,
    out: "A\ns <= most (line 5)\n",
    err: "These 2 conditions cannot all be satisfied; without any one, the rest can.\n",
  });
  expect(jsonLines(unriddle(["why", "-", "--json"], MODEL).out)).toMatchObject([
    { status: "unsatisfiable", conflict: ["A", "s <= most (line 5)"] },
  ]);
});

test("says when there is a solution", () => {
  const err = "There is a solution, so nothing conflicts.\n";
  expect(unriddle(["why", "-", "--set", "most=9"], MODEL)).toEqual({ exit: 0, out: "", err });
});

test("exits with 3 at the time limit", () => {
  const endless = "var x, y in 1..\nrequire x*x == 2*y*y";
  const { exit, out } = unriddle(["why", "-", "--json", "--time-limit", "0.05"], endless);
  expect([exit, jsonLines(out)]).toMatchObject([3, [{ status: "stopped", conflict: [] }]]);
});
