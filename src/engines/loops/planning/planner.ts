import { exactSizeOf, isSingleton } from "../../../model/domain.js";
import { type NodeId, type Problem, variablesBelow } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { Declined, type Goal } from "../../search.js";
import type { Formulas } from "../formulas.js";
import type { Formula, Plan, Stage } from "../plan.js";
import { knownEarlier } from "../reductions/best-first.js";
import { joinDigits, splitIntoDigits } from "../reductions/digits.js";
import { estimate } from "./estimates.js";
import { Facts } from "./facts.js";
import { chooseOrder } from "./order.js";
import { atomRow, combineRows, isComputable, type Row } from "./rows.js";
import { StagePlanner } from "./stages.js";
import type { Wording } from "./wording.js";
import { TARGET, Workspace } from "./workspace.js";

/** Each loop is a function call deeper, and planning is quadratic in their number. */
const MOST_VARIABLES = 1500;
const NODES_PER_PAUSE = 5000;
const MOST_LOOPS_NAMED = 7;

export interface Planned {
  readonly plan: Plan;
  /** What made the plan's formulas, and can make more from them. */
  readonly formulas: Formulas;
  /** A rough guess at the work of the whole search. */
  readonly estimatedWork: number;
}

/**
 * Plans the loops for a presolved problem. The reductions are only put into words if it is given the class for the `words`,
 * which a program that only solves is thus bundled without. The loops over what
 * is shown go outermost if `isProjected`. The reductions named in `without` are not made.
 */
export function* planLoops(
  presolved: Problem,
  goal: Goal,
  words?: typeof Wording,
  isProjected = goal === "list" || goal === "count",
  without?: ReadonlySet<string>,
): Steps<Planned> {
  const whole = yield* Facts.of(presolved, without);
  const split = whole.allows("digits") ? yield* splitIntoDigits(whole) : undefined;
  const facts = split ? yield* Facts.of(split.problem, without) : whole;
  const { problem } = facts;
  const open = [...problem.variables.keys()].filter((id) => !isSingleton(problem.variables[id].domain));
  const objective = goal === "optimize" ? problem.objective?.node : undefined;
  const roots = problem.constraints.map(({ node }) => node).concat(objective ?? []);
  const mentioned = new Set(variablesBelow(problem.nodes, roots));
  const shown = new Set(isProjected ? problem.shown : mentioned);
  // A variable that no condition mentions only needs a loop if its values are to be listed.
  const staged = open.filter((id) => mentioned.has(id) || (goal === "list" && shown.has(id)));
  const free = goal === "count" ? open.filter((id) => !mentioned.has(id) && shown.has(id)) : [];
  if (staged.length > MOST_VARIABLES) throw new Declined("loops", "it has more than 1,500 variables to loop over");

  // Each of these passes is long where a few conditions have thousands of terms.
  const isLong = facts.table.nodes.length > NODES_PER_PAUSE;
  if (isLong) yield;
  const estimates = estimate(facts);
  if (isLong) yield;
  const phases = { leading: staged.filter((id) => shown.has(id)), trailing: staged.filter((id) => !shown.has(id)) };
  for (let isStrict = false; ; isStrict = true) {
    const { order: chosen, cost: estimatedWork } = yield* chooseOrder(estimates, { ...phases, isStrict }, objective);
    const order = facts.allows("order") ? chosen : phases.leading.concat(phases.trailing);
    const workspace = new Workspace(facts, order, words);
    const { stages, cost } = yield* planStages(workspace, goal);
    // A hidden variable may come early only if it turned out to need no loop; else solutions would repeat.
    const lastShown = stages.findLastIndex((stage) => shown.has(stage.variable));
    const shownLoops = stages.slice(0, lastShown + 1).filter((stage) => stage.loop);
    if (shownLoops.some((stage) => !shown.has(stage.variable))) continue;

    const values = problem.variables.map((_, id) => workspace.formulaOf(id));
    for (const [number, digits] of split?.numbers ?? []) values[number] = joinDigits(number, digits, workspace);
    const isTallied = goal === "count" && tally(stages, lastShown, workspace);
    if (facts.allows("order")) noteOrder(stages, workspace);
    for (const id of free)
      workspace.note("tally", id, (name) => `no condition mentions ${name}, so it only multiplies the count`, "free");
    const plan: Plan = {
      opening: workspace.checks[0],
      stages,
      values,
      shownLoops: shownLoops.length,
      isTallied,
      factor: free.reduce((product, id) => product * exactSizeOf(problem.variables[id].domain), 1n),
      cost,
      reductions: workspace.notes ? workspace.wording.condense(workspace.notes) : [],
    };
    return { plan, formulas: workspace.formulas, estimatedWork };
  }
}

function* planStages(workspace: Workspace, goal: Goal): Steps<{ stages: Stage[]; cost?: Formula }> {
  const { facts, formulas } = workspace;
  const { objective } = facts.problem;
  if (goal !== "optimize" || !objective) return { stages: yield* new StagePlanner(workspace, undefined).plan() };

  const sign = objective.sense === "minimize" ? 1 : -1;
  const limit = formulas.sum([[sign, workspace.setTarget(sign, facts.rangeOf(objective.node))]]);
  const value: Row | undefined = facts.rowOf(objective.node);
  const excess = value && combineRows(BigInt(sign), knownEarlier(value, workspace), BigInt(-sign), atomRow(TARGET));
  const isLinear =
    facts.allows("best first") && excess !== undefined && limit.isExact && isComputable(excess, workspace.rangeOf);
  const stages = yield* new StagePlanner(workspace, isLinear ? excess : undefined).plan();
  const cost = formulas.sum([[sign, workspace.formulaOf(objective.node)]]);
  if (!isLinear) workspace.check(workspace.stageOf(objective.node), formulas.apply("lessEqual", cost, limit));
  return { stages, cost };
}

/** Tally: whether nothing is tested in the innermost loop, so that a count only needs its size. */
function tally(stages: readonly Stage[], lastShown: number, workspace: Workspace): boolean {
  const innermost = stages.findLastIndex((stage) => stage.loop);
  const { loop, variable } = stages[innermost] ?? {};
  if (!loop?.size || innermost > lastShown || stages.slice(innermost).some((stage) => stage.checks.length > 0))
    return false;
  const way = loop.last ? "a formula" : "a count of bits";
  workspace.note(
    "tally",
    variable,
    (name) => `every value left for ${name} is a solution, so a count replaces its loop with ${way}`,
  );
  return true;
}

function noteOrder(stages: readonly Stage[], workspace: Workspace): void {
  const looped: NodeId[] = stages.filter((stage) => stage.loop?.isGuess).map((stage) => stage.variable);
  const declared = workspace.order.toSorted((left, right) => left - right);
  if (!workspace.notes || looped.every((variable, index) => variable === declared[index])) return;
  const names = looped.slice(0, MOST_LOOPS_NAMED).map((variable) => workspace.wording.node(variable));
  const sequence = looped.length > names.length ? [...names, "…"].join(", ") : names.join(", ");
  const text =
    looped.length === 1
      ? `loop over ${sequence} alone, since it decides the most`
      : `nest the loops as ${sequence}, so that those that decide the most come first`;
  workspace.notes.unshift({ rule: "order", subject: sequence, text });
}
