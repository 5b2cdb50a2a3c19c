// Models built in code, and each question about them.
import {
  abs,
  all,
  allDifferent,
  any,
  type Choice,
  type Condition,
  circuit,
  constant,
  count,
  countAsync,
  cumulative,
  type EngineName,
  type Expression,
  element,
  ifElse,
  increasing,
  isPrime,
  isSquare,
  lexLess,
  Model,
  ModelError,
  max,
  min,
  noOverlap,
  product,
  type Solution,
  type Status,
  satisfies,
  solutions,
  solutionsAsync,
  solve,
  solveAsync,
  sum,
  table,
  why,
  whyAsync,
} from "unriddle";

function print(label: string, ...values: unknown[]): void {
  console.log(
    label,
    JSON.stringify(values, (_, value) => (typeof value === "bigint" ? `${value}n` : value)),
  );
}

function queens(size: number): Model {
  const model = new Model();
  const rows = model.ints("rows", size, { min: 1, max: size });
  for (const slope of [-1, 0, 1]) model.require(allDifferent(rows.map((row, column) => row.plus(slope * column))));
  return model;
}

const ENGINES: EngineName[] = ["auto", "exhaustive", "backtrack", "loops", "learning", "components"];
for (const engine of ENGINES) print(engine, count(queens(5), { engine, seed: 1, timeLimit: 60 }).count);
print("async", (await countAsync(queens(6), { signal: new AbortController().signal, onProgress() {} })).count);
print("aborted", (await solveAsync(queens(8), { signal: AbortSignal.abort() })).status);

const RULES: Record<string, (items: Expression[]) => Condition> = {
  arithmetic: ([x, y, z]) => x.minus(y).times(z).negated().atLeast(x.pow(2).div(3).mod(2)),
  comparisons: ([x, y, z]) => x.lessThan(y).or(y.greaterThan(z).and(x.notEquals(z).not())),
  logic: ([x, y, z]) => all(x.in([1, 3]).implies(y.atMost(1)), any(z.notIn({ min: 1, max: 2 }).iff(true), false)),
  aggregates: (items) =>
    sum(items, 1).atMost(
      product(items)
        .plus(max(items))
        .minus(min(items, constant(2))),
    ),
  element: ([x, y, z]) => element([3, y, 1], x).equals(ifElse(isPrime(y), z, abs(z.minus(3)))),
  squares: ([x, y, z]) => isSquare(x.plus(y)).and(satisfies([y, z], (left, right) => (left ^ right) === 1)),
  order: ([x, y, z]) => increasing(x, y, z).or(lexLess([y, z], [x, 1])),
  table: ([x, y]) =>
    table(
      [x, y],
      [
        [0, 1],
        [2, 9],
      ],
    ),
  circuit: (items) => circuit(items),
  noOverlap: (items) => noOverlap(items, [1, 2, 1]),
  cumulative: (items) => cumulative(items, [2, 2, 2], [1, 1, 2], 2),
};
for (const [name, rule] of Object.entries(RULES)) {
  const model = new Model();
  model.require(rule(model.ints("items", 3, { min: 0, max: 3 })));
  print(name, count(model).count);
}

const shop = new Model();
const fuel: Choice<"petrol" | "diesel"> = shop.choice("fuel", ["petrol", "diesel"]);
const doors = shop.choices("doors", 2, ["red", "blue"]);
const extras = shop.bools("extras", 2);
const isTurbo = shop.bool("turbo");
const seats = shop.grid("seats", 1, 2, [2, 5]);
shop.require("turbo needs diesel", isTurbo.implies(fuel.is("diesel")));
shop.require("blue doors", all(doors.map((door) => door.isNot("red"))));
const show = { fuel, doors, car: { extras, isTurbo }, seats };

const listing = solutions(shop, { show: { fuel, isTurbo } });
print("listed", Array.from(listing, (found) => `${found.fuel} ${found.isTurbo}`).sort(), listing.status);
let listed = 0;
for await (const _ of solutionsAsync(shop, { show, limit: 5 })) listed++;
print("limited", listed, count(shop, { show: shop.lookup<Condition>("turbo") }).count, fuel.names);

shop.maximize(sum(seats, extras, isTurbo));
const result = solve(shop, { show });
const best: Solution<typeof show> | undefined = result.solution;
const status: Status = result.status;
print("best", status, result.objective, best, typeof result.stats.nodes);

shop.require("turbo", isTurbo);
shop.require("petrol", fuel.is("petrol"));
print("why", why(shop).conflict.toSorted(), (await whyAsync(shop)).status);

const open = new Model();
const apples = open.int("apples", { min: 1 });
open.require(all(apples.mod(7).equals(3), apples.mod(11).equals(5)));
open.minimize(apples);
print("least", solve(open).solution);
try {
  open.int("apples", [1]);
} catch (error) {
  print("refused", error instanceof ModelError && error.name);
}
