import { highest, lowest } from "../../model/domain.js";
import { isCondition, isGlobal } from "../../model/problem.js";
import type { Steps } from "../../model/steps.js";
import type { Presolved } from "../../presolve/presolve.js";
import type { Inequalities } from "../../propagation/inequalities.js";
import { type Signed, TRUE, type View } from "../../propagation/literals.js";
import { Network } from "../../propagation/network.js";
import { Conditions } from "./conditions.js";
import { postGlobal } from "./globals.js";
import { withoutAwkwardGlobals } from "./prepare.js";
import { assignRoles } from "./roles.js";
import { Tables } from "./table.js";
import { Views } from "./views.js";
import { negated, Vocabulary } from "./vocabulary.js";

/** Below this magnitude, bounds and the sums of a few of them fit 32 bits. */
const LARGEST_SMALL = 2 ** 28;
const NODES_PER_PAUSE = 512;

/** A problem as a network. */
export interface Lowered {
  readonly network: Network;
  /** Each of the problem's variables. */
  readonly variables: readonly View[];
  /** What an optimising search makes small. */
  readonly cost: View | undefined;
  /** The signed variables that are better replaced, in a learnt clause, by what raised them. */
  readonly transparent: readonly Signed[];
  readonly inequalities: Inequalities;
}

/** Gives each node that is needed a view or a literal, operands first, and then posts the constraints. */
function* post(presolved: Presolved, vocabulary: Vocabulary): Steps<Views> {
  const { variables, nodes } = presolved.problem;
  const roles = assignRoles(presolved);
  yield;
  const views = new Views(presolved, roles, vocabulary);
  const conditions = new Conditions(nodes, roles, views, vocabulary);
  for (const [id, { domain }] of variables.entries()) {
    if (id % NODES_PER_PAUSE === NODES_PER_PAUSE - 1) yield;
    views.byNode[id] = views.aliasOf(id) ?? vocabulary.newView(lowest(domain), highest(domain));
    if (domain.length > 2 || roles.aliases.has(id)) vocabulary.keepWithin(views.viewOf(id), domain, TRUE);
  }
  for (let id = variables.length; id < nodes.length; id++) {
    if (id % NODES_PER_PAUSE === 0) yield;
    if (roles.needs[id] === 0) continue;
    if (isCondition(nodes[id].kind)) views.literals[id] = conditions.reify(id);
    // A sum is usually opened by the comparison above it, and only gets a variable if something asks for one.
    else if (nodes[id].kind === "sum") for (const operand of nodes[id].operands) views.viewOf(operand);
    else views.byNode[id] = views.compute(id);
  }
  const tables = new Tables(vocabulary);
  for (const [index, id] of roles.constraints.entries()) {
    if (index % NODES_PER_PAUSE === NODES_PER_PAUSE - 1) yield;
    const node = nodes[id];
    if (node.kind === "table")
      yield* tables.post(
        node.operands.map((operand) => views.viewOf(operand)),
        node.rows,
      );
    else if (isGlobal(node.kind))
      yield* postGlobal(
        node,
        node.operands.map((operand) => nodes[operand]),
        node.operands.map((operand) => views.viewOf(operand)),
        vocabulary,
      );
    else if (isCondition(node.kind)) conditions.imply(TRUE, node, true);
    else vocabulary.clause(views.literalOf(id));
  }
  conditions.channelPairings();
  return views;
}

/** Builds the network for a presolved problem. Its helper variables need not be determined by the problem's own. */
export function* lower(presolved: Presolved): Steps<Lowered> {
  const prepared = yield* withoutAwkwardGlobals(presolved);
  const { min, max } = prepared.ranges;
  const isSmall = min.every((value, id) => value > -LARGEST_SMALL && max[id] < LARGEST_SMALL);
  const network = new Network(isSmall ? Int32Array : Float64Array);
  const vocabulary = new Vocabulary(network);
  const views = yield* post(prepared, vocabulary);
  const { variables, objective } = presolved.problem;
  const value = objective && views.viewOf(objective.node);
  yield;
  network.start();
  return {
    network,
    transparent: vocabulary.transparent,
    inequalities: vocabulary.inequalities,
    variables: variables.map((_, id) => views.viewOf(id)),
    cost: value && objective.sense === "maximize" ? negated(value) : value,
  };
}
