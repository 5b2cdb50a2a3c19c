import { describe, expect, it } from "vitest";
import { parse, solve, why } from "../../src/index.js";

describe("a week's rota for 20 people, who can work 100 shifts", () => {
  const rota = (need: number[]) =>
    parse(`enum Shift {off, early, late, night}
      param need[1..3] = [${need}]
      var work[20][7] in Shift
      require "cover": all(count(week[day] == shift for week in work) >= need[shift] for day in 0..6 for shift in 1..3)
      require "five days": all(count(shift != off for shift in week) <= 5 for week in work)
      require "rest": all(week[day] == night -> week[day + 1] in {off, night} for week in work for day in 0..5)`);

  it.each([
    [[5, 5, 3], "satisfied"],
    [[6, 5, 3], "satisfied"],
    [[6, 6, 3], "unsatisfiable"],
  ])("with %j needed each day is %s", (need, status) => {
    const result = solve(rota(need), { engine: "learning" });
    expect(result.status).toBe(status);
    expect(result.stats.nodes).toBeLessThan(100_000);
  });

  it("blames the cover and the days off for a shortage, and not the rest after a night", () => {
    const { conflict } = why(rota([6, 6, 3]));
    expect(new Set(conflict.map((name) => name.split(" (")[0]))).toEqual(new Set(["cover", "five days"]));
  });
});

it("proves that the items need as many bins as their total size does", () => {
  const model = parse(`param size = [${Array.from({ length: 30 }, (_, item) => 21 + ((17 * item) % 40))}]
    var bin[30] in 1..16
    require all(sum(size[item] * (bin[item] == place) for item in 0..29) <= 135 for place in 1..16)
    minimize max(bin)`);
  expect(solve(model, { engine: "learning" })).toMatchObject({ status: "optimal", objective: 10 });
});

it("proves the cheapest way to ship goods", () => {
  // Each town has a depot that serves it for 1, and every depot has enough for its own town.
  const model = parse(`var load[6][6] in 0..50
    require all(sum(load[depot]) <= 45 for depot in 0..5)
    require all(sum(load[depot][town] for depot in 0..5) >= 30 + town for town in 0..5)
    minimize sum((1 + (5 * depot + town) % 6) * load[depot][town] for depot in 0..5 for town in 0..5)`);
  expect(solve(model, { engine: "learning" })).toMatchObject({ status: "optimal", objective: 195 });
});
