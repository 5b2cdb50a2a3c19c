import { printNode } from "../../evaluation/print.js";
import type { Reduction } from "../loops/plan.js";
import { listed } from "../loops/planning/notes.js";
import type { Live, Plan, Summary } from "./plan.js";

const LONGEST_EXPRESSION = 40;

const SUMMARIES: Readonly<Record<Summary["kind"], string>> = {
  total: "the running total of",
  remainder: "the remainder of",
  taken: "the values taken in",
  state: "the state of",
};

const WAYS: Readonly<Record<NonNullable<Plan["way"]>, string>> = {
  digits: "taken digit by digit",
  bits: "taken bit by bit",
  sums: "taken term by term",
  values: "dealt their values from the least up",
};

function nameOf({ formula, summary }: Live, { nodes, problem, way }: Plan): string {
  if (!summary)
    return formula.operator === "cursor" ? (formula.name as string) : "what is known of the open conditions";
  if (summary.kind === "taken" && way === "values") return "which of them have had a value";
  const text = printNode({ nodes, variables: problem.variables }, summary.node);
  const cut = text.lastIndexOf(" ", LONGEST_EXPRESSION);
  return `${SUMMARIES[summary.kind]} ${text.length > LONGEST_EXPRESSION && cut > 0 ? `${text.slice(0, cut)} …` : text}`;
}

/** The reduction in the model's own names, by the example of the state halfway. */
export function describeStages(plan: Plan): Reduction {
  const { stages, way, replaced, problem } = plan;
  const half = Math.ceil(stages.length / 2);
  const lives = stages.slice(0, half).flatMap(({ added }) => added.filter(({ lastUse }) => lastUse > half));
  const ranked = lives.toSorted((left, right) => Number(!left.summary) - Number(!right.summary));
  const names = [...new Set(ranked.map((live) => nameOf(live, plan)))];
  const recoding = way ? `with ${listed(replaced.map((id) => problem.variables[id].name))} ${WAYS[way]}, ` : "";
  const text =
    names.length === 0
      ? "what is left to count halfway does not depend on the values before"
      : `what is left to count halfway depends only on ${listed(names)}`;
  return { rule: "remember", text: `${recoding}${text}, so a count merges equal states at each step` };
}
