import { expect, test } from "vitest";
import { jsonLines, unriddle } from "./executable.js";

const MODEL = "param most = 4\nvar a, b in 1..most\nrequire a < b";

test("prints its draws as a listing does, the same for the same seed", () => {
  const draw = (...flags: string[]) => unriddle(["sample", "-", "--size", "60", ...flags], MODEL);
  const first = draw("--seed", "1");
  const linesOf = (text: string) => text.trimEnd().split("\n");
  expect([first.exit, linesOf(first.out).length]).toEqual([0, 60]);
  expect(new Set(linesOf(first.out))).toEqual(new Set(linesOf(unriddle(["solve", "-", "--all"], MODEL).out)));
  expect(draw("--seed", "1").out).toBe(first.out);
  expect(jsonLines(draw("--json", "--set", "most=2").out).slice(-2)).toMatchObject([
    { solution: { a: 1, b: 2 } },
    { status: "satisfied" },
  ]);
});

test("exits with 1 if there is no solution, and with 2 for a bad size", () => {
  expect(unriddle(["sample", "-", "--set", "most=1"], MODEL)).toEqual({ exit: 1, out: "", err: "No solution.\n" });
  expect(unriddle(["sample", "-", "--size", "0"], MODEL)).toMatchObject({ exit: 2, out: "" });
});
