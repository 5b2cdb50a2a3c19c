// A configurator's click: which options remain possible, from one `Solver` and from a fresh solve for each option.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse, Solver, solve } from "../dist/index.js";
import { benchPath, target } from "./measure.mjs";

const LEAST_SPEED_UP = 20;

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
  const solver = charged(kept, () => new Solver(model));
  const clicks = [];

  /** Reading the text is not charged. */
  function isPossible(option) {
    const own = parse(text);
    for (const [group, value] of [...clicks, option]) own.require(own.lookup(group).is(value));
    return charged(fresh, () => solve(own, { engine: "learning" })).solution !== undefined;
  }

  for (const clicked of groups) {
    const assume = clicks.map(([group, value]) => show[group].is(value));
    const { possible } = charged(kept, () => solver.possible({ show, assume }));
    const wanted = byGroup((group) => show[group].names.filter((value) => isPossible([group, value])));
    if (!isDeepStrictEqual(possible, wanted)) throw new Error(`the answers differ after ${clicks.length} clicks`);
    clicks.push([clicked, possible[clicked].at(-1)]);
  }
  const speedUp = fresh.seconds / kept.seconds;
  const verdict = `${speedUp.toFixed(0)}× faster ${target(`${LEAST_SPEED_UP}×`, speedUp >= LEAST_SPEED_UP)}`;
  yield ["configurator: by fresh solves", "a click", fresh.seconds / groups.length, ""];
  yield ["configurator: by one Solver", "a click", kept.seconds / groups.length, verdict];
}

export const CONFIGURATOR = { name: "configurator", rows };
