import { exactSizeOf, isSingleton } from "../../../model/domain.js";
import { LIMIT } from "../../../model/numbers/arithmetic.js";
import type { NodeId, Problem } from "../../../model/problem.js";
import type { Steps } from "../../../model/steps.js";
import { isConstant } from "../../loops/formulas.js";
import type { Formula } from "../../loops/plan.js";
import { type Live, type Plan, type Stage, unseenParts } from "../plan.js";
import { withoutDefined } from "../recodings/defined.js";
import { inBits, inDigits } from "../recodings/digits.js";
import type { Recoding } from "../recodings/recoding.js";
import { byValue } from "../recodings/values.js";
import { type Conditions, conditionsOf, decline } from "./conditions.js";
import { candidateOrders } from "./orders.js";
import { Translator } from "./translator.js";
import { estimateSteps } from "./width.js";
import { Workspace } from "./workspace.js";

const NODES_PER_PAUSE = 1500;
const STAGES_PER_PAUSE = 100;
/** A later candidate is harder to read, so it must save more than this many bits of steps. */
const CLEARLY_LESS = 0.5;
/** With no more bits of steps than this, the variables stay as they were written. */
const FEW_STEPS = 18;
const MANY_STEPS = 28;
/** Bits take many more stages, so they are only tried if some variable has this many values. */
const WORTH_BITS = { always: 256, ifManySteps: 8 };

interface Choice {
  readonly recoding: Recoding;
  readonly conditions: Conditions;
  readonly order: readonly NodeId[];
  readonly steps: number;
}

function better(best: Choice, rival: Choice): Choice {
  return rival.steps < best.steps - CLEARLY_LESS ? rival : best;
}

function* chooseOrder(recoding: Recoding): Steps<Choice> {
  const conditions = yield* conditionsOf(recoding.problem);
  const orders = candidateOrders(conditions, recoding);
  if (recoding.way === "values") return { recoding, conditions, order: orders[0], steps: 0 };
  const choices: Choice[] = [];
  let work = 2 * conditions.open.length;
  for (const order of orders) {
    choices.push({ recoding, conditions, order, steps: estimateSteps(conditions, order) });
    for (work += conditions.open.length; work > NODES_PER_PAUSE; work -= NODES_PER_PAUSE) yield;
  }
  return choices.reduce(better);
}

function* choose(problem: Problem): Steps<Choice> {
  const dealt = yield* byValue(problem);
  if (dealt) return yield* chooseOrder(dealt);
  let best = yield* chooseOrder({ problem, replaced: [], restore: () => {} });
  const inBitsIfWide = (): Steps<Recoding | undefined> =>
    inBits(problem, best.steps > MANY_STEPS ? WORTH_BITS.ifManySteps : WORTH_BITS.always);
  for (const recode of [withoutDefined, inDigits, inBitsIfWide]) {
    const recoding = best.steps > FEW_STEPS ? yield* recode(problem) : undefined;
    if (recoding) best = better(best, yield* chooseOrder(recoding));
  }
  return best;
}

/** Goes through the stages from the last, so that each knows what the later ones read. */
function* stagesIn(workspace: Workspace, order: readonly NodeId[], shown: ReadonlySet<NodeId>): Steps<Stage[]> {
  const { formulas, drafts, narrowed, summaries } = workspace;
  const lives = new Map<Formula, Live>();
  const addedAt = drafts.map((): Live[] => []);
  const stages: Stage[] = [];
  for (let stage = order.length; stage > 0; stage--) {
    if (stage % STAGES_PER_PAUSE === 0) yield;
    const { value, lower, upper, checks } = drafts[stage];
    const first = formulas.extreme("max", [formulas.constant(value.min), ...lower]);
    const last = formulas.extreme("min", [formulas.constant(value.max), ...upper]);
    const added = addedAt[stage];
    const seen = new Set<Formula>();
    const read = new Set<Live>();
    const roots = [first, last, ...checks, ...added.map(({ formula }) => formula)];
    const computed = roots.flatMap((root) => unseenParts(root, stage, seen));
    for (const formula of [...roots, ...computed.flatMap(({ operands }) => operands)]) {
      if (!formula.isExact) decline("its numbers are too large");
      if (formula.stage === stage || isConstant(formula)) continue;
      if (formula.stage === 0) decline("a condition on no variable is left");
      let live = lives.get(formula);
      if (!live) {
        const [min, max] = narrowed.get(formula) ?? [formula.min, formula.max];
        if (max - min > LIMIT) decline("its numbers are too large");
        live = { formula, lastUse: stage, min, max, summary: summaries.get(formula) };
        lives.set(formula, live);
        addedAt[formula.stage].push(live);
      }
      read.add(live);
    }
    const variable = order[stage - 1];
    const { domain } = workspace.conditions.problem.variables[variable];
    stages.push({ variable, domain, value, first, last, checks, isShown: shown.has(variable), read: [...read], added });
  }
  return stages.reverse();
}

function* planChoice({ recoding, conditions, order, steps }: Choice): Steps<Plan> {
  const { variables } = recoding.problem;
  const shown = new Set(recoding.problem.shown);
  const workspace = new Workspace(conditions, order, recoding);
  yield* new Translator(workspace).requireAll();
  const stages = yield* stagesIn(workspace, order, shown);
  const free = [...shown].filter((id) => workspace.stages[id] === 0 && !isSingleton(variables[id].domain));
  const isRefuted = workspace.drafts[0].checks.length > 0;
  return {
    ...recoding,
    nodes: conditions.nodes,
    formulas: workspace.formulas,
    stages,
    free,
    factor: free.reduce((product, id) => product * exactSizeOf(variables[id].domain), isRefuted ? 0n : 1n),
    estimate: steps,
    mayRepeat: stages.some(({ isShown }, index) => !isShown && !workspace.drafts[index + 1].isSolved),
  };
}

/** Plans the count of a presolved problem; over the variables of `recoding`, if one is given. */
export function* planStages(problem: Problem, recoding?: Recoding): Steps<Plan> {
  return yield* planChoice(yield* recoding ? chooseOrder(recoding) : choose({ ...problem, objective: undefined }));
}
