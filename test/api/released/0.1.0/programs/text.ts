// A model read from text, then explained, traced and emitted.
import {
  count,
  type Expression,
  emit,
  explain,
  explainAsync,
  ParseError,
  type ParseOptions,
  parse,
  solutions,
  trace,
} from "unriddle";

const FOWLS = `
param total = 1
var cock, hen, chick in 0..100
require cock + hen + chick == total
require 5*cock + 3*hen + chick/3 == total
`;
const options: ParseOptions = { params: { total: 100 }, file: "fowls.riddle", onWarning: console.log };
const fowls = parse(FOWLS, options);
console.log(
  Array.from(solutions(fowls), (found) => JSON.stringify(found))
    .sort()
    .join("\n"),
);

const { count: explained, visits, reductions } = explain(fowls, { timeLimit: 60 });
console.log(`${explained} of ${visits.exhaustive.states} ${visits.exhaustive.isExact} ${reductions.length > 0}`);
console.log((await explainAsync(fowls)).status, `${emit(fowls, "c").includes("int main")}`);

fowls.require(fowls.lookup<Expression>("cock").atLeast(1));
console.log(`${count(fowls).count}`);

const pair = parse(new TextEncoder().encode("var x, y in 1..2\nrequire x < y"));
const steps = trace(pair);
console.log(steps.unknowns.map(({ name, min, max }) => `${name} ${min}..${max}`).join());
for (const step of steps) if (step.kind === "solution") console.log(JSON.stringify([step.values, step.solution]));

try {
  parse("var x in 1..9\nrequire x +* 3", { file: "mine.riddle" });
} catch (error) {
  if (error instanceof ParseError) console.log(`${error.name} ${error.file}:${error.line}:${error.column}`);
}

// The emitted program prints its own solutions.
await import(`data:text/javascript,${encodeURIComponent(emit(pair, "js"))}`);
