// Preferences, ranked objectives, decimals, and one solver asked several questions.
import { count, digitSum, emit, explain, gcd, Model, possible, type Score, Solver, sample, solve } from "unriddle";

const model = new Model();
const hour = model.int("hour", { min: 8, max: 17 });
const room = model.choice("room", ["hall", "attic"]);
model.require("booked", room.is("hall").implies(hour.equals(9)));
model.prefer("after the school run", hour.atLeast(10), 2.5);
model.prefer("before Tokyo sleeps", hour.atMost(9), 2);
model.maximize(hour.dividedBy(4));

const show = { hour, room };
const best = solve(model, { show, hint: { hour: 9, room: null }, gap: 0 });
const { objective, objectives, bound, gap, broken }: Score = best;
console.log(JSON.stringify([best.status, best.solution, objective, objectives, bound, gap, broken]));
console.log(`${count(model).count} ${count(model, { allOptimal: true }).count}`);

const solver = new Solver(model);
const assume = [room.is("hall")];
console.log(JSON.stringify(solver.possible({ show, assume }).possible));
console.log(JSON.stringify([...solver.solutions({ show, assume, allOptimal: true })]));
console.log(`${(await solver.countAsync({ assume })).count}`);
console.log(solver.why({ assume: [...assume, hour.equals(12)] }).conflict[0]);

const numbers = new Model();
const n = numbers.int("n", { min: 10, max: 99 });
numbers.require(digitSum(n).equals(9).and(gcd(n, 10).equals(5)));
console.log(JSON.stringify([possible(numbers).possible, sample(numbers, { show: n, size: 2, seed: 1 }).solutions]));

const explained = explain(numbers, { without: ["narrow", "test early"] });
console.log(`${explained.count} ${explained.isCountExact}`);

// The emitted program prints its own count.
await import(`data:text/javascript,${encodeURIComponent(emit(numbers, "js", { plain: true, count: true }))}`);
