// Branch and bound: what it takes to beat the best so far, and what tells early that nothing further in can.
import type { Goal, Test, Unknown } from "../puzzle.js";
import { and, compare, FALSE, or } from "../terms/build.js";
import { spanOf } from "../terms/spans.js";
import type { Name, Term } from "../terms/term.js";
import { isClosed, mentionsOf, substitution } from "../terms/walk.js";
import { unnamed } from "./tests.js";

/** The best value so far of an objective. It begins beyond any value. */
export function bestOf({ sense }: Goal): Name {
  const beyond = sense === "minimize" ? "above" : "below";
  return { kind: "name", text: "best", role: "state", min: -Infinity, max: Infinity, beyond };
}

export function isBetter(goals: readonly Goal[], bests: readonly Name[]): Test {
  const body = goals.reduceRight((tieBreak: Term, { term, sense }, rank) => {
    const isTied = compare("==", term, bests[rank]);
    return or([compare(sense === "minimize" ? "<" : ">", term, bests[rank]), and([isTied, tieBreak])]);
  }, FALSE);
  return { label: "better than the best so far", clauses: [], body };
}

/** 1 if a term never falls as the name rises, -1 if it never rises, 0 if it stays. NaN unless it is a polynomial that does one of these. */
export function trendOf(whole: Term, name: Name): number {
  const term = unnamed(whole);
  if (term.kind === "name" || isClosed(term)) return Number(term === name);
  if (term.kind !== "sum" && term.kind !== "*") return Number.NaN;
  const signOf = (factor: Term): number => (spanOf(factor).min >= 0 ? 1 : spanOf(factor).max <= 0 ? -1 : Number.NaN);
  const trends = term.operands.map((operand, at) => {
    const trend = trendOf(operand, name);
    return trend === 0
      ? 0
      : trend * (term.kind === "sum" ? Math.sign(term.weights[at]) : signOf(term.operands[1 - at]));
  });
  const moving = trends.filter((trend) => trend !== 0);
  return moving.every((trend) => trend === moving[0]) ? (moving[0] ?? 0) : Number.NaN;
}

/** For each unknown of the objective but the last: whether it could beat the best, were the later ones at their best ends. */
export function hopesOf({ term, sense }: Goal, best: Name, order: readonly Unknown[]): Test[] {
  const hopes: Test[] = [];
  let hope = unnamed(term);
  for (const { holder, first, last } of order
    .filter(({ holder }) => mentionsOf(term).has(holder))
    .slice(1)
    .reverse()) {
    const trend = holder.kind === "name" ? trendOf(hope, holder) : Number.NaN;
    if (holder.kind !== "name" || Math.abs(trend) !== 1) break;
    hope = substitution([holder], [trend > 0 === (sense === "maximize") ? last : first])(hope);
    hopes.push({
      ...isBetter([{ term: hope, sense }], [best]),
      label: `even the best ${holder.text} must beat the best so far`,
    });
  }
  return hopes;
}
