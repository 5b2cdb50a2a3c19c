// A configurator's click: which options remain possible, from one `Solver` and from a fresh solve for each option.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse, Solver, solve } from "../dist/index.js";
import { benchPath, target } from "./measure.mjs";

const LEAST_SPEED_UP = 20;
/** Each makes a new `Solver`, and clicks through every group. Most of the first one's time is V8's compiling. */
const VISITS = 10;

/** Adds the CPU time of a call to `account.seconds`. */
function charged(account, call) {
  const before = process.cpuUsage();
  const result = call();
  const { user, system } = process.cpuUsage(before);
  account.seconds += (user + system) / 1e6;
  return result;
}

function* rows() {
  const text = readFileSync(benchPath("models/configurator.riddle"), "utf8");
  const groups = Array.from(text.matchAll(/^var (\w+) in [A-Z]/gm), (match) => match[1]);
  const byGroup = (find) => Object.fromEntries(groups.map((group) => [group, find(group)]));
  const model = parse(text);
  const show = byGroup((group) => model.lookup(group));
  const [kept, fresh] = [{ seconds: 0 }, { seconds: 0 }];
  const clicks = [];

  /** Reading the text is not charged. */
  function isPossible(option) {
    const own = parse(text);
    for (const [group, value] of [...clicks, option]) own.require(own.lookup(group).is(value));
    return charged(fresh, () => solve(own, { engine: "learning" })).solution !== undefined;
  }

  // One way after the other, so that neither is charged for collecting the other's garbage.
  const answers = groups.map((clicked) => {
    const possible = byGroup((group) => show[group].names.filter((value) => isPossible([group, value])));
    clicks.push([clicked, possible[clicked].at(-1)]);
    return possible;
  });
  const visit = (account) => {
    const solver = charged(account, () => new Solver(model));
    for (const [made, wanted] of answers.entries()) {
      const assume = clicks.slice(0, made).map(([group, value]) => show[group].is(value));
      const { possible } = charged(account, () => solver.possible({ show, assume }));
      if (!isDeepStrictEqual(possible, wanted)) throw new Error(`the answers differ after ${made} clicks`);
    }
  };
  visit(kept);
  const first = kept.seconds;
  for (let visits = 1; visits < VISITS; visits++) visit(kept);
  const speedUp = (VISITS * fresh.seconds) / kept.seconds;
  const verdict = `${speedUp.toFixed(0)}× faster ${target(`${LEAST_SPEED_UP}×`, speedUp >= LEAST_SPEED_UP)}`;
  yield ["configurator: by fresh solves", "a click", fresh.seconds / groups.length, ""];
  yield [
    "configurator: the first Solver",
    "a click",
    first / groups.length,
    `${(fresh.seconds / first).toFixed(0)}× faster`,
  ];
  yield [`configurator: ${VISITS} Solvers`, "a click", kept.seconds / VISITS / groups.length, verdict];
}

export const CONFIGURATOR = { name: "configurator", rows };
