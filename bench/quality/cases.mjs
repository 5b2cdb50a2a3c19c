// How good the answer is after 1 s and after 10 s, beside a greedy program's and the best known or an annealer's.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { unriddle } from "../contenders.mjs";
import { run, target } from "../measure.mjs";
import { CLASSICS } from "./classics.mjs";
import { GENERATED } from "./generated.mjs";

const MOST_PERCENT_BEHIND = 3;

function qualityCase(model, { data = {}, isMaximized, greedy, best, annealed }) {
  const name = `quality: ${model}`;
  const percentBehind = (ours, theirs) => (100 * (isMaximized ? theirs - ours : ours - theirs)) / theirs;
  return {
    name,
    *rows(scratch) {
      const file = join(scratch, "data.json");
      writeFileSync(file, JSON.stringify(data));
      for (const [seconds, rival, theirs, most] of [
        [1, "greedy", greedy(), 0],
        [10, best ? "best known" : "annealer", best ?? annealed(), MOST_PERCENT_BEHIND],
      ]) {
        const { command, read } = unriddle(["--data", file, "--time-limit", String(seconds)]).prepare({ model });
        const { objective, isStopped } = read(run(command).stdout);
        const behind = percentBehind(objective, theirs);
        if (!isStopped && behind > 0)
          throw new Error(`unriddle called ${objective} the best, but ${theirs} is possible`);
        const standing =
          objective === undefined ? "no answer" : `${Math.abs(behind).toFixed(1)}% ${behind > 0 ? "behind" : "ahead"}`;
        const verdict = target(most ? `within ${most}%` : "no worse", behind <= most);
        const remark = `${rival} ${theirs.toLocaleString("en")}: ${standing}${isStopped ? "" : ", proved"} ${verdict}`;
        yield [seconds === 1 ? name : "", objective ?? "", seconds, remark];
      }
    },
  };
}

export const QUALITY = [...CLASSICS, ...GENERATED].flatMap((problem) =>
  problem.models.map((model) => qualityCase(model, problem)),
);
