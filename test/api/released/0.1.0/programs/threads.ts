// The questions on threads, and a count with a checkpoint.
import { allDifferent, Model, sum } from "unriddle";
import { countAsync, type ParallelOptions, runWorker, solutionsAsync, solveAsync } from "unriddle/parallel";

const model = new Model();
const digits = model.ints("digits", 4, { min: 1, max: 6 });
model.require(allDifferent(digits));
const options: ParallelOptions = { threads: 2, onNotice() {} };

console.log(`${(await countAsync(model, { ...options, checkpoint: "digits.checkpoint" })).count}`);

const firsts: number[] = [];
for await (const first of solutionsAsync(model, { ...options, show: digits[0] })) firsts.push(first);
console.log(firsts.sort().join());

model.maximize(sum(digits.map((digit, place) => digit.times(10 ** place))));
const { status, objective, solution } = await solveAsync(model, { ...options, show: { digits } });
console.log(`${status} ${objective} ${solution?.digits} ${typeof runWorker}`);
