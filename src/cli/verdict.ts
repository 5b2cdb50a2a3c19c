// What the reader cannot tell from the solutions alone.
import { numberText } from "../model/numbers/number-text.js";
import type { Score } from "../solve/types.js";
import { oneLine } from "../text/errors.js";
import type { Subject } from "./subject.js";
import { counted, percent } from "./wording.js";

const MOST_BROKEN_NAMED = 20;
const MOST_BROKEN_IN_BRIEF = 3;

/** How good the best solution is, in a sentence or two. Undefined if there is no objective, or nothing is known of it. */
export function describeScore({ sense, optima }: Subject, isProved: boolean, score: Score): string | undefined {
  const { objective, objectives, bound, gap } = score;
  const limit = `${sense === "maximize" ? "above" : "below"} ${numberText(bound ?? 0)}`;
  if (objective === undefined) return bound === undefined ? undefined : `No solution was found, and none is ${limit}.`;
  const texts = (objectives ?? [objective]).map(numberText);
  if (isProved) return `The ${texts.map((text, rank) => `${optima[rank]} is ${text}`).join("; given that, the ")}.`;
  const values = texts.join(", then ");
  const doubt = `The best so far is ${values}; there may be a better.`;
  if (gap === undefined) return doubt;
  if (gap > 0) return `${doubt} None is ${limit}, so the gap is ${percent(gap)}.`;
  return objectives ? `${doubt} None is ${limit}.` : `The best is ${values}: none is ${limit}.`;
}

export function describeBroken({ broken }: Score): string | undefined {
  if (!broken) return undefined;
  if (broken.length === 0) return "Every preference is met.";
  const rest =
    broken.length > MOST_BROKEN_NAMED ? [`and ${broken.length - MOST_BROKEN_NAMED} more, which --json names`] : [];
  const heading = `${counted(broken.length, "preference")} ${broken.length === 1 ? "is" : "are"} broken:`;
  return [heading, ...broken.slice(0, MOST_BROKEN_NAMED).map(oneLine), ...rest].join("\n  ");
}

/** What follows a solution on its line in a listing: its objectives, and the first few preferences that it breaks. */
export function describeInBrief({ objective, objectives, broken = [] }: Score): string {
  const values = objectives
    ? `objectives ${objectives.map(numberText).join(", ")}`
    : `objective ${numberText(objective ?? 0)}`;
  if (broken.length === 0) return `(${values})`;
  const rest = broken.length > MOST_BROKEN_IN_BRIEF ? ` and ${broken.length - MOST_BROKEN_IN_BRIEF} more` : "";
  return `(${values}; breaks ${broken.slice(0, MOST_BROKEN_IN_BRIEF).map(oneLine).join(", ")}${rest})`;
}
