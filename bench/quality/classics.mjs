// Problems whose data is in their models, with a greedy program and the best known objective.
import { readFileSync } from "node:fs";
import { benchPath } from "../measure.mjs";
import { least, times, total } from "./tools.mjs";

/** `greedy` is given a function that reads one of the model's arrays. */
function classic(model, best, greedy, isMaximized = false) {
  const read = (name) => {
    const text = readFileSync(benchPath(`models/${model}.riddle`), "utf8");
    const [, array] = text.match(new RegExp(`^param ${name} = (\\[\\n[^]*?\\n\\]|.*)$`, "m"));
    return JSON.parse(array.replace(/,\s*\]/g, "]"));
  };
  return { models: [model], isMaximized, best, greedy: () => greedy(read) };
}

function assign(read) {
  const free = new Set(times(50));
  return total(read("cents"), (row) => {
    const task = least([...free], (one) => row[one]);
    free.delete(task);
    return row[task];
  });
}

/** Drives to the nearest place that the van has room for, and home when there is none. */
function drive(km, demand = km.map(() => 0), capacity = 0) {
  const waiting = new Set(times(km.length).slice(1));
  let [driven, place, load] = [0, 0, 0];
  while (waiting.size > 0 || place !== 0) {
    const fitting = [...waiting].filter((stop) => load + demand[stop] <= capacity);
    const next = least(fitting, (stop) => km[place][stop]) ?? 0;
    [driven, place, load] = [driven + km[place][next], next, next === 0 ? 0 : load + demand[next]];
    waiting.delete(next);
  }
  return driven;
}

function cover(read) {
  const price = read("price");
  let paid = 0;
  for (let deaf = read("hears"); deaf.length > 0; ) {
    const mast = least(times(price.length), (one) => price[one] / deaf.filter((masts) => masts.includes(one)).length);
    deaf = deaf.filter((masts) => !masts.includes(mast));
    paid += price[mast];
  }
  return paid;
}

/** Seats the couples and then the others, each at the table with room and most friends, and no foe. */
function seat(read) {
  const [couples, feuds, friends] = ["couples", "feuds", "friends"].map(read);
  const singles = times(80).filter((guest) => !couples.flat().includes(guest));
  const tables = times(10, () => []);
  const within = (table, pairs) =>
    total(pairs, ([a, b, amount = 1]) => (table.includes(a) && table.includes(b) ? amount : 0));
  for (const party of [...couples, ...singles.map((guest) => [guest])]) {
    const open = tables.filter(
      (table) => table.length + party.length <= 8 && within([...table, ...party], feuds) === 0,
    );
    least(open, (table) => table.length / 8 + within(table, friends) - within([...table, ...party], friends)).push(
      ...party,
    );
  }
  return total(tables, (table) => within(table, friends));
}

export const CLASSICS = [
  classic("assignment-50", 15540, assign),
  classic("tour-50", 5831, (read) => drive(read("km"))),
  classic("set-cover-150x300", 839, cover),
  classic("vans-25", 612, (read) => drive(read("km"), read("demand"), read("capacity"))),
  classic("wedding-80", 387, seat, true),
];
